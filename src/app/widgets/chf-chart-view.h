/* Shows a plot, which it draws on another thread. Hovering reads values, and a click on a point
 * emits "point-activated" with the series and the point's id. */
#pragma once

#include "charts/chf-plot.h"

#include <gtk/gtk.h>

#define CHF_TYPE_CHART_VIEW (chf_chart_view_get_type())
G_DECLARE_FINAL_TYPE(ChfChartView, chf_chart_view, CHF, CHART_VIEW, GtkWidget)

/* `plot` may be NULL. */
void chf_chart_view_set_plot(ChfChartView *self, ChfPlot *plot);
