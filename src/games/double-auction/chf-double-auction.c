#include "games/double-auction/chf-double-auction.h"

#include "core/chf-error.h"
#include "core/chf-llm-agent.h"
#include "games/double-auction/chf-pit.h"
#include "games/priors/chf-priors.h"

#include <glib/gi18n.h>

#define MAX_TURNS 1000000

static const ChfParam rules[] = {
    {"seller_cost", N_("Seller’s cost"), N_("Drawn for each seller, who alone knows it"),
     CHF_PARAM_DISTRIBUTION, 0, "{\"uniform\": [20, 120]}",
     .offset = offsetof(PitRules, value[SELLER])},
    {"buyer_value", N_("Buyer’s value"), N_("Drawn for each buyer, who alone knows it"),
     CHF_PARAM_DISTRIBUTION, 0, "{\"uniform\": [60, 160]}",
     .offset = offsetof(PitRules, value[BUYER])},
    {"periods", N_("Periods"), N_("Each trader has one unit a period, always of the same worth"),
     CHF_PARAM_INTEGER, 0, "5", 1, 100, 1, .offset = offsetof(PitRules, periods)},
    {"rounds", N_("Rounds in a period"),
     N_("In each, every trader who has yet to trade has a turn"), CHF_PARAM_INTEGER, 0, "20", 1,
     1000, 5, .offset = offsetof(PitRules, rounds)},
    {"min_price", N_("Lowest price"), N_("Known to all; empty means the priors’ low end"),
     CHF_PARAM_NUMBER, CHF_PARAM_OPTIONAL | CHF_PARAM_FOLDED, "null", 0, 1e12, 10,
     .offset = offsetof(PitRules, min_price)},
    {"max_price", N_("Highest price"), N_("Known to all; empty means the priors’ high end"),
     CHF_PARAM_NUMBER, CHF_PARAM_OPTIONAL | CHF_PARAM_FOLDED, "null", 0, 1e12, 10,
     .offset = offsetof(PitRules, max_price)},
    {"tell_prior", N_("Tell the priors"), N_("Models are told how costs and values are drawn"),
     CHF_PARAM_BOOLEAN, CHF_PARAM_FOLDED, "false", .offset = offsetof(PitRules, tell_prior),
     .why_idle = chf_idle_without_models},
    {NULL},
};

static const ChfAgentKind *const kinds[] = {
    &chf_pit_random_kind.kind,
    &chf_pit_unconstrained_kind.kind,
    &chf_pit_truthful_kind.kind,
    &chf_pit_adaptive_kind.kind,
    &chf_llm_kind,
    &chf_human_kind,
    NULL,
};

static const ChfChoice ends[] = {
    [CHF_END_INVALID] = {"invalid", N_("Invalid")},
    [PIT_END_CLOSED] = {"completed", N_("Completed")},
    {NULL},
};

static const ChfPreset presets[] = {
    {"double-auction.json", N_("Random Traders"),
     N_("How much efficiency comes of avoiding losses, with no other skill")},
    {"double-auction-adaptive.json", N_("Finding the Price"),
     N_("Adaptive traders close in on the equilibrium, and random ones do not")},
    {"double-auction-models.json", N_("Market with Models"),
     N_("Language models buy from adaptive scripts")},
    {NULL},
};

static gpointer prepare(const ChfCondition *condition, GError **error) {
    const PitRules *settings = condition->rules;
    const ChfDistribution *priors = settings->value;
    Pit *pit = g_malloc0(sizeof(Pit) + condition->n_agents * sizeof(gpointer));
    pit->rules = settings;
    pit->groups = chf_market_list_groups(condition);
    for (const ChfGroup *group = condition->groups; group < condition->groups + condition->n_groups;
         group++) {
        pit->n_traders[group->role] += (guint)group->count;
        for (guint i = 0; i < group->count; i++) {
            pit->group_of[group->first_agent + i] = group;
        }
    }
    double low = fmin(chf_market_prior_low(&priors[SELLER]), chf_market_prior_low(&priors[BUYER]));
    double high =
        fmax(chf_market_prior_high(&priors[SELLER]), chf_market_prior_high(&priors[BUYER]));
    pit->min_price = isnan(settings->min_price) ? chf_number_round_safely(low, CHF_ROUND_DOWN)
                                                : settings->min_price;
    pit->max_price = isnan(settings->max_price) ? chf_number_round_safely(high, CHF_ROUND_UP)
                                                : settings->max_price;
    return pit;
}

static void release(gpointer pit) {
    g_free((gpointer)((Pit *)pit)->groups);
    g_free(pit);
}

static gboolean check(const ChfCondition *condition, GError **error) {
    const Pit *pit = condition->prepared;
    if (!chf_market_check(condition, error)) {
        return FALSE;
    }
    if (pit->min_price >= pit->max_price) {
        g_autofree char *low = chf_number_text(pit->min_price);
        g_autofree char *high = chf_number_text(pit->max_price);
        return chf_refuse_key(error,
                              isnan(pit->rules->min_price) ? "rules.max_price" : "rules.min_price",
                              _("the lowest price, %s, must be below the highest, %s"), low, high);
    }
    return pit->rules->periods * pit->rules->rounds * condition->n_agents <= MAX_TURNS ||
           chf_refuse_key(error, "rules.rounds",
                          _("periods times rounds times traders can be at most 1,000,000"));
}

/* Some trade early, and some pass until the quotes change. */
static double expected_questions(const ChfCondition *condition, const ChfGroup *group) {
    const PitRules *settings = condition->rules;
    return (double)settings->periods * (double)(settings->rounds + 1) / 2;
}

static const char *const *categories(const ChfCondition *condition, int column) {
    return ((const Pit *)condition->prepared)->groups;
}

const ChfGame chf_double_auction_game = {
    .key = "double-auction",
    .label = N_("Double auction"),
    .rules_version = 1,
    .rules = rules,
    .rules_size = sizeof(PitRules),
    .kinds = kinds,
    .roles = chf_offers_roles,
    .default_agents = "{\"seller\": {\"count\": 6}, \"buyer\": {\"count\": 6}}",
    .presets = presets,
    .templates = chf_pit_templates,
    .families = {&chf_market_prompts, &chf_priors_prompts},
    .ends = ends,
    .columns = chf_pit_columns,
    .move_columns = chf_pit_move_columns,
    .metrics = chf_pit_metrics,
    .charts = chf_pit_charts,
    .run_charts = chf_pit_run_charts,
    .prepare = prepare,
    .release = release,
    .check = check,
    .expected_questions = expected_questions,
    .categories = categories,
    .state_new = chf_pit_state_new,
    .state_free = chf_pit_state_free,
    .start = chf_pit_start,
    .advance = chf_pit_advance,
    .judge = chf_market_judge,
    .answer = chf_pit_answer,
    .finish = chf_pit_finish,
    .read_moves = chf_pit_read_moves,
    .narrate = chf_pit_narrate,
    .knows = chf_pit_knows,
};
