/* The colours of a chart, and the look that tells each series from the others. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct {
    double red, green, blue;
} ChfColour;

/* As a pixel of CAIRO_FORMAT_ARGB32. */
static inline guint32 chf_colour_pack(ChfColour colour, double opacity) {
    double alpha = 255 * opacity;
    return (guint32)alpha << 24 | (guint32)(colour.red * alpha) << 16 |
           (guint32)(colour.green * alpha) << 8 | (guint32)(colour.blue * alpha);
}

typedef enum { CHF_INK_TEXT, CHF_INK_QUIET, CHF_INK_GRID, CHF_INK_GROUND, CHF_INK_PAPER } ChfInk;

void chf_palette_use_ink(cairo_t *cr, ChfInk ink, gboolean dark);
/* Black or white, whichever shows better. */
void chf_palette_use_ink_on(cairo_t *cr, ChfColour ground);

/* Whether so many series get ordered shades instead of distinct colours. */
gboolean chf_palette_is_ramp(guint series_count);
ChfColour chf_palette_colour(guint series, guint series_count, gboolean dark);
ChfColour chf_palette_grey(gboolean faint, gboolean dark);

/* Dashes, markers and hatchings repeat after so many series. */
#define CHF_PATTERNS 12

/* Sets the line's width and the series' dashes. */
void chf_palette_use_dashes(cairo_t *cr, guint series, double line_width);

/* Adds the series' marker to the path. All markers cover the area of a disc of `radius`. */
void chf_palette_trace_marker(cairo_t *cr, guint series, double x, double y, double radius);

/* Draws the series' hatching, if it has any, within the path, and clears that. */
void chf_palette_hatch(cairo_t *cr, guint series, double pitch, gboolean dark);
