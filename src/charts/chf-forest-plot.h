/* The effects of one measure, each on a line of its own with its interval. */
#pragma once

#include "analysis/chf-comparisons.h"
#include "charts/chf-plot.h"

#define CHF_FOREST_MOST_ROWS 60

/* Of `count` rows, at least one, from `first` on. */
ChfPlot *chf_forest_plot(const ChfComparisons *comparisons, guint first, guint count);
