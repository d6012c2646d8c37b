/* What an experiment's runs add up to. Quick runs finish first, so each condition counts only its
 * unbroken prefix of replications. Invalid runs are counted, and are in nothing else. */
#pragma once

#include "analysis/chf-curve.h"
#include "store/chf-experiment.h"

typedef struct {
    ChfMoments moments;
    gint64 successes;
    gint64 censored;
    GArray *durations; /* ChfDuration, for a median */
} ChfMetricData;

typedef struct {
    GArray *x, *y;        /* double */
    GArray *replications; /* guint32, of a scatter's points */
    ChfCurve curve;
} ChfChartData;

typedef struct {
    gint64 runs, invalid;
    ChfMetricData *metrics; /* one for each of the game's metrics */
    ChfChartData *charts;   /* one for each of the game's charts */
} ChfCell;

/* What to gather: a bit for each of the game's charts, and this. */
#define CHF_WANT_SUMMARY (1U << 31)
#define CHF_WANT_ALL G_MAXUINT

typedef struct {
    ChfDesign *design;
    guint wanted;
    guint n_metrics, n_charts;
    ChfCell *cells; /* one for each of the design's conditions */
} ChfResults;

ChfResults *chf_results_new(ChfDesign *design, guint wanted);
void chf_results_free(ChfResults *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfResults, chf_results_free)

/* Returns FALSE, and adds nothing, unless the run is the next replication of the cell `index`. */
gboolean chf_results_add(ChfResults *self, guint index, const ChfOutcome *outcome);

/* Adds the stored runs that are not in yet. */
gboolean chf_results_update(ChfResults *self, ChfProject *project, GError **error);

ChfEstimate chf_results_estimate(ChfResults *self, guint cell, guint metric);
