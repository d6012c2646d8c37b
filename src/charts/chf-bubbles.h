/* Discs whose areas are shares of their series. Those at one place become the slices of a pie, so
 * that no series hides another and none is moved. */
#pragma once

#include "charts/chf-frame.h"

typedef struct {
    guint series;
    gsize i;
    ChfPlace centre;
    double radius;
    double from, to; /* in turns, clockwise from the top */
} ChfSlice;

/* Returns ChfSlices, those of the largest pies first. */
GArray *chf_bubbles_lay_out(const ChfFrame *frame);

gboolean chf_slice_faces(const ChfSlice *slice, ChfPlace place);
ChfPlace chf_slice_middle(const ChfSlice *slice);

void chf_bubbles_paint(const ChfFrame *frame, cairo_t *cr);
