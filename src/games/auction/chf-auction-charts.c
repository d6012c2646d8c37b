#include "games/auction/chf-auction-private.h"

#include <glib/gi18n.h>

enum { TRACK_SCRIPTS, TRACK_ASKED, TRACK_CENSORED };

static const ChfTrack bid_tracks[] = {
    [TRACK_SCRIPTS] = {N_("Scripts"), CHF_TRACK_POINTS},
    [TRACK_ASKED] = {N_("Models or people"), CHF_TRACK_POINTS},
    [TRACK_CENSORED] = {N_("Still in (at least)"), CHF_TRACK_POINTS},
    {NULL},
};

static gboolean trace_bids(const ChfCondition *condition, const ChfOutcome *outcome,
                           const ChfTracer *tracer) {
    MarketLog log = chf_market_log_open(condition, outcome->moves);
    gint64 round = 0;
    for (MarketMove move; chf_market_log_next(&log, &move);) {
        round += move.action == MARKET_BELL;
        double value = chf_market_log_value(&log, move.agent);
        if (!isnan(move.price)) {
            gboolean scripted = chf_condition_group_of(condition, move.agent)->model == NULL;
            tracer->add(tracer->data, scripted ? TRACK_SCRIPTS : TRACK_ASKED, value, move.price);
        } else if (!isnan(move.paid)) {
            tracer->add(tracer->data, TRACK_CENSORED, value,
                        chf_auction_clock(condition->prepared, round));
        }
    }
    return !log.damaged;
}

static double predict_bid(const ChfCondition *condition, double value) {
    const ChfDistribution *prior = &((const AuctionRules *)condition->rules)->value;
    gboolean is_possible =
        prior->kind != CHF_DISTRIBUTION_UNIFORM || (value >= prior->a && value <= prior->b);
    return is_possible ? chf_auction_equilibrium_bid(condition->prepared, value) : NAN;
}

static double predict_revenue(const ChfCondition *condition, double x) {
    return ((const Auction *)condition->prepared)->expected_revenue;
}

static double count_bidders(const ChfCondition *condition) {
    return condition->n_agents;
}

static const ChfTheory bid_theories[] = {{N_("Equilibrium"), predict_bid}, {NULL}};
static const ChfTheory revenue_theories[] = {{N_("Equilibrium"), predict_revenue}, {NULL}};

const ChfChartRecipe chf_auction_charts[] = {
    {"bid-vs-value", N_("Bid against value"), CHF_CHART_CLOUD, .x_label = N_("Value"),
     .y_label = N_("Bid"), .trace = trace_bids, .tracks = bid_tracks, .theories = bid_theories,
     .section = SECTION_BIDS},
    {"revenue", N_("Revenue"), CHF_CHART_BARS, .metric = "revenue", .y_label = N_("Mean revenue"),
     .theories = revenue_theories, .note = N_("An unsold item brings 0."), .section = SECTION_SALE},
    {"revenue-vs-bidders", N_("Revenue against the number of bidders"), CHF_CHART_TREND,
     .metric = "revenue", .x_label = N_("Bidders"), .y_label = N_("Mean revenue"),
     .x_of = count_bidders, .unvaried = N_("no factor changes the number of bidders"),
     .theories = revenue_theories, .section = SECTION_SALE},
    {"efficiency", N_("Efficiency"), CHF_CHART_BARS, .metric = "efficiency", .share = TRUE,
     .y_label = N_("Winner’s value over the highest"), .section = SECTION_SALE},
    {"bids-by-group", N_("Bid over value by group"), CHF_CHART_BARS,
     .metric = "group_bid_over_value", .x_label = N_("Group"), .y_label = N_("Bid over value"),
     .section = SECTION_GROUPS},
    {"losing-bids-by-group", N_("Losers’ bid over value by group"), CHF_CHART_BARS,
     .metric = "group_losing_bid_over_value", .x_label = N_("Group"),
     .y_label = N_("Bid over value"),
     .note = N_("Only losers, whose bids every format shows. They are the lower bidders."),
     .section = SECTION_GROUPS},
    {"payoff-by-group", N_("Payoff by group"), CHF_CHART_BARS, .metric = "group_payoff",
     .x_label = N_("Group"), .y_label = N_("Payoff per bidder"), .section = SECTION_GROUPS},
    {NULL},
};
