#include "charts/chf-marks.h"

#include "charts/chf-bars.h"
#include "charts/chf-bubbles.h"
#include "charts/chf-cells.h"
#include "charts/chf-estimate-marks.h"
#include "charts/chf-layers.h"
#include "charts/chf-opacity.h"
#include "charts/chf-palette.h"
#include "charts/chf-pen.h"
#include "charts/chf-point-marks.h"
#include "charts/chf-stacks.h"

#define SPARSE_MARKERS 5 /* on a line that has none of its own */
#define MOST_FILLED_HISTOGRAMS 4

/* Shading is painted into a layer and the layer is then faded, so that however many bands overlap,
 * they never get darker than the layer. */
#define SHADE_OPACITY 0.55
#define LAYER_OPACITY 0.3

typedef gboolean (*ValueTest)(const ChfFrame *frame, const ChfSeries *series, gsize i);

/* Values `first` up to but not including `end`. */
typedef struct {
    gsize first, end;
} Stretch;

/* Moves on to the next unbroken stretch of values that pass `test`. */
static gboolean next_stretch(const ChfFrame *frame, const ChfSeries *series, ValueTest test,
                             Stretch *stretch) {
    gsize i = stretch->end;
    while (i < series->n && !test(frame, series, i))
        i++;
    stretch->first = i;
    while (i < series->n && test(frame, series, i))
        i++;
    stretch->end = i;
    return stretch->first < stretch->end;
}

static void line_to(const ChfFrame *frame, double x, double y, ChfPen *pen) {
    chf_pen_to(pen, (ChfPlace){chf_scale_map_near(&frame->x, x), chf_scale_map_near(&frame->y, y)});
}

static double line_width(const ChfFrame *frame) {
    guint count = frame->plot->series->len;
    return frame->em * (count <= 7 ? 0.16 : count <= 30 ? 0.12 : 0.08);
}

static void use_pen(const ChfFrame *frame, guint index, cairo_t *cr) {
    chf_frame_use_colour(frame, index, 1, cr);
    chf_palette_use_dashes(cr, chf_frame_series(frame, index)->pattern, line_width(frame));
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
}

static gboolean is_shaded(const ChfFrame *frame, const ChfSeries *series) {
    if (series->mark == CHF_MARK_HISTOGRAM)
        return frame->histograms <= MOST_FILLED_HISTOGRAMS && !chf_bars_include(frame, series);
    return series->mark == CHF_MARK_LINE && series->low != NULL && series->high != NULL;
}

static void trace_steps(const ChfFrame *frame, const ChfSeries *series, cairo_t *cr) {
    for (Stretch bins = {0}; next_stretch(frame, series, chf_frame_has_value, &bins);) {
        ChfPen pen = chf_pen_make(frame, cr);
        line_to(frame, series->x[bins.first], 0, &pen);
        for (gsize i = bins.first; i < bins.end; i++) {
            line_to(frame, series->x[i], series->y[i], &pen);
            /* Outlines along the axis would only hide it and each other. */
            if (series->y[i] == 0)
                pen = chf_pen_make(frame, cr);
            line_to(frame, series->x[i + 1], series->y[i], &pen);
        }
        line_to(frame, series->x[bins.end], 0, &pen);
    }
}

static void trace_lone_interval(const ChfFrame *frame, const ChfSeries *series, gsize i,
                                cairo_t *cr) {
    double half = CHF_MARKER_RADIUS * frame->em;
    double x = chf_scale_map_near(&frame->x, series->x[i]);
    ChfBox box =
        chf_frame_cut(frame, (ChfBox){x - half, chf_scale_map_near(&frame->y, series->high[i]),
                                      x + half, chf_scale_map_near(&frame->y, series->low[i])});
    if (box.left < box.right && box.top < box.bottom)
        cairo_rectangle(cr, box.left, box.top, chf_box_width(&box), chf_box_height(&box));
}

static void trace_band(const ChfFrame *frame, const ChfSeries *series, cairo_t *cr) {
    for (Stretch band = {0}; next_stretch(frame, series, chf_frame_has_interval, &band);) {
        if (band.end - band.first == 1) {
            trace_lone_interval(frame, series, band.first, cr);
            continue;
        }
        ChfPen pen = chf_pen_make(frame, cr);
        for (gsize i = band.first; i < band.end; i++)
            line_to(frame, series->x[i], series->high[i], &pen);
        for (gsize i = band.end; i-- > band.first;)
            line_to(frame, series->x[i], series->low[i], &pen);
    }
}

static void paint_shading(const ChfFrame *frame, cairo_t *cr) {
    g_autoptr(GArray) shades = chf_shades_new();
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        if (series->n == 0 || !is_shaded(frame, series))
            continue;
        if (series->mark == CHF_MARK_HISTOGRAM)
            trace_steps(frame, series, cr);
        else
            trace_band(frame, series, cr);
        chf_shades_take_path(shades, cr, chf_frame_colour(frame, index));
    }
    chf_shades_paint(shades, cr, SHADE_OPACITY, LAYER_OPACITY);
}

static void trace_line(const ChfFrame *frame, guint index, cairo_t *cr) {
    const ChfSeries *series = chf_frame_series(frame, index);
    for (Stretch line = {0}; next_stretch(frame, series, chf_frame_is_joined, &line);) {
        ChfPen pen = chf_pen_make(frame, cr);
        for (gsize i = line.first; i < line.end; i++)
            chf_pen_to(&pen, chf_frame_locate(frame, index, i));
    }
}

static void trace_fit(const ChfFrame *frame, guint index, cairo_t *cr) {
    const ChfFit *fit = &chf_frame_series(frame, index)->fit;
    ChfPen pen = chf_pen_make(frame, cr);
    for (int end = 0; fit->text != NULL && end < 2; end++)
        chf_pen_to(&pen, chf_frame_map(frame, index, fit->x[end], fit->y[end]));
}

static void paint_outlines(const ChfFrame *frame, cairo_t *cr) {
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        if (series->mark == CHF_MARK_HISTOGRAM && !chf_bars_include(frame, series))
            trace_steps(frame, series, cr);
        else if (series->mark == CHF_MARK_LINE || series->mark == CHF_MARK_ESTIMATES)
            trace_line(frame, index, cr);
        trace_fit(frame, index, cr);
        use_pen(frame, index, cr);
        cairo_stroke(cr);
    }
}

static void paint_marker(const ChfFrame *frame, guint index, gsize i, double size, cairo_t *cr) {
    const ChfSeries *series = chf_frame_series(frame, index);
    if (!chf_frame_shows(frame, series->x[i], series->y[i]))
        return;
    ChfPlace place = chf_frame_locate(frame, index, i);
    guint marker = chf_frame_marker(frame, index);
    double radius = size * CHF_MARKER_RADIUS * frame->em;
    if (place.x > frame->area.right + radius)
        return;
    chf_palette_trace_marker(cr, marker, place.x, place.y, radius);
    chf_frame_use_colour(frame, index, 1, cr);
    if (series->starts_hollow && i == 0) {
        chf_palette_trace_marker(cr, marker, place.x, place.y, 0.55 * radius);
        cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    }
    cairo_fill(cr);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
}

/* A value between two gaps has no line to show it. */
static void paint_line_markers(const ChfFrame *frame, cairo_t *cr) {
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        if (series->mark != CHF_MARK_LINE)
            continue;
        for (Stretch line = {0}; next_stretch(frame, series, chf_frame_has_value, &line);) {
            gboolean is_lone = line.end - line.first == 1;
            for (gsize i = line.first; (is_lone || series->has_markers) && i < line.end; i++)
                paint_marker(frame, index, i,
                             series->starts_hollow && i == 0 ? 1.35
                             : is_lone                       ? 1
                                                             : 0.75,
                             cr);
        }
    }
}

static gboolean has_sparse_markers(const ChfFrame *frame, const ChfSeries *series) {
    return frame->marks_colours && !series->has_markers && !chf_bars_include(frame, series) &&
           (series->mark == CHF_MARK_LINE || series->mark == CHF_MARK_HISTOGRAM);
}

/* Each colour has its own places, so that lines which coincide still show theirs. */
static void paint_sparse_markers(const ChfFrame *frame, guint index, cairo_t *cr) {
    const ChfSeries *series = chf_frame_series(frame, index);
    double pitch = chf_box_width(&frame->area) / SPARSE_MARKERS;
    double next = frame->area.left + pitch * series->colour / MAX(frame->colours, 1);
    for (gsize i = 0; i < series->n; i++) {
        double x = chf_frame_locate(frame, index, i).x;
        if (x >= next && chf_frame_has_value(frame, series, i) &&
            (series->mark == CHF_MARK_LINE || series->y[i] > 0)) {
            paint_marker(frame, index, i, 0.85, cr);
            next += pitch * (1 + floor((x - next) / pitch));
        }
    }
}

void chf_marks_paint(const ChfFrame *frame, cairo_t *cr) {
    /* A line along the edge, such as one at 100%, keeps its whole width. */
    cairo_save(cr);
    chf_frame_clip(frame, line_width(frame) / 2, cr);
    paint_shading(frame, cr);
    paint_outlines(frame, cr);
    cairo_restore(cr);

    chf_layers_paint(frame, cr);
    chf_stacks_paint(frame, cr);
    paint_line_markers(frame, cr);
    for (guint index = 0; index < frame->plot->series->len; index++) {
        if (has_sparse_markers(frame, chf_frame_series(frame, index)))
            paint_sparse_markers(frame, index, cr);
    }
    chf_estimate_marks_paint(frame, cr);
    chf_bars_paint(frame, cr);
    chf_bubbles_paint(frame, cr);
    if (frame->has_cells && frame->has_data)
        chf_cells_paint(frame, cr);
    chf_point_marks_paint(frame, cr);
}

void chf_marks_paint_key(const ChfFrame *frame, guint index, const ChfBox *box, cairo_t *cr) {
    const ChfSeries *series = chf_frame_series(frame, index);
    double middle = (box->top + box->bottom) / 2;
    cairo_save(cr);
    if (is_shaded(frame, series)) {
        chf_frame_use_colour(frame, index, SHADE_OPACITY * LAYER_OPACITY, cr);
        cairo_rectangle(cr, box->left, box->top, chf_box_width(box), chf_box_height(box));
        cairo_fill(cr);
    }
    use_pen(frame, index, cr);
    double radius = CHF_MARKER_RADIUS * frame->em;
    gboolean has_line =
        series->fit.text != NULL || series->has_markers || has_sparse_markers(frame, series) ||
        (series->mark == CHF_MARK_ESTIMATES && series->n != 1 &&
         frame->plot->y.categories == NULL && !chf_frame_keeps_apart(frame, series));
    if (chf_bars_are_pins(frame, series)) {
        chf_palette_trace_marker(cr, chf_frame_marker(frame, index), box->right - 2 * radius,
                                 middle, radius);
        cairo_fill(cr);
    } else if (series->mark == CHF_MARK_STACK) {
        chf_stacks_fill(frame, index,
                        (ChfBox){box->right - frame->em, box->top, box->right, box->bottom}, cr);
    } else if (series->mark == CHF_MARK_LAYER) {
        cairo_rectangle(cr, box->right - frame->em, box->top, frame->em, chf_box_height(box));
        cairo_fill(cr);
    } else if (series->mark == CHF_MARK_CELLS || chf_bars_include(frame, series)) {
        chf_bars_fill(frame, index,
                      (ChfBox){box->right - frame->em, box->top, box->right, box->bottom}, cr);
    } else if (has_line || series->mark == CHF_MARK_LINE || series->mark == CHF_MARK_HISTOGRAM) {
        cairo_move_to(cr, box->left, middle);
        cairo_line_to(cr, box->right, middle);
        cairo_stroke(cr);
    }
    if (has_line || series->mark == CHF_MARK_ESTIMATES || series->mark == CHF_MARK_POINTS ||
        series->mark == CHF_MARK_BUBBLES) {
        /* Binned points are all round, as the first series' marker is. */
        chf_palette_trace_marker(cr, frame->is_dense ? 0 : chf_frame_marker(frame, index),
                                 has_line ? (box->left + box->right) / 2 : box->right - 2 * radius,
                                 middle, radius);
        cairo_fill(cr);
    }
    cairo_restore(cr);
}
