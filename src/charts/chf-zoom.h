/* The part of a plot that the user has zoomed in on. It never leaves the whole. */
#pragma once

#include "charts/chf-frame.h"

typedef struct {
    ChfScale whole;
    ChfBounds shown; /* NAN: the whole */
} ChfZoomAxis;

typedef struct {
    ChfZoomAxis x, y;
} ChfZoom;

/* Takes the wholes from a plot that is not zoomed, were it laid out as `drawing` is. */
void chf_zoom_fit(ChfZoom *self, ChfPlot *plot, const ChfDrawing *drawing);

gboolean chf_zoom_is_whole(const ChfZoom *self);

/* Magnifies around a place in a frame of the latest drawing. From beside an axis, only along it. */
void chf_zoom_by(ChfZoom *self, const ChfFrame *frame, ChfPlace around, double factor);

/* Moves the data so far across the canvas. */
void chf_zoom_pan(ChfZoom *self, const ChfFrame *frame, ChfPlace distance);
