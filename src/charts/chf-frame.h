/* Where a plot's data lies on the canvas: what every part of a drawing shares. */
#pragma once

#include "charts/chf-drawing.h"
#include "charts/chf-palette.h"
#include "charts/chf-scale.h"

typedef struct {
    double left, top, right, bottom;
} ChfBox;

typedef struct {
    double x, y;
} ChfPlace;

/* In font sizes. */
#define CHF_RULE_WIDTH 0.065
#define CHF_MARKER_RADIUS 0.3
#define CHF_HATCH_PITCH 0.5

/* Where more points than this are in view, they are binned. */
#define CHF_MOST_MARKERS 10000

typedef struct ChfFrame {
    const ChfPlot *plot;
    double em; /* the font size, in which all other lengths are given */
    gboolean dark, is_live;
    gboolean has_data;
    gsize points;     /* in all series of CHF_MARK_POINTS */
    guint histograms; /* that have bins */
    guint colours;    /* series that have one of their own */
    gboolean has_cells;
    gboolean has_baseline;  /* its bars or bins rise from 0 */
    gboolean is_dense;      /* its points are binned */
    gboolean marks_colours; /* series share dashes, so markers and hatching go by colour */
    gboolean is_panel;      /* the axes' labels stand outside it */
    gboolean is_scaled;     /* by its own data, or another panel's */
    ChfPlace grid_size;     /* of a panel: the room of all that share its axes */
    ChfScale x, y;
    ChfBox area;
} ChfFrame;

/* Fits the scales to the plot, which must outlive the frame. */
ChfFrame chf_frame_make(const ChfPlot *plot, const ChfCanvas *canvas);
/* Gives panels the same scales and looks, and `whole` those looks for its legend. */
void chf_frame_share(ChfFrame *panels, guint count, ChfFrame *whole);
void chf_frame_place(ChfFrame *frame, ChfBox area);

/* Whether value `i` is there to be drawn, in view or not. */
gboolean chf_frame_has_value(const ChfFrame *frame, const ChfSeries *series, gsize i);
gboolean chf_frame_has_interval(const ChfFrame *frame, const ChfSeries *series, gsize i);
/* Estimates of categories have no line between them. */
gboolean chf_frame_keeps_apart(const ChfFrame *frame, const ChfSeries *series);
/* Whether the series' line goes through it. A bound is on none, and a fit takes the line's place.
 */
gboolean chf_frame_is_joined(const ChfFrame *frame, const ChfSeries *series, gsize i);
gboolean chf_frame_has_series(const ChfFrame *frame, const ChfSeries *series);

/* Where on the canvas a series has an x and y, once it is set apart from the others. */
ChfPlace chf_frame_map(const ChfFrame *frame, guint index, double x, double y);

/* Likewise for its value `i`; a bin is at its middle. */
ChfPlace chf_frame_locate(const ChfFrame *frame, guint index, gsize i);

/* Lists the series' values from `first` on that lie within the bounds, looking at no more than
 * CHF_BATCH. Returns how many. */
#define CHF_BATCH 1024
guint chf_series_gather(const ChfSeries *series, gsize first, ChfBounds x, ChfBounds y,
                        guint32 *found);

static inline ChfBounds chf_scale_bounds(const ChfScale *scale) {
    return (ChfBounds){scale->low, scale->high};
}

/* Clips to the data area and `bleed` around it. */
void chf_frame_clip(const ChfFrame *frame, double bleed, cairo_t *cr);
/* The part of a box in the data area; its width or height is negative if there is none. */
ChfBox chf_frame_cut(const ChfFrame *frame, ChfBox box);

/* The pattern of the series' markers, or of its bars' hatching. */
guint chf_frame_marker(const ChfFrame *frame, guint index);
ChfColour chf_frame_colour(const ChfFrame *frame, guint index);
void chf_frame_use_colour(const ChfFrame *frame, guint index, double opacity, cairo_t *cr);

static inline gboolean chf_frame_shows(const ChfFrame *frame, double x, double y) {
    return chf_scale_contains(&frame->x, x) && chf_scale_contains(&frame->y, y);
}

static inline gboolean chf_frame_is_cropped(const ChfFrame *frame) {
    return frame->plot->x.is_cropped || frame->plot->y.is_cropped;
}

static inline const ChfSeries *chf_frame_series(const ChfFrame *frame, guint index) {
    return g_ptr_array_index(frame->plot->series, index);
}

static inline double chf_box_width(const ChfBox *box) {
    return box->right - box->left;
}

static inline double chf_box_height(const ChfBox *box) {
    return box->bottom - box->top;
}

static inline gboolean chf_box_contains(const ChfBox *box, ChfPlace place) {
    return place.x >= box->left && place.x <= box->right && place.y >= box->top &&
           place.y <= box->bottom;
}

/* How far along a segment its point nearest to `place` lies. */
static inline double chf_place_share_along(ChfPlace place, ChfPlace start, ChfPlace end) {
    ChfPlace along = {end.x - start.x, end.y - start.y};
    double squared = along.x * along.x + along.y * along.y;
    double reached = (place.x - start.x) * along.x + (place.y - start.y) * along.y;
    return squared > 0 ? CLAMP(reached / squared, 0, 1) : 0;
}

static inline ChfPlace chf_place_between(ChfPlace start, ChfPlace end, double share) {
    return (ChfPlace){start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)};
}
