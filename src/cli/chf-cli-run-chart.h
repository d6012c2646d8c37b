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

/* The game's own chart of one run with this key; or NULL, also where the experiment has a chart
 * with that key and no run was named. */
const ChfChartRecipe *chf_run_choice_find_sketch(const ChfRunChoice *self, const ChfGame *game,
                                                 const char *key);
ChfPlot *chf_run_choice_sketch(const ChfRunChoice *self, ChfProject *project,
                               const ChfExperiment *experiment, const ChfChartRecipe *recipe,
                               GError **error);
