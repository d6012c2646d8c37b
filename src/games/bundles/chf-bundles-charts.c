#include "games/bundles/chf-bundles-private.h"

#include <glib/gi18n.h>

enum { TRACK_SELLER, TRACK_BUYER, TRACK_DEAL, TRACK_FRONTIER, TRACK_NASH, TRACK_NO_DEAL };

static const ChfTrack offer_tracks[] = {
    [TRACK_SELLER] = {N_("Seller’s offers"), CHF_TRACK_PATH},
    [TRACK_BUYER] = {N_("Buyer’s offers"), CHF_TRACK_PATH},
    [TRACK_DEAL] = {N_("Deal"), CHF_TRACK_POINTS},
    [TRACK_FRONTIER] = {N_("Pareto frontier"), CHF_TRACK_REFERENCE},
    [TRACK_NASH] = {N_("Nash point"), CHF_TRACK_REFERENCE},
    [TRACK_NO_DEAL] = {N_("No deal"), CHF_TRACK_REFERENCE},
    {NULL},
};

typedef struct {
    const ChfTracer *tracer;
    const char *seller;
    double least, most; /* of the seller's payoffs, and 0 */
} Sketch;

static void trace_offer(const ChfMove *move, gpointer data) {
    Sketch *sketch = data;
    double x = move->values[VALUE_SELLER_PAYOFF].number;
    if (g_str_equal(move->action, chf_offers_actions[ACTION_OFFER].key)) {
        sketch->tracer->add(sketch->tracer->data,
                            g_str_equal(move->agent, sketch->seller) ? TRACK_SELLER : TRACK_BUYER,
                            x, move->values[VALUE_BUYER_PAYOFF].number);
        sketch->least = fmin(sketch->least, x);
        sketch->most = fmax(sketch->most, x);
    }
}

/* Both are NAN with no deal. */
static void trace_deal(const ChfOutcome *outcome, const ChfTracer *tracer, guint track,
                       double unit) {
    const ChfValue *values = outcome->values;
    double price = values[COLUMN_PRICE].number;
    tracer->add(tracer->data, track, (price - values[COLUMN_SELLER_RESERVE].number) / unit,
                (values[COLUMN_BUYER_RESERVE].number - price) / unit);
}

static gboolean trace_offers(const ChfCondition *condition, const ChfOutcome *outcome,
                             const ChfTracer *tracer) {
    Sketch sketch = {tracer, outcome->values[COLUMN_SELLER_AGENT].text};
    if (!chf_bundles_read_moves(condition, outcome, &(ChfMoveSink){trace_offer, &sketch})) {
        return FALSE;
    }
    trace_deal(outcome, tracer, TRACK_DEAL, 1);

    Valuations valuations;
    chf_valuations_draw(&valuations, condition, outcome->replication);
    double best = chf_valuations_surplus(&valuations, valuations.efficient);
    double at_no_price = chf_valuations_payoff(&valuations, SELLER, valuations.efficient, 0);
    double left = fmax(at_no_price, fmin(sketch.least, best));
    double right = fmax(sketch.most, best);
    tracer->add(tracer->data, TRACK_FRONTIER, left, best - left);
    tracer->add(tracer->data, TRACK_FRONTIER, right, best - right);
    if (best > 0) {
        tracer->add(tracer->data, TRACK_NASH, best / 2, best / 2);
    }
    tracer->add(tracer->data, TRACK_NO_DEAL, 0, 0);
    return TRUE;
}

static const ChfTrack deal_tracks[] = {{N_("Deals"), CHF_TRACK_POINTS}, {NULL}};

static gboolean trace_shares(const ChfCondition *condition, const ChfOutcome *outcome,
                             const ChfTracer *tracer) {
    double best = outcome->values[COLUMN_POSSIBLE_SURPLUS].number;
    trace_deal(outcome, tracer, 0, best > 0 ? best : NAN);
    return TRUE;
}

static double rest_of_surplus(const ChfCondition *condition, double share) {
    return 1 - share;
}

static const ChfTheory frontier[] = {{N_("Pareto frontier"), rest_of_surplus}, {NULL}};

/* clang-format off */
#define OFFERS_CHART \
    {"offers", N_("Offers against the Pareto frontier"), CHF_CHART_SKETCH, \
     .x_label = N_("Seller’s payoff"), .y_label = N_("Buyer’s payoff"), \
     .note = N_("Each offer’s payoffs, were it accepted."), \
     .trace = trace_offers, .tracks = offer_tracks}
/* clang-format on */

const ChfChartRecipe chf_bundles_run_charts[] = {OFFERS_CHART, {NULL}};

const ChfChartRecipe chf_bundles_charts[] = {
    OFFERS_CHART,
    {"deals", N_("Deals against the Pareto frontier"), CHF_CHART_CLOUD,
     .x_label = N_("Seller’s part of best surplus"), .share = TRUE, .x_share = TRUE,
     .y_label = N_("Buyer’s part of best surplus"),
     .note = N_("A point per deal; the Nash point gives each side 50%."), .theories = frontier,
     .trace = trace_shares, .tracks = deal_tracks},
    {"surplus", N_("How the surplus is split"), CHF_CHART_HISTOGRAM, .x = COLUMN_SELLER_SHARE,
     .x_label = N_("Seller’s share of the agreed bundle’s surplus"),
     .y_label = N_("Share of deals"), .share = TRUE, .guide = N_("Even split"), .guide_at = 0.5,
     .note = N_("Deals with a surplus to split.")},
    {"ends", N_("How games ended"), CHF_CHART_ENDS},
    {NULL},
};
