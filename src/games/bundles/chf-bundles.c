#include "games/bundles/chf-bundles.h"

#include "core/chf-teaching.h"
#include "games/bundles/chf-bundles-private.h"
#include "games/offers/chf-offers-descriptors.h"
#include "games/offers/chf-offers-tactics.h"
#include "games/priors/chf-priors.h"

static const ChfColumn columns[] = {
    [COLUMN_BUNDLE] = {"bundle", N_("Agreed bundle"), CHF_COLUMN_TEXT},
    OFFER_PLAIN_COLUMNS(N_("Seller’s share")),
    [COLUMN_EFFICIENT_BUNDLE] = {"efficient_bundle", N_("Efficient bundle"), CHF_COLUMN_TEXT},
    [COLUMN_SELLER_BASE] = {"seller_base", N_("Seller’s base cost"), CHF_COLUMN_NUMBER},
    [COLUMN_BUYER_BASE] = {"buyer_base", N_("Buyer’s base value"), CHF_COLUMN_NUMBER},
    [COLUMN_SELLER_WEIGHTS] = {"seller_weights", N_("Seller’s weights"), CHF_COLUMN_TEXT},
    [COLUMN_BUYER_WEIGHTS] = {"buyer_weights", N_("Buyer’s weights"), CHF_COLUMN_TEXT},
    [COLUMN_PARETO_OPTIMAL] = {"pareto_optimal", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_EFFICIENT_ATTRIBUTES] = {"efficient_attributes", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_FRONTIER_DISTANCE] = {"frontier_distance", N_("Distance to the frontier"),
                                  CHF_COLUMN_NUMBER},
    [COLUMN_NASH_DISTANCE] = {"nash_distance", N_("Distance to the Nash point"), CHF_COLUMN_NUMBER},
    {NULL},
};

static const ChfMetric metrics[] = {
    OFFER_DEAL_METRICS(NULL),
    {"seller_share", N_("Seller’s share"), CHF_ESTIMATOR_MEAN, COLUMN_SELLER_SHARE, OFFER_OF_DEALS},
    OFFER_PAYOFF_METRICS(NULL),
    {"pareto_optimal_rate", N_("Pareto-optimal deals"), CHF_ESTIMATOR_PROPORTION,
     COLUMN_PARETO_OPTIMAL, OFFER_OF_DEALS},
    {"efficient_attributes", N_("Attributes settled efficiently"), CHF_ESTIMATOR_MEAN,
     COLUMN_EFFICIENT_ATTRIBUTES, .range = CHF_RANGE_SHARE, OFFER_OF_DEALS},
    {"frontier_distance", N_("Deals’ distance to the frontier"), CHF_ESTIMATOR_MEAN,
     COLUMN_FRONTIER_DISTANCE, .range = CHF_RANGE_FROM_ZERO, OFFER_OF_DEALS},
    {"nash_distance", N_("Deals’ distance to the Nash point"), CHF_ESTIMATOR_MEAN,
     COLUMN_NASH_DISTANCE, .range = CHF_RANGE_FROM_ZERO, OFFER_OF_DEALS},
    {NULL},
};

static gboolean check(const ChfCondition *condition, GError **error) {
    return chf_offers_check(condition, error) && chf_tactics_check(condition, error);
}

static const ChfPreset presets[] = {
    {"bundles.json", N_("Bundles"),
     N_("Scripts that haggle only over price, against scripts that trade off terms")},
    {"bundles-models.json", N_("Bundles with Models"),
     N_("Two language models settle a cow’s price and four terms")},
    {NULL},
};

static const ChfTeaching teaching = {{COLUMN_SELLER_AGENT, COLUMN_BUYER_AGENT}};

const ChfGame chf_bundles_game = {
    .key = "bundles",
    .label = N_("Bundles"),
    .rules_version = 1,
    .rules = chf_bundles_rules,
    .rules_size = sizeof(Rules),
    .kinds = chf_bundles_kinds,
    .roles = chf_offers_roles,
    .default_agents = "{\"seller\": {}, \"buyer\": {}}",
    .presets = presets,
    .templates = chf_bundles_templates,
    .families = {&chf_offers_prompts, &chf_priors_prompts},
    .teaching = &teaching,
    .contest = &chf_offers_contest,
    .ends = chf_offers_ends,
    .columns = columns,
    .move_columns = chf_bundles_move_columns,
    .metrics = metrics,
    .charts = chf_bundles_charts,
    .run_charts = chf_bundles_run_charts,
    .prepare = chf_catalogue_new,
    .release = g_free,
    .check = check,
    .expected_questions = chf_offers_expected_questions,
    .state_new = chf_bundles_state_new,
    .state_free = chf_bundles_state_free,
    .start = chf_bundles_start,
    .advance = chf_bundles_advance,
    .judge = chf_bundles_judge,
    .answer = chf_bundles_answer,
    .finish = chf_bundles_finish,
    .read_moves = chf_bundles_read_moves,
    .narrate = chf_bundles_narrate,
    .knows = chf_bundles_knows,
};
