/* A pair of axes and all that is drawn on them. A drawing has one, or one for each panel. */
#pragma once

#include "charts/chf-frame.h"

typedef struct ChfPane ChfPane;

/* Lays the frame's plot out within `room`. `heading` may be NULL. */
ChfPane *chf_pane_new(const ChfFrame *frame, const char *heading, ChfBox room);
void chf_pane_free(ChfPane *self);

void chf_pane_paint(const ChfPane *self, cairo_t *cr);
gboolean chf_pane_hit(const ChfPane *self, double x, double y, ChfHit *hit);
