#include "games/naming/chf-naming-measures.h"

#include <glib/gi18n.h>

#define CURVE_NOTE N_("Means with 95% intervals; a finished run is carried forward.")

const ChfChartRecipe chf_naming_charts[] = {
    {"consensus", N_("How consensus forms"), CHF_CHART_CURVE, .y = SERIES_CONSENSUS,
     .x_label = N_("Step"), .y_label = N_("Agents who prefer the top name"), .share = TRUE,
     .note = CURVE_NOTE},
    {"names", N_("Names in use"), CHF_CHART_CURVE, .y = SERIES_NAMES, .x_label = N_("Step"),
     .y_label = N_("Distinct names"), .note = CURVE_NOTE},
    {NULL},
};
