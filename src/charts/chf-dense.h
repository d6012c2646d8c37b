/* Paints more points than could be drawn one by one, as an image at the target's resolution.
 *
 * A pixel is the more opaque the more points cover it. It takes the colour of one of them, drawn
 * by lot, as a blend of two series' colours could pass for a third series. */
#pragma once

#include "charts/chf-frame.h"

void chf_dense_paint(const ChfFrame *frame, cairo_t *cr);
