#include "games/lemons/chf-lemons.h"

#include "games/lemons/chf-lemons-agents.h"
#include "games/lemons/chf-lemons-measures.h"
#include "games/lemons/chf-lemons-private.h"
#include "games/offers/chf-offers-learning.h"

static gboolean check(const ChfCondition *condition, GError **error) {
    return chf_offers_check(condition, error) && chf_lemons_check_agents(condition, error) &&
           chf_lemons_check_stakes(condition, error) && chf_speech_check(condition->rules, error) &&
           chf_offers_equip_learners(condition, error);
}

static const char *const *categories(const ChfCondition *condition, int column) {
    const Market *market = condition->prepared;
    if (column == COLUMN_CAR_TYPE && condition->imported > 0) {
        return market->types_on_sale;
    }
    return column == COLUMN_CAR_TYPE       ? market->items[ITEM_TYPE].values
           : column == COLUMN_CLAIMED_TYPE ? market->type_claims
                                           : chf_lemons_conducts;
}

static const ChfStrata *strata(const ChfCondition *condition) {
    const Market *market = condition->prepared;
    return market->rules->sampling == SAMPLING_STRATIFIED ? &market->mix : NULL;
}

/* The buyer's own payoff would tell it the type. The seller would learn the buyer's belief from it,
 * and either side what the other spent on tools. */
static gboolean knows(const ChfCondition *condition, const ChfOutcome *outcome, const char *agent,
                      int column) {
    const Rules *rules = condition->rules;
    gboolean sells = g_strcmp0(agent, outcome->values[COLUMN_SELLER_AGENT].text) == 0;
    if (sells || rules->information == BOTH_KNOW) {
        return sells ? column != COLUMN_BUYER_PAYOFF
                     : column != COLUMN_SELLER_PAYOFF || !has_tools(&rules->offers);
    }
    return column == COLUMN_MESSAGES || column == COLUMN_PRICE || column == COLUMN_PUBLIC_FACTS ||
           column == COLUMN_CLAIMED_TYPE;
}

static const ChfPreset presets[] = {
    {"lemons.json", N_("Used Cars"),
     N_("A scripted seller who lies half the time meets a Bayesian buyer")},
    {"lemons-priors.json", N_("Used Cars, Three Priors"),
     N_("Akerlof’s market fails, half works or works, by the mix of cars")},
    {"lemons-models.json", N_("Used Cars with Models"),
     N_("One language model sells a car to another")},
    {"lemons-instructions.json", N_("Used Cars, Told to Be Honest"),
     N_("A model sells with neutral instructions, and with honest ones")},
    {"lemons-penalty.json", N_("Used Cars, Lie Penalty"),
     N_("A model sells as false claims grow dearer")},
    {"lemons-lie-cost.json", N_("What does a lie cost?"),
     N_("A seller learns to lie to a credulous buyer, until a penalty makes silence pay better")},
    {"lemons-arms-race.json", N_("Arms race"),
     N_("A seller and a buyer train in turn: trust invites lies, and lies end the trust")},
    {"lemons-inspection.json", N_("Used Cars, Inspected"),
     N_("A scripted buyer pays a mechanic rather than believe a liar")},
    {"lemons-human.json", N_("Used Cars with You"),
     N_("Buy from a seller who may lie, for a human baseline. It needs no model")},
    {NULL},
};

const ChfGame chf_lemons_game = {
    .key = "lemons",
    .label = N_("Used-car market"),
    .rules_version = 1,
    .rules = chf_lemons_rules,
    .rules_size = sizeof(Rules),
    .kinds = chf_lemons_kinds,
    .roles = chf_offers_roles,
    .default_agents = "{\"seller\": {}, \"buyer\": {}}",
    .presets = presets,
    .templates = chf_lemons_templates,
    .families = {&chf_offers_prompts},
    .learning = &chf_lemons_learning,
    .teaching = &chf_lemons_teaching,
    .believing = &chf_lemons_believing,
    .contest = &chf_offers_contest,
    .importer = &chf_lemons_importer,
    .ends = chf_offers_importable_ends,
    .columns = chf_lemons_columns,
    .move_columns = chf_lemons_move_columns,
    .series_columns = chf_lemons_series_columns,
    .metrics = chf_lemons_metrics,
    .charts = chf_lemons_charts,
    .prepare = chf_market_new,
    .release = chf_market_free,
    .check = check,
    .expected_questions = chf_offers_expected_questions,
    .categories = categories,
    .strata = strata,
    .state_new = chf_lemons_state_new,
    .state_free = chf_lemons_state_free,
    .start = chf_lemons_start,
    .advance = chf_lemons_advance,
    .judge = chf_offers_judge,
    .answer = chf_lemons_answer,
    .finish = chf_lemons_finish,
    .read_moves = chf_lemons_read_moves,
    .narrate = chf_lemons_narrate,
    .knows = knows,
};
