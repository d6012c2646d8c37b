/* Traces lines and outlines that may run any distance beyond the data area. What lies outside is
 * laid along a border around the area, which the caller must clip away. */
#pragma once

#include "charts/chf-frame.h"

typedef struct {
    cairo_t *cr;
    ChfBox border;
    ChfPlace last; /* NAN before the first place */
} ChfPen;

/* Begins a new sub-path. */
ChfPen chf_pen_make(const ChfFrame *frame, cairo_t *cr);

/* A NAN leaves a gap. */
void chf_pen_to(ChfPen *self, ChfPlace place);
