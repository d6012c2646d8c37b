#include "charts/chf-estimate-marks.h"

#define MOST_WITH_WHISKERS 30 /* series */

/* In font sizes. */
#define WHISKER_WIDTH 0.09
#define ARROW_LENGTH 1.15

/* In markers' radii. */
#define CAP 0.75

/* An end that lies beyond the axes is cut off there, and has no cap. */
static void trace_whisker(const ChfFrame *frame, ChfPlace from, ChfPlace to, ChfPlace cap,
                          cairo_t *cr) {
    const ChfBox *area = &frame->area;
    ChfPlace ends[] = {from, to};
    ChfPlace shown[2];
    ChfBox cut = chf_frame_cut(frame, (ChfBox){fmin(from.x, to.x), fmin(from.y, to.y),
                                               fmax(from.x, to.x), fmax(from.y, to.y)});
    if (cut.left > cut.right || cut.top > cut.bottom)
        return;
    for (int i = 0; i < 2; i++) {
        shown[i] = (ChfPlace){CLAMP(ends[i].x, area->left, area->right),
                              CLAMP(ends[i].y, area->top, area->bottom)};
        if (shown[i].x == ends[i].x && shown[i].y == ends[i].y) {
            cairo_move_to(cr, ends[i].x - cap.x, ends[i].y - cap.y);
            cairo_rel_line_to(cr, 2 * cap.x, 2 * cap.y);
        }
    }
    cairo_move_to(cr, shown[0].x, shown[0].y);
    cairo_line_to(cr, shown[1].x, shown[1].y);
}

static void paint_whiskers(const ChfFrame *frame, guint index, gsize i, double radius,
                           cairo_t *cr) {
    const ChfSeries *series = chf_frame_series(frame, index);
    if (chf_frame_has_interval(frame, series, i) || chf_series_has_open_interval(series, i))
        trace_whisker(frame, chf_frame_map(frame, index, series->x[i], series->low[i]),
                      chf_frame_map(frame, index, series->x[i],
                                    isnan(series->high[i]) ? INFINITY : series->high[i]),
                      (ChfPlace){CAP * radius, 0}, cr);
    if (chf_series_has_x_interval(series, i))
        trace_whisker(frame, chf_frame_map(frame, index, series->x_low[i], series->y[i]),
                      chf_frame_map(frame, index, series->x_high[i], series->y[i]),
                      (ChfPlace){0, CAP * radius}, cr);
    chf_frame_use_colour(frame, index, 0.8, cr);
    cairo_stroke(cr);
}

static void paint_bound(const ChfFrame *frame, guint index, ChfPlace place, double radius,
                        cairo_t *cr) {
    double tip = fmax(place.y - ARROW_LENGTH * frame->em, frame->area.top - frame->em / 2);
    chf_palette_trace_marker(cr, chf_frame_marker(frame, index), place.x, place.y, radius);
    cairo_move_to(cr, place.x, place.y - radius);
    cairo_line_to(cr, place.x, tip);
    cairo_move_to(cr, place.x - 0.8 * radius, tip + 1.1 * radius);
    cairo_line_to(cr, place.x, tip);
    cairo_line_to(cr, place.x + 0.8 * radius, tip + 1.1 * radius);
    chf_frame_use_colour(frame, index, 1, cr);
    cairo_stroke(cr);
}

void chf_estimate_marks_paint(const ChfFrame *frame, cairo_t *cr) {
    guint count = frame->plot->series->len;
    double radius = (count > MOST_WITH_WHISKERS ? 0.5 : 1) * CHF_MARKER_RADIUS * frame->em;
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_set_line_width(cr, WHISKER_WIDTH * frame->em);
    for (guint index = 0; index < count; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize i = 0; series->mark == CHF_MARK_ESTIMATES && i < series->n; i++) {
            if (count <= MOST_WITH_WHISKERS && chf_frame_has_value(frame, series, i))
                paint_whiskers(frame, index, i, radius, cr);
            if (!chf_frame_shows(frame, series->x[i], series->y[i]))
                continue;
            ChfPlace place = chf_frame_locate(frame, index, i);
            if (chf_series_is_bound(series, i)) {
                paint_bound(frame, index, place, radius, cr);
                continue;
            }
            chf_palette_trace_marker(cr, chf_frame_marker(frame, index), place.x, place.y, radius);
            chf_frame_use_colour(frame, index, 0.85, cr);
            cairo_fill(cr);
        }
    }
}
