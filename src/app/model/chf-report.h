/* An experiment's results, made ready to show. It never changes, so threads share it. */
#pragma once

#include "analysis/chf-results.h"
#include "charts/chf-plot.h"
#include "store/chf-tally.h"

typedef struct {
    ChfDesign *design;
    GPtrArray *plots; /* ChfPlot, one for each of the game's charts */
    guint n_metrics;
    ChfEstimate *estimates; /* each condition's metrics in turn */
    ChfTally *tallies;      /* by condition; the runs are those that the estimates rest on */
    gint64 runs;
} ChfReport;

/* Brings `results` up to date first. */
ChfReport *chf_report_new(ChfProject *project, const ChfExperiment *experiment, ChfResults *results,
                          GError **error);
ChfReport *chf_report_ref(ChfReport *self);
void chf_report_unref(ChfReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfReport, chf_report_unref)
