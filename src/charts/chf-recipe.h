/* From a game's chart recipe and an experiment's results to a plot, with a series per condition. */
#pragma once

#include "analysis/chf-results.h"
#include "charts/chf-plot.h"

/* The chart's place among the game's, or -1 with an error that lists them. */
int chf_recipe_find(const ChfGame *game, const char *key, GError **error);

/* Likewise, but a chart that has no meaning in the design is refused, with the reason. */
int chf_recipe_find_in(const ChfDesign *design, const char *key, GError **error);

ChfPlot *chf_recipe_plot(const ChfResults *results, guint chart);

/* Which conditions a chart shows, and how it tells them apart. Factors are the very strings of the
 * design, and any field may be NULL. */
typedef struct {
    const gboolean *chosen; /* by condition */
    const GPtrArray *fixed; /* factors of which one level is chosen; labels leave them out */
    const char *colour, *facet;
    const char *experiment; /* the factor that tells experiments apart: no line runs along it */
} ChfArrangement;

#define CHF_MOST_FACETS 36

ChfPlot *chf_recipe_arrange(const ChfResults *results, guint chart, const ChfArrangement *how,
                            GError **error);

/* A measure's estimates along the factor `against`; or, with NULL, for each condition. */
ChfPlot *chf_recipe_arrange_measure(const ChfResults *results, const ChfMeasure *measure,
                                    const char *against, const ChfArrangement *how, GError **error);
