#include "charts/chf-marks.h"

#include "charts/chf-bars.h"
#include "charts/chf-bubbles.h"
#include "charts/chf-cells.h"
#include "charts/chf-dense.h"
#include "charts/chf-estimate-marks.h"
#include "charts/chf-layers.h"
#include "charts/chf-opacity.h"
#include "charts/chf-palette.h"
#include "charts/chf-stacks.h"

#define MOST_MARKERS 10000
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

static void line_to(const ChfFrame *frame, double x, double y, cairo_t *cr) {
    cairo_line_to(cr, chf_scale_map_near(&frame->x, x), chf_scale_map_near(&frame->y, y));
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
        cairo_new_sub_path(cr);
        line_to(frame, series->x[bins.first], 0, cr);
        for (gsize i = bins.first; i < bins.end; i++) {
            line_to(frame, series->x[i], series->y[i], cr);
            /* Outlines along the axis would only hide it and each other. */
            if (series->y[i] == 0)
                cairo_new_sub_path(cr);
            line_to(frame, series->x[i + 1], series->y[i], cr);
        }
        line_to(frame, series->x[bins.end], 0, cr);
    }
}

static void trace_band(const ChfFrame *frame, const ChfSeries *series, cairo_t *cr) {
    for (Stretch band = {0}; next_stretch(frame, series, chf_frame_has_interval, &band);) {
        cairo_new_sub_path(cr);
        if (band.end - band.first == 1) {
            double half = CHF_MARKER_RADIUS * frame->em;
            double top = chf_scale_map_near(&frame->y, series->high[band.first]);
            cairo_rectangle(cr, chf_scale_map_near(&frame->x, series->x[band.first]) - half, top,
                            2 * half, chf_scale_map_near(&frame->y, series->low[band.first]) - top);
            continue;
        }
        for (gsize i = band.first; i < band.end; i++)
            line_to(frame, series->x[i], series->high[i], cr);
        for (gsize i = band.end; i-- > band.first;)
            line_to(frame, series->x[i], series->low[i], cr);
    }
}

static void paint_shading(const ChfFrame *frame, cairo_t *cr) {
    g_autoptr(GArray) shades = chf_shades_new();
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        if (!is_shaded(frame, series))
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
        cairo_new_sub_path(cr);
        for (gsize i = line.first; i < line.end; i++) {
            ChfPlace place = chf_frame_locate(frame, index, i);
            cairo_line_to(cr, place.x, place.y);
        }
    }
}

static void trace_fit(const ChfFrame *frame, guint index, cairo_t *cr) {
    const ChfFit *fit = &chf_frame_series(frame, index)->fit;
    cairo_new_sub_path(cr);
    for (int end = 0; fit->text != NULL && end < 2; end++) {
        ChfPlace place = chf_frame_map(frame, index, fit->x[end], fit->y[end]);
        cairo_line_to(cr, place.x, place.y);
    }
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

static void paint_marker(const ChfFrame *frame, guint index, gsize i, double radius, double opacity,
                         cairo_t *cr) {
    const ChfSeries *series = chf_frame_series(frame, index);
    if (!chf_frame_shows(frame, series->x[i], series->y[i]))
        return;
    ChfPlace place = chf_frame_locate(frame, index, i);
    chf_palette_trace_marker(cr, series->pattern, place.x, place.y, radius);
    chf_frame_use_colour(frame, index, opacity, cr);
    if (series->starts_hollow && i == 0) {
        chf_palette_trace_marker(cr, series->pattern, place.x, place.y, 0.55 * radius);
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
            for (gsize i = line.first; (is_lone || series->has_markers) && i < line.end; i++) {
                double size = series->starts_hollow && i == 0 ? 1.35 : is_lone ? 1 : 0.75;
                paint_marker(frame, index, i, size * CHF_MARKER_RADIUS * frame->em, 1, cr);
            }
        }
    }
}

typedef struct {
    guint series;
    gsize i;
} Point;

/* In a shuffled order, always the same, so that no series is on top for being last. */
static void paint_points(const ChfFrame *frame, cairo_t *cr) {
    g_autofree Point *order = g_new0(Point, frame->points);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    gint32 count = 0;
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize i = 0; series->mark == CHF_MARK_POINTS && i < series->n; i++) {
            gint32 place = g_rand_int_range(random, 0, count + 1);
            order[count++] = order[place];
            order[place] = (Point){index, i};
        }
    }

    /* Markers shrink and fade as they get crowded. */
    double spacing = sqrt(chf_box_width(&frame->area) * chf_box_height(&frame->area) / count);
    double size = CLAMP(0.7 * spacing / frame->em, 0.45, 1);
    for (gint32 i = 0; i < count; i++)
        paint_marker(frame, order[i].series, order[i].i, size * CHF_MARKER_RADIUS * frame->em,
                     0.45 + 0.35 * size, cr);
}

void chf_marks_paint(const ChfFrame *frame, cairo_t *cr) {
    /* A line along the edge, such as one at 100%, keeps its whole width. */
    const ChfBox *area = &frame->area;
    double bleed = line_width(frame) / 2;
    cairo_save(cr);
    cairo_rectangle(cr, area->left - bleed, area->top - bleed, chf_box_width(area) + 2 * bleed,
                    chf_box_height(area) + 2 * bleed);
    cairo_clip(cr);
    paint_shading(frame, cr);
    paint_outlines(frame, cr);
    cairo_restore(cr);

    chf_layers_paint(frame, cr);
    chf_stacks_paint(frame, cr);
    paint_line_markers(frame, cr);
    chf_estimate_marks_paint(frame, cr);
    chf_bars_paint(frame, cr);
    chf_bubbles_paint(frame, cr);
    if (frame->has_cells && frame->has_data)
        chf_cells_paint(frame, cr);
    if (frame->points > MOST_MARKERS)
        chf_dense_paint(frame, cr);
    else if (frame->points > 0)
        paint_points(frame, cr);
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
        series->fit.text != NULL || series->has_markers ||
        (series->mark == CHF_MARK_ESTIMATES && series->n != 1 && frame->plot->y.categories == NULL);
    if (series->mark == CHF_MARK_LAYER || series->mark == CHF_MARK_STACK) {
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
        /* Bubbles and dense points are all round, as the first series' marker is. */
        gboolean round = frame->points > MOST_MARKERS || frame->plot->layout != NULL ||
                         series->mark == CHF_MARK_BUBBLES;
        chf_palette_trace_marker(cr, round ? 0 : series->pattern,
                                 has_line ? (box->left + box->right) / 2 : box->right - 2 * radius,
                                 middle, radius);
        cairo_fill(cr);
    }
    cairo_restore(cr);
}
