/* Bars that stand side by side, one for each series, and the whiskers of intervals. */
#pragma once

#include "charts/chf-frame.h"

/* Whether the series is drawn as bars: a histogram is, if its plot sets series apart. */
gboolean chf_bars_include(const ChfFrame *frame, const ChfSeries *series);

/* Whether its bars are so many that each needs a marker for a head. */
gboolean chf_bars_are_pins(const ChfFrame *frame, const ChfSeries *series);

/* The column that bar `i` has to itself, from the baseline to its value, as far as it is in
 * view. */
ChfBox chf_bars_box(const ChfFrame *frame, guint index, gsize i);

/* Fills a bar in its series' colour, leaving a gap to its neighbours if there is room. */
void chf_bars_fill(const ChfFrame *frame, guint index, ChfBox box, cairo_t *cr);

/* Strokes an interval that spans `box`, in the current colour. */
void chf_bars_whisker(const ChfFrame *frame, ChfBox box, cairo_t *cr);

void chf_bars_paint(const ChfFrame *frame, cairo_t *cr);
