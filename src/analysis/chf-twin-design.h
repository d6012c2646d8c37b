/* A design like the source's, in which twins play. */
#pragma once

#include "analysis/chf-twin-fitting.h"

extern const ChfParam chf_twin_population_param;

/* With a `population` above 0, each condition's groups are scaled to add up to it. Factors that set
 * only what decisions are pooled over stay; the others become one, with a level for each cast. */
ChfDesign *chf_twin_design_new(const ChfFitting *fitting, gint64 population, GError **error);
