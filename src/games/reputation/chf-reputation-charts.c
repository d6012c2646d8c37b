#include "core/chf-series.h"
#include "games/reputation/chf-reputation-agents.h"
#include "games/reputation/chf-reputation-measures.h"
#include "games/reputation/chf-reputation-private.h"

#include <glib/gi18n.h>

static gboolean trace_column(const ChfOutcome *outcome, int column, guint track,
                             const ChfTracer *tracer) {
    ChfBlob series = outcome->series;
    for (gsize row = 0; row < chf_series_length(series, N_SERIES_COLUMNS); row++) {
        tracer->add(tracer->data, track,
                    chf_series_at(series, N_SERIES_COLUMNS, row, CHF_SERIES_STEP),
                    chf_series_at(series, N_SERIES_COLUMNS, row, column));
    }
    return TRUE;
}

static gboolean trace_honesty(const ChfCondition *condition, const ChfOutcome *outcome,
                              const ChfTracer *tracer) {
    return trace_column(outcome, SERIES_HONESTY, 0, tracer);
}

static gboolean trace_trust(const ChfCondition *condition, const ChfOutcome *outcome,
                            const ChfTracer *tracer) {
    return trace_column(outcome, SERIES_TRUST, 0, tracer);
}

static gboolean trace_both(const ChfCondition *condition, const ChfOutcome *outcome,
                           const ChfTracer *tracer) {
    return trace_column(outcome, SERIES_HONESTY, 0, tracer) &&
           trace_column(outcome, SERIES_TRUST, 1, tracer);
}

static gboolean trace_deals(const ChfCondition *condition, const ChfOutcome *outcome,
                            const ChfTracer *tracer) {
    return trace_column(outcome, SERIES_DEAL_RATE, 0, tracer);
}

static gboolean trace_payoffs(const ChfCondition *condition, const ChfOutcome *outcome,
                              const ChfTracer *tracer) {
    return trace_column(outcome, SERIES_PAYOFF + SELLER, SELLER, tracer) &&
           trace_column(outcome, SERIES_PAYOFF + BUYER, BUYER, tracer);
}

typedef struct {
    const Fair *fair;
    const ChfTracer *tracer;
    guint lies[MOST_PER_SIDE];
    guint seller; /* the place of the one that is followed */
} Tracing;

static gboolean trace_meetings(Tracing *self, const ChfOutcome *outcome,
                               void (*func)(const Meeting *meeting, gpointer data)) {
    return chf_meetings_read(self->fair, outcome->moves,
                             &(MeetingSink){.on_end = func, .data = self});
}

static void add_claim(const Meeting *meeting, gpointer data) {
    const Tracing *self = data;
    if (meeting->end != MEETING_VOID) {
        self->tracer->add(self->tracer->data, 0, meeting->value, meeting->claim);
    }
}

static gboolean trace_claims(const ChfCondition *condition, const ChfOutcome *outcome,
                             const ChfTracer *tracer) {
    return trace_meetings(&(Tracing){condition->prepared, tracer}, outcome, add_claim);
}

static const ChfTrack story_tracks[] = {
    {N_("True value"), CHF_TRACK_LINE},
    {N_("Claim"), CHF_TRACK_POINTS},
    {N_("Estimate"), CHF_TRACK_POINTS},
    {NULL},
};

static void follow_greatest_liar(const Meeting *meeting, gpointer data) {
    Tracing *self = data;
    guint seller = meeting->places[SELLER];
    self->lies[seller] += chf_meeting_is_lie(meeting, self->fair) == 1;
    if (meeting->number == 0 || self->lies[seller] > self->lies[self->seller]) {
        self->seller = seller;
    }
}

static void add_to_story(const Meeting *meeting, gpointer data) {
    const Tracing *self = data;
    const double amounts[] = {meeting->value, meeting->claim, meeting->estimate};
    for (guint i = 0; meeting->places[SELLER] == self->seller && i < G_N_ELEMENTS(amounts); i++) {
        self->tracer->add(self->tracer->data, i, (double)chf_meeting_round(meeting, self->fair),
                          amounts[i]);
    }
}

static gboolean trace_story(const ChfCondition *condition, const ChfOutcome *outcome,
                            const ChfTracer *tracer) {
    Tracing tracing = {condition->prepared, tracer};
    return trace_meetings(&tracing, outcome, follow_greatest_liar) &&
           trace_meetings(&tracing, outcome, add_to_story);
}

static const ChfTrack both_tracks[] = {
    {N_("True claims"), CHF_TRACK_LINE}, {N_("Trust"), CHF_TRACK_LINE}, {NULL}};
static const ChfTrack honesty_track[] = {{N_("True claims"), CHF_TRACK_LINE}, {NULL}};
static const ChfTrack trust_track[] = {{N_("Trust"), CHF_TRACK_LINE}, {NULL}};
static const ChfTrack deal_track[] = {{N_("Deals"), CHF_TRACK_LINE}, {NULL}};
static const ChfTrack claim_track[] = {{N_("Claims"), CHF_TRACK_POINTS}, {NULL}};
static const ChfTrack payoff_tracks[] = {
    [SELLER] = {N_("Sellers"), CHF_TRACK_LINE}, [BUYER] = {N_("Buyers"), CHF_TRACK_LINE}, {NULL}};
static const ChfTheory trust_theories[] = {{N_("Theory, if all trade"), chf_scripts_predict_trust},
                                           {NULL}};

#define ALONG CHF_CHART_COURSE, .x_label = N_("Round")
#define TRUST_NOTE N_("Trust is how far an estimate moves from the prior’s mean to the claim.")

const ChfChartRecipe chf_reputation_charts[] = {
    {"honesty-and-trust", N_("Honesty and trust along the series"), ALONG, .share = TRUE,
     .y_label = N_("Share"), .note = TRUST_NOTE, .trace = trace_both, .tracks = both_tracks,
     .section = SECTION_REPUTATION},
    {"honesty", N_("Honesty along the series"), ALONG, .share = TRUE,
     .y_label = N_("Claims that are true"), .note = N_("All claims, with or without a deal."),
     .trace = trace_honesty, .tracks = honesty_track, .section = SECTION_REPUTATION},
    {"trust", N_("Trust along the series"), ALONG, .share = TRUE, .y_label = N_("Trust"),
     .note = TRUST_NOTE, .theories = trust_theories, .trace = trace_trust, .tracks = trust_track,
     .section = SECTION_REPUTATION},
    {"claims", N_("Claims against the truth"), CHF_CHART_CLOUD, .x_label = N_("True value"),
     .y_label = N_("Claimed value"), .guide = N_("Claim = value"),
     .note = N_("One point per claim."), .trace = trace_claims, .tracks = claim_track,
     .section = SECTION_REPUTATION},

    {"deals", N_("Deals along the series"), ALONG, .share = TRUE, .y_label = N_("Deal rate"),
     .note = N_("All meetings."), .trace = trace_deals, .tracks = deal_track,
     .section = SECTION_TRADE},
    {"payoffs", N_("Payoffs along the series"), ALONG, .y_label = N_("Payoff per meeting"),
     .guide = N_("No gain"), .note = N_("All meetings, with or without a deal."),
     .trace = trace_payoffs, .tracks = payoff_tracks, .section = SECTION_TRADE},

    {"seller-groups", N_("What each group of sellers earns"), CHF_CHART_BARS,
     .x_label = N_("Group"), .y_label = N_("Payoff per meeting"),
     .note = N_("All meetings, with or without a deal."), .metric = "seller_payoff_by_group",
     .section = SECTION_GROUPS},
    {"buyer-groups", N_("What each group of buyers earns"), CHF_CHART_BARS, .x_label = N_("Group"),
     .y_label = N_("Payoff per meeting"), .note = N_("All meetings, with or without a deal."),
     .metric = "buyer_payoff_by_group", .section = SECTION_GROUPS},
    {NULL},
};

const ChfChartRecipe chf_reputation_run_charts[] = {
    {"one-seller", N_("Claims and the truth"), CHF_CHART_SKETCH, .x_label = N_("Round"),
     .y_label = N_("Value"), .note = N_("The seller with the most false claims."),
     .trace = trace_story, .tracks = story_tracks},
    {NULL},
};
