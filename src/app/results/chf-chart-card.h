/* A chart in a gallery, over buttons that explore and export it as it stands. A click on a mark
 * opens the runs behind it. It must lie within a ChfPage. */
#pragma once

#include "app/widgets/chf-chart-view.h"

#define CHF_TYPE_CHART_CARD (chf_chart_card_get_type())
G_DECLARE_FINAL_TYPE(ChfChartCard, chf_chart_card, CHF, CHART_CARD, GtkBox)

GtkFlowBox *chf_cards_new(void);
void chf_cards_add(GtkFlowBox *cards, GtkWidget *card);
void chf_cards_empty(GtkFlowBox *cards);

/* A chart under a label, which at first says that the runs are being read. */
GtkWidget *chf_chart_frame_new(ChfChartView *chart, GtkWidget **status);

/* It is hidden until it is given something to show. */
ChfChartCard *chf_chart_card_add(GtkFlowBox *cards);

/* Shows the plot of the page's experiment that `view` describes, as docs/views.md has it but for
 * the experiment. Until there is a `plot` it says that the runs are being read. */
void chf_chart_card_show(ChfChartCard *self, ChfPlot *plot, JsonObject *view, int height);
void chf_chart_card_hide(ChfChartCard *self);

/* A button that activates "results.export-table". */
GtkWidget *chf_table_button_new(guint table);
