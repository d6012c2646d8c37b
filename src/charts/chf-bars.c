#include "charts/chf-bars.h"

#include "charts/chf-palette.h"
#include "charts/chf-pixels.h"

/* In font sizes. */
#define WIDEST_BAR 5.0
#define GAP 0.12
#define HAIRLINE 0.2
#define STUB 0.14
#define OUTLINE_WIDTH 0.1
#define WHISKER_WIDTH 0.09
#define NARROWEST_HATCHED 0.3
#define WIDEST_CAP 0.7
#define NARROWEST_WITH_WHISKER 0.16

#define MOST_WITHOUT_PINS 100

/* Black bars would swallow their whiskers. */
#define BAR_OPACITY 0.78
#define HOLLOW_OPACITY 0.1

gboolean chf_bars_include(const ChfFrame *frame, const ChfSeries *series) {
    return series->mark == CHF_MARK_BARS ||
           (series->mark == CHF_MARK_HISTOGRAM && frame->plot->spread > 0);
}

gboolean chf_bars_are_pins(const ChfFrame *frame, const ChfSeries *series) {
    double bins = (frame->x.high - frame->x.low) / frame->plot->spread;
    return series->mark == CHF_MARK_HISTOGRAM && frame->plot->spread > 0 && frame->histograms > 1 &&
           bins * frame->histograms > MOST_WITHOUT_PINS;
}

ChfBox chf_bars_box(const ChfFrame *frame, guint index, gsize i) {
    guint abreast = frame->plot->unshifted ? 1 : frame->plot->series->len;
    double width = frame->plot->spread * frame->x.slope / abreast;
    double half = fmin(width, abreast > 1 ? width : WIDEST_BAR * frame->em) / 2;
    ChfPlace end = chf_frame_locate(frame, index, i);
    double base = CLAMP(chf_scale_map_near(&frame->y, 0), frame->area.top, frame->area.bottom);
    end.y = CLAMP(end.y, frame->area.top, frame->area.bottom);
    return chf_frame_cut(
        frame, (ChfBox){end.x - half, fmin(base, end.y), end.x + half, fmax(base, end.y)});
}

static void outline(const ChfFrame *frame, guint index, ChfBox box, cairo_t *cr) {
    double width =
        fmin(OUTLINE_WIDTH * frame->em, fmin(chf_box_width(&box) / 4, chf_box_height(&box) / 2));
    cairo_rectangle(cr, box.left + width / 2, box.top + width / 2, chf_box_width(&box) - width,
                    chf_box_height(&box) - width);
    chf_frame_use_colour(frame, index, HOLLOW_OPACITY, cr);
    cairo_fill_preserve(cr);
    chf_frame_use_colour(frame, index, 1, cr);
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

void chf_bars_fill(const ChfFrame *frame, guint index, ChfBox box, cairo_t *cr) {
    double gap = chf_box_width(&box) > 4 * GAP * frame->em ? GAP * frame->em : 0;
    if (frame->plot->paired && chf_frame_series(frame, index)->colour % 2 == 1) {
        outline(frame, index,
                (ChfBox){box.left + gap / 2, box.top, box.right - gap / 2, box.bottom}, cr);
        return;
    }
    chf_frame_use_colour(frame, index, gap > 0 ? BAR_OPACITY : 1, cr);
    cairo_rectangle(cr, box.left + gap / 2, box.top, chf_box_width(&box) - gap,
                    chf_box_height(&box));
    cairo_fill_preserve(cr);
    /* Bars with their names beneath need no more to tell them apart. */
    if (!frame->plot->unshifted && chf_box_width(&box) >= NARROWEST_HATCHED * frame->em)
        chf_palette_hatch(cr, chf_frame_marker(frame, index), CHF_HATCH_PITCH * frame->em,
                          frame->dark);
    cairo_new_path(cr);
}

void chf_bars_whisker(const ChfFrame *frame, ChfBox box, cairo_t *cr) {
    double room = chf_box_width(&box);
    double width = fmin(WHISKER_WIDTH * frame->em, room / 4);
    double cap = fmin(WIDEST_CAP * frame->em, room / 2);
    double middle = (box.left + box.right) / 2;
    ChfBox shown = chf_frame_cut(frame, box);
    if (room < NARROWEST_WITH_WHISKER * frame->em || shown.top > shown.bottom + width / 8)
        return;
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_set_line_width(cr, width);
    cairo_move_to(cr, middle, shown.top);
    cairo_line_to(cr, middle, shown.bottom);
    for (int end = 0; end < 2; end++) {
        double y = end == 0 ? box.top : box.bottom;
        /* A cap where it is cut off would pass for its end. */
        if (y > shown.top - width / 8 && y < shown.bottom + width / 8) {
            cairo_move_to(cr, middle - cap / 2, y);
            cairo_rel_line_to(cr, cap, 0);
        }
    }
    cairo_stroke(cr);
}

static void paint_bar(const ChfFrame *frame, guint index, gsize i, cairo_t *cr) {
    const ChfSeries *series = chf_frame_series(frame, index);
    ChfBox box = chf_bars_box(frame, index, i);
    if (box.left >= box.right || (series->mark == CHF_MARK_HISTOGRAM && series->y[i] == 0))
        return;
    /* An estimate of 0 must not look like a missing one. */
    gboolean ends_in_view = chf_scale_contains(&frame->y, series->y[i]);
    if (ends_in_view && series->y[i] < 0)
        box.bottom = fmax(box.bottom, box.top + STUB * frame->em);
    else if (ends_in_view)
        box.top = fmin(box.top, box.bottom - STUB * frame->em);
    if (box.top < box.bottom)
        chf_bars_fill(frame, index, box, cr);
    /* A hairline's colour cannot be made out. */
    gboolean is_hairline =
        series->mark == CHF_MARK_HISTOGRAM && chf_box_width(&box) < HAIRLINE * frame->em;
    if (ends_in_view && (is_hairline || chf_bars_are_pins(frame, series))) {
        chf_palette_trace_marker(cr, chf_frame_marker(frame, index), (box.left + box.right) / 2,
                                 box.top, HAIRLINE * frame->em);
        cairo_fill(cr);
    }
    if (chf_frame_has_interval(frame, series, i)) {
        box.top = chf_scale_map_near(&frame->y, series->high[i]);
        box.bottom = chf_scale_map_near(&frame->y, series->low[i]);
        chf_palette_use_ink(cr, CHF_INK_TEXT, frame->dark);
        chf_bars_whisker(frame, box, cr);
    }
}

void chf_bars_paint(const ChfFrame *frame, cairo_t *cr) {
    gboolean any = FALSE;
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize i = 0; chf_bars_include(frame, series) && i < series->n; i++) {
            if (chf_frame_has_value(frame, series, i)) {
                paint_bar(frame, index, i, cr);
                any = TRUE;
            }
        }
    }
    if (any && frame->y.low < 0 && frame->y.high >= 0) {
        chf_palette_use_ink(cr, CHF_INK_QUIET, frame->dark);
        chf_pixels_rule(cr, frame->area.left, chf_scale_map(&frame->y, 0),
                        chf_box_width(&frame->area), 0, CHF_RULE_WIDTH * frame->em);
    }
}
