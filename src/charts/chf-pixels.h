/* How a cairo context's units relate to the real pixels of its target. */
#pragma once

#include <cairo.h>

/* For PDF and SVG, whose unit is the point, the pixels are those of a 300 dpi print. */
double chf_pixels_per_unit(cairo_t *cr);

/* Moves a place to the nearest corner of a pixel; leaves it alone in PDF and SVG. */
void chf_pixels_snap(cairo_t *cr, double *x, double *y);

/* Paints a level or upright line from its top left end, on whole pixels so that it is sharp. */
void chf_pixels_rule(cairo_t *cr, double x, double y, double width, double height,
                     double thickness);
