/* What a run's trades come to, against the competitive equilibrium. */
#include "core/chf-settings.h"
#include "games/double-auction/chf-pit.h"

#include <glib/gi18n.h>

const ChfColumn chf_pit_columns[] = {
    [PIT_TRADES] = {"trades", N_("Trades"), CHF_COLUMN_INTEGER},
    [PIT_EQUILIBRIUM_TRADES] = {"equilibrium_trades", N_("Trades in equilibrium"),
                                CHF_COLUMN_INTEGER},
    [PIT_MEAN_PRICE] = {"mean_price", N_("Mean price"), CHF_COLUMN_NUMBER},
    [PIT_EQUILIBRIUM_PRICE] = {"equilibrium_price", N_("Equilibrium price"), CHF_COLUMN_NUMBER},
    [PIT_PRICE_GAP] = {"price_gap", NULL, CHF_COLUMN_NUMBER},
    [PIT_ALPHA] = {"alpha", NULL, CHF_COLUMN_NUMBER},
    [PIT_SELLER_PAYOFF] = {"seller_payoff", NULL, CHF_COLUMN_NUMBER},
    [PIT_BUYER_PAYOFF] = {"buyer_payoff", NULL, CHF_COLUMN_NUMBER},
    [PIT_LOSS_MAKING_TRADES] = {"loss_making_trades", NULL, CHF_COLUMN_INTEGER},
    [PIT_TOP_GROUP] = {"top_group", NULL, CHF_COLUMN_TEXT},
    [PIT_SKIPPED] = {"skipped", NULL, CHF_COLUMN_INTEGER},
    [PIT_SURPLUS] = {"surplus", N_("Surplus"), CHF_COLUMN_NUMBER},
    [PIT_POSSIBLE_SURPLUS] = {"possible_surplus", N_("Possible surplus"), CHF_COLUMN_NUMBER},
    [PIT_UNITS] = {"units", NULL, CHF_COLUMN_INTEGER},
    [PIT_UNITS_TRADED] = {"units_traded", NULL, CHF_COLUMN_INTEGER},
    [PIT_UNITS_AT_A_LOSS] = {"units_at_a_loss", NULL, CHF_COLUMN_INTEGER},
    {NULL},
};

typedef struct {
    double sums[N_PIT_COLUMNS];
} Tally;

/* The columns that are sums over traders, for each group that has any. */
static void tally_groups(const ChfCondition *condition, MarketLog log, double equilibrium_price,
                         Tally *tallies) {
    const Pit *pit = condition->prepared;
    double periods = (double)pit->rules->periods;
    memset(tallies, 0, g_strv_length((char **)pit->groups) * sizeof *tallies);
    for (guint agent = 0; agent < condition->n_agents; agent++) {
        double *sums = tallies[chf_market_group_place(condition, agent)].sums;
        double gain = chf_pit_gain(chf_pit_side_of(pit, agent), chf_market_log_value(&log, agent),
                                   equilibrium_price);
        sums[PIT_POSSIBLE_SURPLUS] += periods * fmax(0, gain);
        sums[PIT_UNITS] += periods;
    }
    for (MarketMove move; chf_market_log_next(&log, &move);) {
        for (int i = 0; i < N_SIDES && !isnan(move.paid); i++) {
            guint agent = i == 0 ? move.agent : move.partner;
            double *sums = tallies[chf_market_group_place(condition, agent)].sums;
            Side side = chf_pit_side_of(pit, agent);
            double gain = chf_pit_gain(side, chf_market_log_value(&log, agent), move.paid);
            sums[PIT_SURPLUS] += gain;
            sums[PIT_SELLER_PAYOFF + side] += gain;
            sums[PIT_UNITS_TRADED]++;
            sums[PIT_UNITS_AT_A_LOSS] += gain < 0;
        }
    }
}

static void measure_gains(const ChfCondition *condition, MarketLog log, double equilibrium_price,
                          ChfValue *values) {
    static const int summed[] = {PIT_SELLER_PAYOFF,    PIT_BUYER_PAYOFF, PIT_SURPLUS,
                                 PIT_POSSIBLE_SURPLUS, PIT_UNITS,        PIT_UNITS_TRADED,
                                 PIT_UNITS_AT_A_LOSS};
    const Pit *pit = condition->prepared;
    Tally tallies[CHF_MAX_GROUPS];
    tally_groups(condition, log, equilibrium_price, tallies);
    double most = 0;
    for (guint group = 0; pit->groups[group] != NULL; group++) {
        const double *sums = tallies[group].sums;
        for (gsize i = 0; i < G_N_ELEMENTS(summed); i++) {
            values[summed[i]].number = (group > 0 ? values[summed[i]].number : 0) + sums[summed[i]];
        }
        if (sums[PIT_SURPLUS] / sums[PIT_UNITS] > most) {
            most = sums[PIT_SURPLUS] / sums[PIT_UNITS];
            values[PIT_TOP_GROUP].text = pit->groups[group];
        }
    }
}

static gboolean makes_a_loss(const Pit *pit, const MarketLog *log, guint agent, double price) {
    return chf_pit_gain(chf_pit_side_of(pit, agent), chf_market_log_value(log, agent), price) < 0;
}

static void measure_prices(const Pit *pit, MarketLog log, double equilibrium_price,
                           ChfValue *values) {
    double trades = 0;
    double losses = 0;
    double sum = 0;
    double squares = 0;
    for (MarketMove move; chf_market_log_next(&log, &move);) {
        if (!isnan(move.paid)) {
            trades++;
            sum += move.paid;
            squares += (move.paid - equilibrium_price) * (move.paid - equilibrium_price);
            losses += makes_a_loss(pit, &log, move.agent, move.paid) ||
                      makes_a_loss(pit, &log, move.partner, move.paid);
        }
    }
    values[PIT_TRADES].number = trades;
    values[PIT_LOSS_MAKING_TRADES].number = losses;
    values[PIT_EQUILIBRIUM_PRICE].number = equilibrium_price;
    if (trades > 0) {
        values[PIT_MEAN_PRICE].number = sum / trades;
        values[PIT_PRICE_GAP].number = sum / trades - equilibrium_price;
        values[PIT_ALPHA].number =
            equilibrium_price > 0 ? 100 * sqrt(squares / trades) / equilibrium_price : NAN;
    }
}

static double count_skips(MarketLog log) {
    double skips = 0;
    for (MarketMove move; chf_market_log_next(&log, &move);) {
        skips += move.action == MARKET_SKIP;
    }
    return skips;
}

void chf_pit_measure(const ChfCondition *condition, const ChfOutcome *outcome, ChfValue *values) {
    const Pit *pit = condition->prepared;
    MarketLog log = chf_market_log_open(condition, outcome->moves);
    for (int column = 0; column < N_PIT_COLUMNS; column++) {
        values[column] = CHF_MISSING;
    }
    values[PIT_SKIPPED].number = condition->has_models ? count_skips(log) : 0;
    if (outcome->end != CHF_END_INVALID) {
        double room[MARKET_MAX_AGENTS];
        Clearing clearing = chf_pit_clear(pit, &log, room);
        values[PIT_EQUILIBRIUM_TRADES].number = (double)(clearing.trades * pit->rules->periods);
        measure_prices(pit, log, clearing.price, values);
        measure_gains(condition, log, clearing.price, values);
    }
}

static void apportion(const ChfCondition *condition, const ChfOutcome *outcome, int column,
                      double *parts) {
    const Pit *pit = condition->prepared;
    MarketLog log = chf_market_log_open(condition, outcome->moves);
    if (log.damaged) {
        return;
    }
    Tally tallies[CHF_MAX_GROUPS];
    tally_groups(condition, log, outcome->values[PIT_EQUILIBRIUM_PRICE].number, tallies);
    for (guint group = 0; pit->groups[group] != NULL; group++) {
        parts[group] = tallies[group].sums[column];
    }
}

#define BY_GROUP .by = "top_group", .apportion = apportion, .section = PIT_SECTION_GROUPS

const ChfMetric chf_pit_metrics[] = {
    {"efficiency", N_("Efficiency"), CHF_ESTIMATOR_RATIO_OF_SUMS, PIT_SURPLUS, PIT_POSSIBLE_SURPLUS,
     .net = TRUE, .section = PIT_SECTION_GAINS},
    {"volume", N_("Trades over the equilibrium’s"), CHF_ESTIMATOR_RATIO_OF_SUMS, PIT_TRADES,
     PIT_EQUILIBRIUM_TRADES, .unbounded = TRUE, .section = PIT_SECTION_GAINS},
    {"seller_payoff", N_("Sellers’ surplus"), CHF_ESTIMATOR_MEAN, PIT_SELLER_PAYOFF,
     .section = PIT_SECTION_GAINS},
    {"buyer_payoff", N_("Buyers’ surplus"), CHF_ESTIMATOR_MEAN, PIT_BUYER_PAYOFF,
     .section = PIT_SECTION_GAINS},
    {"loss_making_rate", N_("Loss-making trades"), CHF_ESTIMATOR_RATIO_OF_SUMS,
     PIT_LOSS_MAKING_TRADES, PIT_TRADES, .of_decisions = TRUE, .section = PIT_SECTION_GAINS},
    {"price", N_("Mean price"), CHF_ESTIMATOR_MEAN, PIT_MEAN_PRICE, .section = PIT_SECTION_PRICES,
     .range = CHF_RANGE_FROM_ZERO},
    {"price_gap", N_("Price above equilibrium"), CHF_ESTIMATOR_MEAN, PIT_PRICE_GAP,
     .section = PIT_SECTION_PRICES},
    {"alpha", N_("Smith’s alpha"), CHF_ESTIMATOR_MEAN, PIT_ALPHA, .section = PIT_SECTION_PRICES,
     .range = CHF_RANGE_FROM_ZERO},
    {"group_payoff", N_("Payoff per trader and period"), CHF_ESTIMATOR_RATIO_OF_SUMS, PIT_SURPLUS,
     PIT_UNITS, .unbounded = TRUE, BY_GROUP},
    {"group_efficiency", N_("Payoff over the equilibrium’s"), CHF_ESTIMATOR_RATIO_OF_SUMS,
     PIT_SURPLUS, PIT_POSSIBLE_SURPLUS, .net = TRUE, .unbounded = TRUE, BY_GROUP},
    {"group_trade_rate", N_("Units traded"), CHF_ESTIMATOR_RATIO_OF_SUMS, PIT_UNITS_TRADED,
     PIT_UNITS, .of_decisions = TRUE, BY_GROUP},
    {"group_loss_rate", N_("Trades at a loss"), CHF_ESTIMATOR_RATIO_OF_SUMS, PIT_UNITS_AT_A_LOSS,
     PIT_UNITS_TRADED, .of_decisions = TRUE, BY_GROUP},
    {NULL},
};
