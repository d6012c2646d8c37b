/* Reference lines. Their labels stand above the data area, where they neither hide marks nor are
 * hidden by them. */
#pragma once

#include "charts/chf-frame.h"

/* Returns a ChfText for each guide. */
GArray *chf_guides_make_labels(const ChfFrame *frame, const ChfBox *room);

/* Moves each label over its line, once the frame is placed, in rows upwards from `bottom`. Returns
 * that; or, if they do not then fit in `room`, a lower one at which they would. */
double chf_guides_place_labels(GArray *labels, const ChfFrame *frame, const ChfBox *room,
                               double bottom);

/* The sides of a border, which the marks are to cover. */
void chf_guides_paint_beneath(const ChfFrame *frame, cairo_t *cr);
void chf_guides_paint(const GArray *labels, const ChfFrame *frame, cairo_t *cr);
