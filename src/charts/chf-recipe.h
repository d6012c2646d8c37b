/* From a game's chart recipe and an experiment's results to a plot, with a series per condition. */
#pragma once

#include "analysis/chf-results.h"
#include "charts/chf-plot.h"

/* The chart's place among the game's, or -1 with an error that lists them. */
int chf_recipe_find(const ChfGame *game, const char *key, GError **error);

/* Likewise, but a chart that has no meaning in the design is refused, with the reason. */
int chf_recipe_find_in(const ChfDesign *design, const char *key, GError **error);

ChfPlot *chf_recipe_plot(const ChfResults *results, guint chart);
