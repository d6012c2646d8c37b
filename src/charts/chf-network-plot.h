/* A network as a plot: no axes, and a series of points for each category of agents. */
#pragma once

#include "charts/chf-frame.h"
#include "charts/chf-layout.h"

typedef struct {
    const char *label;
    ChfTone tone;
} ChfNodeCategory;

/* `category_of` gives each agent's place in `categories`. Those in grey come last. One that has no
 * agents keeps its colour and its entry, so that a run's frames look alike. The caller may set the
 * title, the note and the legend's title. */
ChfPlot *chf_network_plot(ChfLayout *layout, const ChfNodeCategory *categories, guint n_categories,
                          const guint32 *category_of);

/* Coloured by the layout's groups, or by its communities if there is only one group. */
ChfPlot *chf_network_plot_groups(ChfLayout *layout);

/* For the drawing of a plot that has a `layout`. */
void chf_network_plot_place(ChfFrame *frame, ChfBox room);
void chf_network_plot_paint(const ChfFrame *frame, cairo_t *cr);
char *chf_network_plot_read(const ChfFrame *frame, const ChfSeries *series, gsize i);
