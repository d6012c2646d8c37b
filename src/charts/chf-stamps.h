/* Paints markers. Cairo takes microseconds over each, so where a screen is to show very many, each
 * shape is drawn once and then copied into the pixels. */
#pragma once

#include "charts/chf-frame.h"

typedef struct {
    guint pattern;
    double radius, opacity;
    double rim; /* the width of an opaque outline, or 0 */
} ChfStamp;

typedef struct ChfStamps ChfStamps;

/* For about `count` markers. Other things may be drawn on `cr` between them, but its clip is
 * ignored. */
ChfStamps *chf_stamps_new(const ChfFrame *frame, guint count, cairo_t *cr);
void chf_stamps_free(ChfStamps *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfStamps, chf_stamps_free)

void chf_stamps_put(ChfStamps *self, ChfStamp stamp, ChfColour colour, ChfPlace place);
