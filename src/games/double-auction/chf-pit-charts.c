#include "games/double-auction/chf-pit.h"

#include <glib/gi18n.h>

enum { TRACK_PRICES, TRACK_EQUILIBRIUM };

static const ChfTrack price_tracks[] = {
    [TRACK_PRICES] = {N_("Trades"), CHF_TRACK_PATH},
    [TRACK_EQUILIBRIUM] = {N_("Equilibrium price"), CHF_TRACK_REFERENCE},
    {NULL},
};

static const ChfTrack distance_tracks[] = {{N_("Distance"), CHF_TRACK_PATH}, {NULL}};

/* The first two are the sides. */
enum { TRACK_TRADES = N_SIDES, TRACK_CLEARING };

static const ChfTrack curve_tracks[] = {
    [SELLER] = {N_("Supply"), CHF_TRACK_LINE},
    [BUYER] = {N_("Demand"), CHF_TRACK_LINE},
    [TRACK_TRADES] = {N_("Trades"), CHF_TRACK_POINTS},
    [TRACK_CLEARING] = {N_("Equilibrium price"), CHF_TRACK_REFERENCE},
    {NULL},
};

static const ChfTrack quote_tracks[] = {
    [SELLER] = {N_("Scripts’ asks"), CHF_TRACK_POINTS},
    [BUYER] = {N_("Scripts’ bids"), CHF_TRACK_POINTS},
    [N_SIDES + SELLER] = {N_("Models’ asks"), CHF_TRACK_POINTS},
    [N_SIDES + BUYER] = {N_("Models’ bids"), CHF_TRACK_POINTS},
    {NULL},
};

/* One period's trades. */
typedef struct {
    double number, trades, sum, squares;
} Period;

/* Reads on to the end of the next period; FALSE if there is none. */
static gboolean next_period(MarketLog *log, double equilibrium_price, Period *period) {
    MarketMove move;
    if (!chf_market_log_next(log, &move)) {
        return FALSE;
    }
    *period = (Period){period->number + 1};
    for (MarketLog ahead = *log; chf_market_log_next(&ahead, &move) && move.action != MARKET_BELL;
         *log = ahead) {
        if (!isnan(move.paid)) {
            period->trades++;
            period->sum += move.paid;
            period->squares += (move.paid - equilibrium_price) * (move.paid - equilibrium_price);
        }
    }
    return TRUE;
}

static gboolean trace_periods(const ChfCondition *condition, const ChfOutcome *outcome,
                              const ChfTracer *tracer) {
    double price = outcome->values[PIT_EQUILIBRIUM_PRICE].number;
    MarketLog log = chf_market_log_open(condition, outcome->moves);
    for (Period period = {0}; next_period(&log, price, &period);) {
        if (period.trades > 0) {
            tracer->add(tracer->data, 0, period.number, period.sum / period.trades - price);
        }
    }
    return !log.damaged;
}

static gboolean trace_alpha(const ChfCondition *condition, const ChfOutcome *outcome,
                            const ChfTracer *tracer) {
    double price = outcome->values[PIT_EQUILIBRIUM_PRICE].number;
    MarketLog log = chf_market_log_open(condition, outcome->moves);
    for (Period period = {0}; next_period(&log, price, &period);) {
        if (period.trades > 0 && price > 0) {
            tracer->add(tracer->data, 0, period.number,
                        100 * sqrt(period.squares / period.trades) / price);
        }
    }
    return !log.damaged;
}

static gboolean trace_trades(const ChfCondition *condition, const ChfOutcome *outcome,
                             const ChfTracer *tracer) {
    MarketLog log = chf_market_log_open(condition, outcome->moves);
    double count = 0;
    for (MarketMove move; chf_market_log_next(&log, &move);) {
        if (!isnan(move.paid)) {
            tracer->add(tracer->data, TRACK_PRICES, ++count, move.paid);
        }
    }
    double price = outcome->values[PIT_EQUILIBRIUM_PRICE].number;
    tracer->add(tracer->data, TRACK_EQUILIBRIUM, 1, price);
    tracer->add(tracer->data, TRACK_EQUILIBRIUM, fmax(2, count), price);
    return !log.damaged;
}

static gboolean trace_curves(const ChfCondition *condition, const ChfOutcome *outcome,
                             const ChfTracer *tracer) {
    const Pit *pit = condition->prepared;
    MarketLog log = chf_market_log_open(condition, outcome->moves);
    if (log.damaged) {
        return FALSE;
    }
    double room[MARKET_MAX_AGENTS];
    Clearing clearing = chf_pit_clear(pit, &log, room);
    for (Side side = 0; side < N_SIDES; side++) {
        for (guint i = 0, n = pit->n_traders[side]; i < n; i++) {
            double value = clearing.curves[side][side == SELLER ? i : n - 1 - i];
            tracer->add(tracer->data, side, i, value);
            tracer->add(tracer->data, side, i + 1, value);
        }
    }
    double place = 0;
    for (MarketMove move; chf_market_log_next(&log, &move);) {
        place = move.action == MARKET_BELL ? 0 : place + !isnan(move.paid);
        tracer->add(tracer->data, TRACK_TRADES, place - 0.5, move.paid);
    }
    tracer->add(tracer->data, TRACK_CLEARING, 0, clearing.price);
    tracer->add(tracer->data, TRACK_CLEARING, MAX(pit->n_traders[SELLER], pit->n_traders[BUYER]),
                clearing.price);
    return !log.damaged;
}

static gboolean trace_quotes(const ChfCondition *condition, const ChfOutcome *outcome,
                             const ChfTracer *tracer) {
    const Pit *pit = condition->prepared;
    MarketLog log = chf_market_log_open(condition, outcome->moves);
    for (MarketMove move; chf_market_log_next(&log, &move);) {
        guint first = pit->group_of[move.agent]->model == NULL ? 0 : N_SIDES;
        tracer->add(tracer->data, first + chf_pit_side_of(pit, move.agent),
                    chf_market_log_value(&log, move.agent), move.price);
    }
    return !log.damaged;
}

/* clang-format off */
#define CHART_CURVES \
    "supply-and-demand", N_("Supply and demand"), CHF_CHART_SKETCH, .x_label = N_("Units"), \
    .y_label = N_("Price"), .trace = trace_curves, .tracks = curve_tracks, \
    .note = N_("Each period’s trades run from the left, in the order in which they were made.")
/* clang-format on */

const ChfChartRecipe chf_pit_charts[] = {
    {"efficiency", N_("Efficiency"), CHF_CHART_BARS, .metric = "efficiency", .share = TRUE,
     .y_label = N_("Share of the possible surplus"), .section = PIT_SECTION_GAINS},
    {CHART_CURVES, .section = PIT_SECTION_GAINS},
    {"prices", N_("Prices by period"), CHF_CHART_COURSE, .x_label = N_("Period"),
     .y_label = N_("Mean price above equilibrium"), .trace = trace_periods,
     .tracks = distance_tracks, .guide = N_("Equilibrium price"),
     .note = N_("Periods with a trade, in runs with an equilibrium price."),
     .section = PIT_SECTION_PRICES},
    {"convergence", N_("Distance from the equilibrium price"), CHF_CHART_COURSE,
     .x_label = N_("Period"), .y_label = N_("Smith’s alpha (%)"), .trace = trace_alpha,
     .tracks = distance_tracks, .section = PIT_SECTION_PRICES},
    {"quote-vs-value", N_("Quotes against values"), CHF_CHART_CLOUD,
     .x_label = N_("Seller’s cost or buyer’s value"), .y_label = N_("Ask or bid"),
     .trace = trace_quotes, .tracks = quote_tracks, .guide = N_("Quote = value"),
     .note = N_("One point per ask, bid or acceptance."), .section = PIT_SECTION_PRICES},
    {"payoff-by-group", N_("Payoff by group"), CHF_CHART_BARS, .metric = "group_efficiency",
     .share = TRUE, .x_label = N_("Group"), .y_label = N_("Payoff over the equilibrium’s"),
     .section = PIT_SECTION_GROUPS},
    {NULL},
};

const ChfChartRecipe chf_pit_run_charts[] = {
    {CHART_CURVES},
    {"trades", N_("Prices, trade by trade"), CHF_CHART_SKETCH, .x_label = N_("Trade"),
     .y_label = N_("Price"), .trace = trace_trades, .tracks = price_tracks},
    {NULL},
};
