/* A figure's plots, each laid out in its cell of a grid. Lengths are in points. */
#pragma once

#include "charts/chf-figure.h"

#include <cairo.h>

#define CHF_POINTS_PER_INCH 72
#define CHF_MM_PER_INCH 25.4

typedef struct {
    guint columns, rows;
    double width, height; /* of the whole */
} ChfSheet;

ChfSheet chf_sheet_make(const ChfFigure *figure);

/* Refuses cells that are too small for their text. */
gboolean chf_sheet_check(const ChfSheet *sheet, const ChfFigure *figure, GError **error);

void chf_sheet_paint(const ChfSheet *sheet, const ChfFigure *figure, cairo_t *cr);

/* A copy of one of the figure's plots, with only what is drawn: no hidden series, and no panels
 * that have no room. */
ChfPlot *chf_figure_dup_shown(const ChfFigure *figure, guint index);
