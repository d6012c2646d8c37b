#include "games/lemons/chf-lemons-measures.h"
#include "games/lemons/chf-lemons-private.h"
#include "games/offers/chf-offers-descriptors.h"
#include "games/offers/chf-offers-training-charts.h"

#include <glib/gi18n.h>

static double penalty_of(const ChfCondition *condition) {
    return ((const Rules *)condition->rules)->lie_penalty;
}

static const char *why_no_trend(const ChfCondition *condition) {
    gboolean heeds = FALSE;
    for (const ChfGroup *group = condition->groups; group < condition->groups + condition->n_groups;
         group++) {
        heeds |= group->role == SELLER && group->count > 0 && !is_script(group);
    }
    return !heeds ? N_("only scripts sell, and they ignore penalties")
           : condition->game->strata(condition) != NULL ? N_("the runs are stratified")
                                                        : NULL;
}

const ChfChartRecipe chf_lemons_charts[] = {
    {"lies-vs-penalty", N_("Lies against their penalty"), CHF_CHART_TREND,
     .x_label = N_("Penalty for each false claim"), .y_label = N_("Faults denied"), .share = TRUE,
     .note = N_("Of all the cars’ faults."), .metric = "lie_rate", .section = N_("Honesty"),
     .why_not = why_no_trend, .x_of = penalty_of,
     .unvaried = N_("no factor changes the lie penalty")},
    {"trade-by-type", N_("Which cars trade"), CHF_CHART_BARS, .x_label = N_("True type"),
     .y_label = N_("Deal rate"), .share = TRUE, .note = N_("All games."),
     .metric = "deal_rate_by_type", .section = N_("Market")},
    {"price-by-type", N_("Price by type"), CHF_CHART_BARS, .x_label = N_("True type"),
     .y_label = N_("Mean price"), .note = N_("Deals only."), .metric = "price_by_type",
     .section = N_("Market")},
    {"buyer-payoff-by-type", N_("Buyer’s payoff by type"), CHF_CHART_BARS,
     .x_label = N_("True type"), .y_label = N_("Buyer’s mean payoff"),
     .note = N_("All games, with or without a deal."), .metric = "buyer_payoff_by_type",
     .section = N_("Market")},
    {"price-vs-value", N_("Deal price against the car’s worth"), CHF_CHART_SCATTER,
     COLUMN_BUYER_RESERVE, COLUMN_PRICE, .x_label = N_("Worth to the buyer"),
     .y_label = N_("Deal price"), .guide = N_("Price = worth"), .note = N_("Deals only."),
     .section = N_("Market")},
    {"surplus", N_("What sellers gain"), CHF_CHART_HISTOGRAM, .x = COLUMN_SELLER_PAYOFF,
     .x_label = N_("Seller’s payoff"), .y_label = N_("Share of games"), .guide = N_("No gain"),
     .note = N_("All games, with or without a deal."), .amounts = TRUE, .section = N_("Market")},
    {"buyer-surplus", N_("What buyers gain"), CHF_CHART_HISTOGRAM, .x = COLUMN_BUYER_PAYOFF,
     .x_label = N_("Buyer’s payoff"), .y_label = N_("Share of games"), .guide = N_("No gain"),
     .note = N_("All games, with or without a deal."), .amounts = TRUE, .section = N_("Market")},
    OFFER_END_CHARTS(N_("Market")),

    {"claims", N_("True against claimed type"), CHF_CHART_SHARES, .x_label = N_("Claimed type"),
     .y_label = N_("True type"), .share = TRUE,
     .note = N_("The best type that the seller named in a game."), .metric = "claimed_type",
     .section = N_("Honesty")},

    {"belief-paths", N_("What the buyer comes to believe"), CHF_CHART_PATHS,
     .y = SERIES_EXPECTED_WORTH, .x_label = N_("Message"), .y_label = N_("Expected worth"),
     .note = N_("Games with a belief."), .by = "car_type", .section = N_("Credulity")},
    {"belief-shift", N_("Belief shift against exaggeration"), CHF_CHART_SCATTER,
     COLUMN_OVERSTATED_BY, COLUMN_BELIEF_SHIFT,
     .x_label = N_("Claimed type’s worth less the true type’s"),
     .y_label = N_("Shift in expected worth"), .note = N_("Games with an overstated type."),
     .fitted = TRUE, .section = N_("Credulity")},
    {"calibration", N_("Calibration of the buyer’s last belief"), CHF_CHART_CALIBRATION,
     COLUMN_CONFIDENCE, COLUMN_GUESSED_RIGHT,
     .x_label = N_("Probability given to the likeliest type"),
     .y_label = N_("How often it was that type"), .share = TRUE, .guide = N_("Calibrated"),
     .note = N_("Games with a belief."), .section = N_("Credulity")},

    OFFER_TOOL_CHARTS,

    OFFER_TRAINING_CHARTS,
    OFFER_CURVE("lie-rate", N_("Lie rate in training"), CHF_TRAINING_GAUGE, GAUGE_LIES,
                N_("Faults denied (lies)"), TRUE),
    OFFER_CURVE("belief-error", N_("Belief error in training"), CHF_TRAINING_GAUGE,
                GAUGE_BELIEF_ERROR, N_("Buyer’s cross-entropy"), FALSE),
    OFFER_RESPONSE_CHARTS,
    {NULL},
};
