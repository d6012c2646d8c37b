#include "games/bargaining/chf-bargaining.h"

#include "core/chf-llm-agent.h"
#include "games/bargaining/chf-bargaining-private.h"
#include "games/offers/chf-offers-descriptors.h"
#include "games/priors/chf-priors.h"

#include <glib/gi18n.h>

static const ChfChoice regimes[] = {
    [BOTH_UNAWARE] = {"both-unaware", N_("Neither side")},
    [FULL_INFORMATION] = {"full", N_("Both sides")},
    [BUYER_UNAWARE] = {"buyer-unaware", N_("Only the seller")},
    [SELLER_UNAWARE] = {"seller-unaware", N_("Only the buyer")},
    {NULL},
};

static const char *idle_true_value(const ChfCondition *condition, const ChfGroup *owner) {
    const Rules *rules = condition->rules;
    gboolean used =
        condition->has_models || rules->reserve[SELLER].relative || rules->reserve[BUYER].relative;
    return used ? NULL : N_("neither reserve depends on it, and scripted agents do not use it");
}

static const char *idle_crossing_price(const ChfCondition *condition, const ChfGroup *owner) {
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->count > 0 && group->kind != &chf_time_dependent_kind.kind) {
            return NULL;
        }
    }
    return N_("time-dependent agents accept an offer rather than cross it");
}

static const char *idle_tell_prior(const ChfCondition *condition, const ChfGroup *owner) {
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->count > 0 && group->model != NULL &&
            !knows_other_reserve(condition->rules, group->role)) {
            return NULL;
        }
    }
    return N_("no language model plays a side that is unaware of the other’s reserve");
}

static const ChfParam rules[] = {
    {"true_value", N_("True value"), N_("What the cow is worth. Only the seller knows it"),
     CHF_PARAM_DISTRIBUTION, 0, "{\"uniform\": [50, 150]}", .offset = offsetof(Rules, true_value),
     .why_idle = idle_true_value},
    {"seller_reserve", N_("Seller’s reserve"), N_("The least it can take without a loss"),
     CHF_PARAM_DISTRIBUTION, 0, "{\"uniform\": [0.8, 0.95], \"times\": \"true_value\"}",
     .base = "true_value", .offset = offsetof(Rules, reserve[SELLER])},
    {"buyer_reserve", N_("Buyer’s reserve"), N_("The most it can pay without a loss"),
     CHF_PARAM_DISTRIBUTION, 0, "{\"uniform\": [1.05, 1.25], \"times\": \"true_value\"}",
     .base = "true_value", .offset = offsetof(Rules, reserve[BUYER])},
    OFFER_TURN_PARAMS(NULL, idle_crossing_price),
    {"information", N_("Who knows the other’s reserve"), N_("Each side always knows its own"),
     CHF_PARAM_CHOICE, CHF_PARAM_FOLDED, "\"both-unaware\"", .choices = regimes,
     .offset = offsetof(Rules, information), .why_idle = chf_idle_without_models},
    {"tell_prior", N_("Tell the priors"), N_("An unaware side is told how the values are drawn"),
     CHF_PARAM_BOOLEAN, CHF_PARAM_FOLDED, "true", .offset = offsetof(Rules, tell_prior),
     .why_idle = idle_tell_prior},
    OFFER_DEADLINE_PARAM(NULL),
    {NULL},
};

static const ChfAgentKind *const kinds[] = {
    &chf_time_dependent_kind.kind,
    &chf_zero_intelligence_kind.kind,
    &chf_llm_kind,
    &chf_human_kind,
    NULL,
};

static const ChfColumn columns[] = {
    [COLUMN_TRUE_VALUE] = {"true_value", N_("True value"), CHF_COLUMN_NUMBER},
    OFFER_COLUMNS(N_("Seller’s share")),
    {NULL},
};

static const ChfColumn move_columns[] = {{"price", NULL, CHF_COLUMN_NUMBER}, {NULL}};

static const ChfMetric metrics[] = {
    OFFER_DEAL_METRICS(NULL),
    {"seller_share", N_("Seller’s share"), CHF_ESTIMATOR_MEAN, COLUMN_SELLER_SHARE},
    OFFER_PAYOFF_METRICS(NULL),
    {NULL},
};

static const ChfChartRecipe charts[] = {
    {"surplus", N_("How the surplus is split"), CHF_CHART_HISTOGRAM, .x = COLUMN_SELLER_SHARE,
     .x_label = N_("Seller’s share of the surplus"), .y_label = N_("Share of deals"), .share = TRUE,
     .guide = N_("Even split"), .guide_at = 0.5, .note = N_("Deals with a surplus to split.")},
    {"price-vs-value", N_("Deal price against true value"), CHF_CHART_SCATTER, COLUMN_TRUE_VALUE,
     COLUMN_PRICE, .x_label = N_("True value"), .y_label = N_("Deal price"),
     .guide = N_("Price = value"), .note = N_("One point per deal.")},
    {NULL},
};

static gboolean read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                           const ChfMoveSink *sink) {
    return chf_offers_read_moves(outcome, outcome->moves, sink);
}

static char *narrate(const ChfMove *move) {
    return chf_offers_narrate(move->action, move->values[MOVE_PRICE].number,
                              move->values[MOVE_DEAL_PRICE].number);
}

static const ChfPreset presets[] = {
    {"cattle.json", N_("Cattle Trade"), N_("Two scripted traders haggle over a cow")},
    {"cattle-independent.json", N_("Cattle Trade, Independent Values"),
     N_("The two reserves are unrelated, so there may be no deal to make")},
    {"cattle-models.json", N_("Cattle Trade with Models"),
     N_("Two language models haggle over a cow")},
    {NULL},
};

const ChfGame chf_bargaining_game = {
    .key = "bargaining",
    .label = N_("Bargaining"),
    .rules_version = 1,
    .rules = rules,
    .rules_size = sizeof(Rules),
    .kinds = kinds,
    .roles = chf_offers_roles,
    .default_agents = "{\"seller\": {}, \"buyer\": {}}",
    .presets = presets,
    .templates = chf_bargaining_templates,
    .families = {&chf_offers_prompts, &chf_priors_prompts},
    .contest = &chf_offers_contest,
    .ends = chf_offers_ends,
    .columns = columns,
    .move_columns = move_columns,
    .metrics = metrics,
    .charts = charts,
    .check = chf_tactics_check,
    .expected_questions = chf_offers_expected_questions,
    .state_new = chf_bargaining_state_new,
    .state_free = chf_bargaining_state_free,
    .start = chf_bargaining_start,
    .advance = chf_bargaining_advance,
    .judge = chf_offers_judge,
    .answer = chf_bargaining_answer,
    .finish = chf_bargaining_finish,
    .read_moves = read_moves,
    .narrate = narrate,
    .knows = chf_bargaining_knows,
};
