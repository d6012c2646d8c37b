/* What an experiment's runs add up to. Quick runs finish first, so each condition counts only its
 * unbroken prefix of replications. Invalid runs are counted, and are in nothing else but the chart
 * of how runs ended. */
#pragma once

#include "analysis/chf-chart-data.h"
#include "analysis/chf-metric-data.h"
#include "analysis/chf-scope.h"
#include "store/chf-experiment.h"

typedef struct {
    gint64 runs, invalid;
    double twin_decisions, twin_outside; /* whatever is wanted */
    ChfSampling sample;
    ChfMetricData **metrics; /* by metric; NULL where it is not wanted, or has no meaning */
    ChfChartData *charts;    /* one for each of the game's charts */
    struct ChfPolicyCurves *training; /* NULL unless a chart of its training is wanted */
} ChfCell;

/* What to gather: a bit for each of the game's charts, and this. */
#define CHF_WANT_SUMMARY (1U << 31)
#define CHF_WANT_ALL G_MAXUINT

/* A row of the summary: one of the estimates that a metric gives. The design owns the text. */
typedef struct {
    guint metric;
    const char *category; /* of its `by`, or NULL */
    const char *value;    /* whose share it is, or NULL */
} ChfMeasure;

typedef struct {
    ChfDesign *design;
    guint wanted;
    gboolean *wanted_metrics;
    guint n_metrics, n_charts;
    GArray *measures;   /* ChfMeasure of the metrics that apply, if the summary is wanted */
    ChfCell *cells;     /* one for each of the design's conditions */
    GPtrArray *leagues; /* a tournament's ChfLeagues, for whoever keeps them up to date; or NULL */
} ChfResults;

ChfResults *chf_results_new(ChfDesign *design, guint wanted);
/* For chf_results_read() of that metric alone. */
ChfResults *chf_results_new_for_metric(ChfDesign *design, guint metric);
void chf_results_free(ChfResults *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfResults, chf_results_free)

/* Has it gather this metric too. Call it before any run is added. */
void chf_results_want_metric(ChfResults *self, guint metric);

/* Returns FALSE, and adds nothing, unless the run is the next replication of the cell `index`. */
gboolean chf_results_add(ChfResults *self, guint index, const ChfOutcome *outcome);

/* Adds the stored runs that are not in yet. */
gboolean chf_results_update(ChfResults *self, ChfProject *project, GError **error);

ChfReading chf_results_read(const ChfResults *self, guint cell, const ChfMeasure *measure);

/* The categories that a text column has in any condition, in order; the design owns them. For
 * column -1, a single NULL. */
GPtrArray *chf_design_categories(const ChfDesign *design, int column);

/* ChfMeasure: the rows of the summary that have a meaning in any condition. */
GArray *chf_design_measures(const ChfDesign *design);

/* "claimed_type.lemon.peach" */
char *chf_measure_key(const ChfMeasure *self, const ChfGame *game);
/* "Price (car type: lemon)" */
char *chf_measure_describe(const ChfMeasure *measure, const ChfGame *game);
