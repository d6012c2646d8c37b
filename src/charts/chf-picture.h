/* A plot as a screen shows it. */
#pragma once

#include "charts/chf-restyle.h"
#include "charts/chf-zoom.h"

/* Returns an image with `scale` pixels to each unit of the canvas, and sets `drawing` to its layout
 * and the zoom's wholes. `hidden` is as in a ChfRestyle. */
cairo_surface_t *chf_picture_paint(ChfPlot *plot, const char *const *hidden, ChfZoom *zoom,
                                   const ChfCanvas *canvas, int scale, ChfDrawing **drawing);
