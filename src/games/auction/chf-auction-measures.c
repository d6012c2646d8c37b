/* What an auction's moves come to. */
#include "games/auction/chf-auction-private.h"

#include <glib/gi18n.h>

const ChfColumn chf_auction_columns[] = {
    [COLUMN_PRICE] = {"price", N_("Price"), CHF_COLUMN_NUMBER},
    [COLUMN_REVENUE] = {"revenue", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_WINNER_AGENT] = {"winner_agent", N_("Winner"), CHF_COLUMN_TEXT},
    [COLUMN_WINNER_GROUP] = {"winner_group", NULL, CHF_COLUMN_TEXT},
    [COLUMN_WINNER_VALUE] = {"winner_value", N_("Winner’s value"), CHF_COLUMN_NUMBER},
    [COLUMN_HIGHEST_VALUE] = {"highest_value", N_("Highest value"), CHF_COLUMN_NUMBER},
    [COLUMN_SURPLUS] = {"surplus", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_HIGHEST_WON] = {"highest_won", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_LOSS_MAKING] = {"loss_making", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_EQUILIBRIUM_REVENUE] = {"equilibrium_revenue", N_("Revenue in equilibrium"),
                                    CHF_COLUMN_NUMBER},
    [COLUMN_REVENUE_GAP] = {"revenue_gap", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_ROUNDS] = {"rounds", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_BIDDERS] = {"bidders", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_PASSES] = {"passes", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_ENTRANTS] = {"entrants", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_OVERBIDS] = {"overbids", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_WINS] = {"wins", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_BIDDERS_PAYOFF] = {"bidders_payoff", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_SUM_OF_BIDS] = {"sum_of_bids", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_SUM_OF_VALUES] = {"sum_of_values", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_LOSING_BIDS] = {"sum_of_losing_bids", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_LOSING_VALUES] = {"sum_of_losing_values", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_SUM_OF_GAPS] = {"sum_of_gaps", NULL, CHF_COLUMN_NUMBER},
    [COLUMN_COMPARED_BIDS] = {"compared_bids", NULL, CHF_COLUMN_INTEGER},
    [COLUMN_SKIPPED] = {"skipped", NULL, CHF_COLUMN_INTEGER},
    {NULL},
};

/* Adds a bidder's last move to the columns that are sums. */
static void add_bidder(const Auction *auction, const MarketMove *move, double value, gint64 round,
                       double *sums) {
    if (move->action == MARKET_SKIP) {
        sums[COLUMN_SKIPPED]++;
        return;
    }
    sums[COLUMN_BIDDERS]++;
    sums[move->action == MARKET_PASS ? COLUMN_PASSES : COLUMN_ENTRANTS]++;
    double offered = move->action == MARKET_STAY ? chf_auction_clock(auction, round) : move->price;
    sums[COLUMN_OVERBIDS] += offered > value;
    if (!isnan(move->paid)) {
        sums[COLUMN_WINS]++;
        sums[COLUMN_BIDDERS_PAYOFF] += value - move->paid;
    } else if (!isnan(move->price)) {
        sums[COLUMN_LOSING_BIDS] += move->price;
        sums[COLUMN_LOSING_VALUES] += value;
    }
    if (!isnan(move->price)) {
        sums[COLUMN_SUM_OF_BIDS] += move->price;
        sums[COLUMN_SUM_OF_VALUES] += value;
        double gap = move->price - chf_auction_equilibrium_bid(auction, value);
        sums[COLUMN_SUM_OF_GAPS] += isnan(gap) ? 0 : gap;
        sums[COLUMN_COMPARED_BIDS] += !isnan(gap);
    }
}

static void measure_sale(const ChfCondition *condition, const MarketMove *move, double value,
                         GString *label, ChfValue *values) {
    values[COLUMN_PRICE].number = values[COLUMN_REVENUE].number = move->paid;
    values[COLUMN_WINNER_AGENT].text = chf_condition_agent_label(condition, move->agent, label);
    values[COLUMN_WINNER_GROUP].text = chf_condition_group_of(condition, move->agent)->name;
    values[COLUMN_WINNER_VALUE].number = values[COLUMN_SURPLUS].number = value;
    values[COLUMN_HIGHEST_WON].number = value == values[COLUMN_HIGHEST_VALUE].number;
    values[COLUMN_LOSS_MAKING].number = move->paid > value;
}

void chf_auction_measure(const ChfCondition *condition, const ChfOutcome *outcome, GString *label,
                         ChfValue *values) {
    const Auction *auction = condition->prepared;
    double sums[N_AUCTION_COLUMNS] = {0};
    double highest = 0;
    double second = 0;
    gint64 round = 0;
    MarketMove winning = {.paid = NAN};
    MarketLog log = chf_market_log_open(condition, outcome->moves);
    for (MarketMove move; chf_market_log_next(&log, &move);) {
        round += move.action == MARKET_BELL;
        if (chf_auction_move_is_final(&move)) {
            double value = chf_market_log_value(&log, move.agent);
            add_bidder(auction, &move, value, round, sums);
            winning = isnan(move.paid) ? winning : move;
            value = move.action == MARKET_SKIP ? 0 : value;
            second = fmax(second, fmin(highest, value));
            highest = fmax(highest, value);
        }
    }
    gboolean is_valid = outcome->end != CHF_END_INVALID;
    for (int column = 0; column < N_AUCTION_COLUMNS; column++) {
        values[column] = (ChfValue){is_valid && column >= COLUMN_BIDDERS ? sums[column] : NAN};
    }
    values[COLUMN_ROUNDS].number = (double)round;
    values[COLUMN_SKIPPED].number =
        condition->on_failure == CHF_ON_FAILURE_SKIP ? sums[COLUMN_SKIPPED] : 0;
    if (!is_valid) {
        return;
    }
    values[COLUMN_HIGHEST_VALUE].number = highest;
    values[COLUMN_REVENUE].number = values[COLUMN_SURPLUS].number = 0;
    if (!isnan(winning.paid)) {
        measure_sale(condition, &winning, chf_market_log_value(&log, winning.agent), label, values);
    }
    /* Theory is of the auction that the bidders were told of, which a skip makes another. */
    if (sums[COLUMN_SKIPPED] == 0) {
        double predicted = chf_auction_equilibrium_revenue(auction, highest, second);
        values[COLUMN_EQUILIBRIUM_REVENUE].number = predicted;
        values[COLUMN_REVENUE_GAP].number = values[COLUMN_REVENUE].number - predicted;
    }
}

static void apportion(const ChfCondition *condition, const ChfOutcome *outcome, int column,
                      double *parts) {
    MarketLog log = chf_market_log_open(condition, outcome->moves);
    gint64 round = 0;
    for (MarketMove move; chf_market_log_next(&log, &move);) {
        round += move.action == MARKET_BELL;
        if (chf_auction_move_is_final(&move)) {
            double sums[N_AUCTION_COLUMNS] = {0};
            add_bidder(condition->prepared, &move, chf_market_log_value(&log, move.agent), round,
                       sums);
            parts[chf_market_group_place(condition, move.agent)] += sums[column];
        }
    }
}

static const char *why_no_groups(const ChfCondition *condition) {
    const Auction *auction = condition->prepared;
    return auction->groups[1] == NULL ? N_("all bidders are of one group") : NULL;
}

/* Leaving the winners out would keep only the low bidders. */
static const char *why_no_bids(const ChfCondition *condition) {
    const AuctionRules *rules = condition->rules;
    return rules->format == ENGLISH ? N_("the clock stops before the winner has shown its bid")
                                    : NULL;
}

static const char *why_no_group_bids(const ChfCondition *condition) {
    const char *why = why_no_groups(condition);
    return why != NULL ? why : why_no_bids(condition);
}

/* clang-format off */
#define BIDDING_METRICS(prefix, if_any, if_all_bid, ...) \
    {prefix "bid_over_value", N_("Bid over value"), CHF_ESTIMATOR_RATIO_OF_SUMS, \
     COLUMN_SUM_OF_BIDS, COLUMN_SUM_OF_VALUES, .unbounded = TRUE, .why_not = (if_all_bid), \
     __VA_ARGS__}, \
    {prefix "bid_gap", N_("Bid above equilibrium"), CHF_ESTIMATOR_RATIO_OF_SUMS, \
     COLUMN_SUM_OF_GAPS, COLUMN_COMPARED_BIDS, .unbounded = TRUE, .why_not = (if_all_bid), \
     __VA_ARGS__}, \
    {prefix "losing_bid_over_value", N_("Losers’ bid over value"), CHF_ESTIMATOR_RATIO_OF_SUMS, \
     COLUMN_LOSING_BIDS, COLUMN_LOSING_VALUES, .unbounded = TRUE, .why_not = (if_any), \
     __VA_ARGS__}, \
    {prefix "overbid_rate", N_("Bids above value"), CHF_ESTIMATOR_RATIO_OF_SUMS, COLUMN_OVERBIDS, \
     COLUMN_ENTRANTS, .of_decisions = TRUE, .why_not = (if_any), __VA_ARGS__}, \
    {prefix "pass_rate", N_("Passes"), CHF_ESTIMATOR_RATIO_OF_SUMS, COLUMN_PASSES, COLUMN_BIDDERS, \
     .of_decisions = TRUE, .why_not = (if_any), __VA_ARGS__}, \
    {prefix "payoff", N_("Payoff per bidder"), CHF_ESTIMATOR_RATIO_OF_SUMS, COLUMN_BIDDERS_PAYOFF, \
     COLUMN_BIDDERS, .unbounded = TRUE, .why_not = (if_any), __VA_ARGS__}
/* clang-format on */

#define BY_GROUP .by = "winner_group", .apportion = apportion, .section = SECTION_GROUPS

const ChfMetric chf_auction_metrics[] = {
    {"revenue", N_("Revenue"), CHF_ESTIMATOR_MEAN, COLUMN_REVENUE, .section = SECTION_SALE,
     .range = CHF_RANGE_FROM_ZERO},
    {"revenue_gap", N_("Revenue above equilibrium"), CHF_ESTIMATOR_MEAN, COLUMN_REVENUE_GAP,
     .section = SECTION_SALE},
    {"efficiency", N_("Efficiency"), CHF_ESTIMATOR_RATIO_OF_SUMS, COLUMN_SURPLUS,
     COLUMN_HIGHEST_VALUE, .section = SECTION_SALE},
    {"highest_won_rate", N_("Won by the highest value"), CHF_ESTIMATOR_PROPORTION,
     COLUMN_HIGHEST_WON, .section = SECTION_SALE},
    {"sale_rate", N_("Sale rate"), CHF_ESTIMATOR_PROPORTION, .end = END_SOLD,
     .section = SECTION_SALE},
    {"loss_making_rate", N_("Winners who make a loss"), CHF_ESTIMATOR_PROPORTION,
     COLUMN_LOSS_MAKING, .section = SECTION_SALE},
    BIDDING_METRICS("", NULL, why_no_bids, .section = SECTION_BIDS),
    BIDDING_METRICS("group_", why_no_groups, why_no_group_bids, BY_GROUP),
    {"group_win_rate", N_("Wins per bidder"), CHF_ESTIMATOR_RATIO_OF_SUMS, COLUMN_WINS,
     COLUMN_BIDDERS, .of_decisions = TRUE, .why_not = why_no_groups, BY_GROUP},
    {NULL},
};
