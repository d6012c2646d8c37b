/* Shares that lie end to end, a row for each category. */
#pragma once

#include "charts/chf-frame.h"

ChfBox chf_stacks_box(const ChfFrame *frame, guint index, gsize i);
void chf_stacks_paint(const ChfFrame *frame, cairo_t *cr);
void chf_stacks_fill(const ChfFrame *frame, guint index, ChfBox box, cairo_t *cr);
