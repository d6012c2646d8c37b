/* A table of shares. A lone series shades its cells; several each have a small bar in every cell.
 * Cells whose row and column have the same name are outlined. */
#pragma once

#include "charts/chf-frame.h"

/* The part of its cell that value `i` has to itself. */
ChfBox chf_cells_box(const ChfFrame *frame, guint index, gsize i);

/* The series whose parts of the cells lie at `x` on the canvas. */
guint chf_cells_series_at(const ChfFrame *frame, double x);

void chf_cells_paint(const ChfFrame *frame, cairo_t *cr);
