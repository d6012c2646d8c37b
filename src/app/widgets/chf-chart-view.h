/* Shows a plot, which it draws on another thread. Pointing reads values; the user can also zoom,
 * pan and hide series, and then "changed" is emitted. A click on a mark emits "runs-activated" with
 * a const ChfMarkRuns *, which lasts as long as the emission. */
#pragma once

#include "charts/chf-restyle.h"

#include <gtk/gtk.h>

#define CHF_TYPE_CHART_VIEW (chf_chart_view_get_type())
G_DECLARE_FINAL_TYPE(ChfChartView, chf_chart_view, CHF, CHART_VIEW, GtkWidget)

/* `plot` may be NULL. The user's changes are kept if it has the last one's title and axis labels,
 * as a refreshed plot does. */
void chf_chart_view_set_plot(ChfChartView *self, ChfPlot *plot);

/* The plot as it now stands, for the caller to unref; NULL if there is none. */
ChfPlot *chf_chart_view_dup_plot(ChfChartView *self);

/* What the user changed: `x`, `y` and `hidden`, which lasts until the next change. */
ChfRestyle chf_chart_view_get_changes(ChfChartView *self);

/* Takes those three fields, and emits nothing. NULL goes back to the plot as it was given. */
void chf_chart_view_set_changes(ChfChartView *self, const ChfRestyle *changes);

/* For a view that is in nothing that scrolls: the wheel then zooms without Ctrl. */
void chf_chart_view_take_wheel(ChfChartView *self);
