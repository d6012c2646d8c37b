/* Translucent paint. PostScript has none, and cairo would turn whatever it touches into pixels, so
 * there these use the solid colour that it would have on white paper. */
#pragma once

#include "charts/chf-palette.h"

void chf_opacity_use(cairo_t *cr, ChfColour colour, double opacity);

/* Makes an ARGB image fit to be painted on `cr`. */
void chf_opacity_adapt_image(cairo_t *cr, cairo_surface_t *image);

/* Areas that show through one another. */
GArray *chf_shades_new(void);
void chf_shades_take_path(GArray *shades, cairo_t *cr, ChfColour colour);

/* Paints each into a layer with `opacity`, and then the layer with `layer_opacity`. */
void chf_shades_paint(const GArray *shades, cairo_t *cr, double opacity, double layer_opacity);
