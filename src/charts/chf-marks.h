/* Paints the data: every kind of mark. */
#pragma once

#include "charts/chf-frame.h"

void chf_marks_paint(const ChfFrame *frame, cairo_t *cr);

/* Paints a sample of one series, for the legend. */
void chf_marks_paint_key(const ChfFrame *frame, guint index, const ChfBox *box, cairo_t *cr);
