/* Conditions laid along a quantity that they have, such as their number of agents. One factor moves
 * them along it, and the others make the lines. */
#pragma once

#include "core/chf-design.h"

typedef struct {
    /* Of those that change the quantity, the one that gives it most values; or NULL. */
    const char *factor;
    /* Two of its levels have the same value, so it changes something else too, and each condition
     * is a line of its own. */
    gboolean tied;
    double *x;        /* by condition; NAN for one that is not on the chart */
    GPtrArray *lines; /* each a GArray of places in the design, by rising x */
} ChfTrend;

/* For a recipe of CHF_CHART_TREND or CHF_CHART_SCALING. It borrows from the design. */
ChfTrend *chf_trend_new(const ChfDesign *design, const ChfChartRecipe *recipe);
void chf_trend_free(ChfTrend *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfTrend, chf_trend_free)
