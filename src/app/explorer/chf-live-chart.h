/* The chart of a view, which follows new runs and leads to the runs behind its marks. It emits
 * "plotted" whenever it has another plot, or none. */
#pragma once

#include "app/model/chf-shelf.h"
#include "app/widgets/chf-chart-view.h"

#include <adwaita.h>

#define CHF_TYPE_LIVE_CHART (chf_live_chart_get_type())
G_DECLARE_FINAL_TYPE(ChfLiveChart, chf_live_chart, CHF, LIVE_CHART, AdwBin)

ChfLiveChart *chf_live_chart_new(ChfShelf *shelf);

/* The last plot stays until the new one is ready; NULL clears it. */
void chf_live_chart_show(ChfLiveChart *self, ChfView *view);

ChfChartView *chf_live_chart_get_chart(const ChfLiveChart *self);
/* NULL unless it is of the view that was last given. */
ChfPlot *chf_live_chart_get_plot(const ChfLiveChart *self);
/* Whether it says, in place of a chart, why that view cannot be drawn. */
gboolean chf_live_chart_has_failed(const ChfLiveChart *self);
