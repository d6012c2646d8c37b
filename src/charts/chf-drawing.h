/* A plot laid out at one size: the one drawing behind the screen and every file format. */
#pragma once

#include "charts/chf-plot.h"

#include <cairo.h>

typedef struct {
    double width, height; /* in the units of the cairo context */
    double font_size;     /* likewise; lines, marks and gaps scale with it */
    gboolean dark;        /* for a dark background; the drawing paints no background itself */
    gboolean is_live;     /* hidden series stay in the legend, struck out, to be brought back */
} ChfCanvas;

typedef struct {
    guint series, condition;
    guint32 id;       /* of a run behind the mark, or 0 where it has none */
    double x, y;      /* where to put a highlight, on the canvas */
    char *text;       /* the values, in words; the caller frees it */
    ChfMarkRuns runs; /* borrows from the drawing */
} ChfHit;

typedef struct ChfDrawing ChfDrawing;

/* Keeps a reference to `plot`. A drawing may be made on one thread and then used on another. */
ChfDrawing *chf_drawing_new(ChfPlot *plot, const ChfCanvas *canvas);
void chf_drawing_free(ChfDrawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfDrawing, chf_drawing_free)

void chf_drawing_paint(const ChfDrawing *drawing, cairo_t *cr);

/* How many of the plot's panels it has found room for. */
guint chf_drawing_count_panels(const ChfDrawing *drawing);

/* Finds the mark nearest to a place on the canvas; FALSE if none is near. */
gboolean chf_drawing_hit(const ChfDrawing *drawing, double x, double y, ChfHit *hit);

/* The label of the legend's entry or the key at a place; NULL if there is none. */
const char *chf_drawing_entry_at(const ChfDrawing *drawing, double x, double y);

/* The axes, or the panel, nearest to a place; see chf-frame.h. */
const struct ChfFrame *chf_drawing_frame_at(const ChfDrawing *drawing, double x, double y);
