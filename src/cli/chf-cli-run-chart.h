/* What `figure` needs for the charts of a single run. */
#pragma once

#include "charts/chf-run-plots.h"

/* As on the command line: NULL where an option was left out. */
typedef struct {
    char *condition, *replication, *object, *step;
} ChfRunChoice;

void chf_run_choice_clear(ChfRunChoice *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfRunChoice, chf_run_choice_clear)

/* For any other chart. */
gboolean chf_run_choice_check_unused(const ChfRunChoice *self, GError **error);

ChfPlot *chf_run_choice_plot(const ChfRunChoice *self, ChfProject *project,
                             ChfExperiment *experiment, ChfRunChart chart, GError **error);
