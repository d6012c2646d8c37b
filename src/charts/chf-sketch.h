/* The chart of one run's tracks. */
#pragma once

#include "charts/chf-plot.h"
#include "store/chf-experiment.h"

/* The game's chart of one run that has this key, or NULL. */
const ChfChartRecipe *chf_sketch_find(const ChfGame *game, const char *key);

/* Reads the run and draws it. One that is unfinished, invalid or damaged is refused, as is a chart
 * that has no meaning in the condition. */
ChfPlot *chf_sketch_load(ChfProject *project, const ChfExperiment *experiment,
                         const ChfChartRecipe *recipe, const ChfCondition *condition,
                         gint64 replication, GError **error);
