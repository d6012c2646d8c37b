/* The rows above the axes that say what dashes and markers mean, where colours mean conditions. */
#pragma once

#include "charts/chf-frame.h"

/* Returns a ChfText for each of the plot's keys, taking their rows from the top of `room`. */
GArray *chf_keys_make(const ChfFrame *frame, ChfBox *room);

void chf_keys_paint(const GArray *labels, const ChfFrame *frame, cairo_t *cr);
