/* A pair of axes and all that is drawn on them. A drawing has one, or one for each panel. */
#pragma once

#include "charts/chf-axes.h"

typedef struct {
    ChfFrame frame;
    ChfAxes axes;
    ChfText no_data;
    GArray *guide_labels, *names;
} ChfPane;

/* Lays the frame's plot out within `room`. */
ChfPane *chf_pane_new(const ChfFrame *frame, ChfBox room);

/* Likewise, but the guides' labels stand above `room`, as far as they fit in `depth`. */
ChfPane *chf_pane_new_panel(const ChfFrame *frame, ChfBox room, double depth);
void chf_pane_free(ChfPane *self);

void chf_pane_paint(const ChfPane *self, cairo_t *cr);
