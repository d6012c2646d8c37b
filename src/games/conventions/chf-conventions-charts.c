#include "games/conventions/chf-conventions-measures.h"

#include <glib/gi18n.h>

#define CURVE_NOTE N_("Means with 95% intervals; a finished run is carried forward.")

const ChfChartRecipe chf_conventions_charts[] = {
    {"consensus", N_("How consensus forms"), CHF_CHART_CURVE, .y = SERIES_CONSENSUS,
     .x_label = N_("Step"), .y_label = N_("Agents who last picked the top name"), .share = TRUE,
     .note = CURVE_NOTE},
    {"success-rate", N_("Matches"), CHF_CHART_CURVE, .y = SERIES_SUCCESS_RATE,
     .x_label = N_("Step"), .y_label = N_("Meetings that match"), .share = TRUE,
     .note = CURVE_NOTE},
    {"names", N_("Names in use"), CHF_CHART_CURVE, .y = SERIES_NAMES, .x_label = N_("Step"),
     .y_label = N_("Distinct names"), .note = CURVE_NOTE},
    {"entropy", N_("Variety of names"), CHF_CHART_CURVE, .y = SERIES_ENTROPY, .x_label = N_("Step"),
     .y_label = N_("Entropy (bits)"), .note = CURVE_NOTE},
    {NULL},
};
