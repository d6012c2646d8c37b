/* The key to the series, in columns beside or below the axes. */
#pragma once

#include "charts/chf-frame.h"
#include "charts/chf-text.h"

typedef struct {
    double em; /* smaller than the frame's, where that keeps its labels whole */
    ChfText title;
    ChfText remark; /* says so if entries are left out */
    GArray *series; /* guint: the series behind each entry */
    GArray *labels; /* ChfText */
} ChfLegend;

/* Takes the legend's share from the right or the bottom of `room`. */
ChfLegend chf_legend_make(const ChfFrame *frame, ChfBox *room);
void chf_legend_clear(ChfLegend *legend);
void chf_legend_paint(const ChfLegend *legend, const ChfFrame *frame, cairo_t *cr);

/* The whole label of the entry at a place, or NULL. */
const char *chf_legend_find(const ChfLegend *legend, const ChfFrame *frame, ChfPlace place);
