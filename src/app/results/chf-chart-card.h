/* A chart in a gallery, over a button that exports it. A click on a mark opens its run. */
#pragma once

#include "app/widgets/chf-chart-view.h"

/* The button activates `action` with `target`. Returns the chart. */
ChfChartView *chf_chart_card_add(GtkFlowBox *gallery, int height, const char *action, guint target);

/* Names the card's button for assistive technology. */
void chf_chart_card_set_title(ChfChartView *chart, const char *title);

/* A button that activates "results.export-table". */
GtkWidget *chf_table_button_new(guint table);
