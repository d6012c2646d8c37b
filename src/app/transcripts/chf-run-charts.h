/* One of the charts of a single run, with its controls. */
#pragma once

#include "analysis/chf-run-list.h"
#include "app/model/chf-study.h"
#include "charts/chf-run-plots.h"

#include <gtk/gtk.h>

#define CHF_TYPE_RUN_CHARTS (chf_run_charts_get_type())
G_DECLARE_FINAL_TYPE(ChfRunCharts, chf_run_charts, CHF, RUN_CHARTS, GtkBox)

/* Replays the run, unless it is the one that was last shown. `experiment` is the study's or its
 * pilot. */
void chf_run_charts_show(ChfRunCharts *self, const ChfStudy *study, ChfExperiment *experiment,
                         const ChfFoundRun *run, ChfRunChart chart);

/* Both stop any replay; the first keeps the charts if they are there. */
void chf_run_charts_stop_replay(ChfRunCharts *self);
void chf_run_charts_forget(ChfRunCharts *self);

/* A row of buttons that lead to the charts from another page. */
GtkWidget *chf_run_charts_links_new(void);
