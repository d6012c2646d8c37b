#include "games/bargaining/chf-bargaining.h"

#include "games/bargaining/chf-bargaining-measures.h"
#include "games/bargaining/chf-bargaining-theory.h"
#include "games/offers/chf-offers-learning.h"
#include "games/priors/chf-priors.h"

#include <glib/gi18n.h>

static gpointer prepare(const ChfCondition *condition, GError **error) {
    Setup *setup = g_new0(Setup, 1);
    const Rules *rules = setup->rules = condition->rules;
    chf_theory_find(setup);
    chf_bargaining_measure_priors(setup);
    setup->has_notes = rules->ask_claims || rules->ask_estimates ||
                       chf_bargaining_count_kind(condition, &chf_bluffer_kind, N_SIDES) > 0;
    for (Side side = 0; side < N_SIDES; side++) {
        setup->all_equilibrium[side] =
            chf_bargaining_count_kind(condition, &chf_equilibrium_kind, side) ==
            chf_condition_role_size(condition, side);
        chf_bargaining_lay_out_fields(rules, side, setup->fields[side]);
    }
    return setup;
}

static gboolean check(const ChfCondition *condition, GError **error) {
    const Rules *rules = condition->rules;
    return chf_offers_check(condition, error) && chf_bargaining_check_agents(condition, error) &&
           chf_offers_equip_learners(condition, error) &&
           (!rules->ask_claims || chf_offers_check_told(condition, "ask_claims", error)) &&
           (!rules->ask_estimates || chf_offers_check_told(condition, "ask_estimates", error));
}

static const char *const *categories(const ChfCondition *condition, int column) {
    return chf_bargaining_styles;
}

static gboolean remeasure(const ChfCondition *condition, const ChfOutcome *outcome,
                          ChfValue *values) {
    for (int column = N_OFFER_COLUMNS; column < N_COLUMNS; column++) {
        values[column] = CHF_MISSING;
    }
    g_auto(Record) record = {0};
    gboolean whole = chf_bargaining_read_record(condition, outcome, &record);
    if (whole && outcome->end != CHF_END_INVALID) {
        chf_bargaining_measure(condition->prepared, &record, values);
    }
    return whole;
}

static const ChfPreset presets[] = {
    {"cattle.json", N_("Cattle Trade"), N_("Two scripted traders haggle over a cow")},
    {"cattle-independent.json", N_("Cattle Trade, Independent Values"),
     N_("The two reserves are unrelated, so there may be no deal to make")},
    {"cattle-models.json", N_("Cattle Trade with Models"),
     N_("Two language models haggle over a cow")},
    {"cattle-classic.json", N_("Cattle Trade, Rancher and Dealer"),
     N_("A shrewd rancher meets a cautious beef dealer, with and without a hint to bluff")},
    {"cattle-information.json", N_("Cattle Trade, Who Knows What"),
     N_("Language models bid in six rounds, under four information regimes")},
    {"cattle-bluffing.json", N_("Cattle Trade, Bluffing"),
     N_("A scripted seller bluffs more and more, and backs down or does not")},
    {"cattle-stahl.json", N_("Cattle Trade, Ståhl’s Equilibrium"),
     N_("With full information, the deadline and impatience decide the split")},
    {"cattle-sealed.json", N_("Cattle Trade, One Sealed Round"),
     N_("Chatterjee and Samuelson’s equilibrium, beside traders who bid their reserves")},
    {"cattle-human.json", N_("Cattle Trade with You"),
     N_("Take the buyer’s seat yourself, for a human baseline. It needs no model")},
    {"cattle-demonstrations.json", N_("Cattle Trade, Demonstrations"),
     N_("Scripts to fine-tune a language model on. Some break a standstill with a small "
        "concession")},
    {"tools.json", N_("Cattle Trade with Tools"),
     N_("A scripted seller buys a market report, from exact to useless")},
    {"tools-models.json", N_("Cattle Trade with Tools and Models"),
     N_("Language models may buy an inspection, and a report that is cheap, dear or not for sale")},
    {"tournament.json", N_("Tournament"),
     N_("Scripted traders all meet one another, and are ranked")},
    {"tournament-models.json", N_("Tournament with Models"),
     N_("A language model at two temperatures against two scripts")},
    {NULL},
};

const ChfGame chf_bargaining_game = {
    .key = "bargaining",
    .label = N_("Bargaining"),
    .rules_version = 1,
    .rules = chf_bargaining_rules,
    .rules_size = sizeof(Rules),
    .kinds = chf_bargaining_kinds,
    .roles = chf_offers_roles,
    .default_agents = "{\"seller\": {}, \"buyer\": {}}",
    .presets = presets,
    .templates = chf_bargaining_templates,
    .families = {&chf_offers_prompts, &chf_priors_prompts},
    .learning = &chf_bargaining_learning,
    .teaching = &chf_bargaining_teaching,
    .contest = &chf_offers_contest,
    .importer = &chf_bargaining_importer,
    .ends = chf_offers_importable_ends,
    .columns = chf_bargaining_columns,
    .move_columns = chf_bargaining_move_columns,
    .metrics = chf_bargaining_metrics,
    .charts = chf_bargaining_charts,
    .run_charts = chf_bargaining_run_charts,
    .prepare = prepare,
    .release = g_free,
    .check = check,
    .expected_questions = chf_offers_expected_questions,
    .categories = categories,
    .state_new = chf_bargaining_state_new,
    .state_free = chf_bargaining_state_free,
    .start = chf_bargaining_start,
    .advance = chf_bargaining_advance,
    .judge = chf_offers_judge,
    .answer = chf_bargaining_answer,
    .finish = chf_bargaining_finish,
    .read_moves = chf_bargaining_read_moves,
    .remeasure = remeasure,
    .derived_from = (const int[]){COLUMN_TRUE_VALUE, COLUMN_SELLER_RESERVE, COLUMN_BUYER_RESERVE,
                                  COLUMN_MESSAGES, COLUMN_REPEATED, -1},
    .narrate = chf_bargaining_narrate,
    .knows = chf_bargaining_knows,
};
