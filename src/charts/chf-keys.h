/* The rows above the axes that say what dashes and markers mean, where colours mean conditions. */
#pragma once

#include "charts/chf-frame.h"

/* Returns a ChfText for each of the plot's keys, taking their rows from the top of `room`. */
GArray *chf_keys_make(const ChfFrame *frame, ChfBox *room);

void chf_keys_paint(const GArray *labels, const ChfFrame *frame, cairo_t *cr);

/* The whole label of the key at a place, if it can be hidden; or NULL. */
const char *chf_keys_label_at(const GArray *labels, const ChfFrame *frame, ChfPlace place);
