/* Bands that lie on one another, each named where it has room. */
#pragma once

#include "charts/chf-frame.h"

void chf_layers_paint(const ChfFrame *frame, cairo_t *cr);

/* If `place` is on the layer, gives its nearest value and moves `place` to the middle of that. */
gboolean chf_layers_find(const ChfFrame *frame, guint index, ChfPlace *place, gsize *i);
