/* The two axes: their labels, ticks and grid. */
#pragma once

#include "charts/chf-category-names.h"

typedef struct {
    GArray *ticks;       /* ChfTick */
    GArray *tick_labels; /* ChfText, one for each of the first ticks */
    ChfCategoryNames names;
    ChfText label;
} ChfRuler;

typedef struct {
    ChfRuler x, y;
} ChfAxes;

/* Fills `room` with the axes and places the frame's data area between them. */
ChfAxes chf_axes_make(ChfFrame *frame, ChfBox room);
ChfText chf_axes_make_label(const ChfAxis *axis, double length, double em);
/* Leaves the ticks without their text, for a panel whose neighbour has it. */
void chf_ruler_mute(ChfRuler *ruler);
void chf_axes_clear(ChfAxes *axes);
void chf_axes_paint(const ChfAxes *axes, const ChfFrame *frame, cairo_t *cr);
