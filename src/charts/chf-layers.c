#include "charts/chf-layers.h"

#include "charts/chf-pen.h"
#include "charts/chf-text.h"

/* In font sizes. */
#define LABEL_FONT 0.9
#define LABEL_MARGIN 0.3
#define WIDEST_LABEL 12.0

#define LABEL_PLACES 64

/* On the canvas. */
typedef struct {
    double top, bottom;
} Span;

static double x_of(const ChfFrame *frame, const ChfSeries *series, gsize i) {
    return chf_scale_map(&frame->x, series->x[i]);
}

static Span span_of(const ChfFrame *frame, const ChfSeries *series, gsize i) {
    return (Span){chf_scale_map(&frame->y, series->low[i] + series->y[i]),
                  chf_scale_map(&frame->y, series->low[i])};
}

/* The last value that is not to the right of `x`, or else the first. */
static gsize value_before(const ChfFrame *frame, const ChfSeries *series, double x) {
    gsize i = 0;
    while (i + 1 < series->n && x_of(frame, series, i + 1) <= x)
        i++;
    return i;
}

static Span span_at(const ChfFrame *frame, const ChfSeries *series, double x) {
    gsize i = value_before(frame, series, x);
    Span span = span_of(frame, series, i);
    if (i + 1 == series->n)
        return span;
    Span next = span_of(frame, series, i + 1);
    double start = x_of(frame, series, i);
    double share = (x - start) / (x_of(frame, series, i + 1) - start);
    return (Span){span.top + share * (next.top - span.top),
                  span.bottom + share * (next.bottom - span.bottom)};
}

/* What the layer covers all the way from `left` to `right`. */
static Span span_across(const ChfFrame *frame, const ChfSeries *series, double left, double right) {
    Span span = span_at(frame, series, right);
    gsize first = value_before(frame, series, left);
    for (gsize i = first; i < series->n && x_of(frame, series, i) < right; i++) {
        Span here = i == first ? span_at(frame, series, left) : span_of(frame, series, i);
        span = (Span){fmax(span.top, here.top), fmin(span.bottom, here.bottom)};
    }
    return span;
}

static void paint_label(const ChfFrame *frame, guint index, cairo_t *cr) {
    const ChfSeries *series = chf_frame_series(frame, index);
    double margin = LABEL_MARGIN * frame->em;
    ChfText text = chf_text_make(series->label, (ChfTextStyle){.size = LABEL_FONT * frame->em});
    double slack = chf_box_width(&frame->area) - text.width - 2 * margin;
    double best = text.height;
    for (int i = 0; i <= LABEL_PLACES && slack > 0 && text.width <= WIDEST_LABEL * frame->em; i++) {
        double left = frame->area.left + slack * i / LABEL_PLACES;
        Span span = span_across(frame, series, left, left + text.width + 2 * margin);
        span = (Span){fmax(span.top, frame->area.top), fmin(span.bottom, frame->area.bottom)};
        if (span.bottom - span.top > best) {
            best = span.bottom - span.top;
            text.x = left + margin;
            text.y = (span.top + span.bottom - text.height) / 2;
        }
    }
    if (best > text.height) {
        chf_palette_use_ink_on(cr, chf_frame_colour(frame, index));
        chf_text_paint(&text, cr);
    }
    chf_text_clear(&text);
}

/* Each reaches down behind those below it, so that no background shows through the seams. */
static void paint_layer(const ChfFrame *frame, guint index, cairo_t *cr) {
    const ChfSeries *series = chf_frame_series(frame, index);
    double base = chf_scale_map_near(&frame->y, 0);
    for (gsize i = 0; i + 1 < series->n; i++) {
        if (series->y[i] == 0 && series->y[i + 1] == 0)
            continue;
        ChfPen pen = chf_pen_make(frame, cr);
        chf_pen_to(&pen, (ChfPlace){x_of(frame, series, i), base});
        chf_pen_to(&pen, (ChfPlace){x_of(frame, series, i), span_of(frame, series, i).top});
        do {
            i++;
            chf_pen_to(&pen, (ChfPlace){x_of(frame, series, i), span_of(frame, series, i).top});
        } while (i + 1 < series->n && series->y[i] + series->y[i + 1] > 0);
        chf_pen_to(&pen, (ChfPlace){x_of(frame, series, i), base});
    }
    if (series->n == 1) {
        Span span = span_of(frame, series, 0);
        ChfBox box = chf_frame_cut(frame, (ChfBox){-INFINITY, span.top, INFINITY, span.bottom});
        cairo_rectangle(cr, box.left, box.top, chf_box_width(&box), fmax(chf_box_height(&box), 0));
    }
    if (series->is_hidden)
        chf_palette_use_ink(cr, CHF_INK_PAPER, frame->dark);
    else
        chf_frame_use_colour(frame, index, 1, cr);
    cairo_fill(cr);
}

static gboolean is_layer(const ChfFrame *frame, guint index) {
    const ChfSeries *series = chf_frame_series(frame, index);
    return series->mark == CHF_MARK_LAYER && series->n > 0;
}

void chf_layers_paint(const ChfFrame *frame, cairo_t *cr) {
    cairo_save(cr);
    chf_frame_clip(frame, 0, cr);
    for (guint index = frame->plot->series->len; index-- > 0;) {
        if (is_layer(frame, index))
            paint_layer(frame, index, cr);
    }
    cairo_restore(cr);
    for (guint index = 0; index < frame->plot->series->len; index++) {
        if (is_layer(frame, index) && !chf_frame_series(frame, index)->is_hidden)
            paint_label(frame, index, cr);
    }
}

gboolean chf_layers_find(const ChfFrame *frame, guint index, ChfPlace *place, gsize *i) {
    const ChfSeries *series = chf_frame_series(frame, index);
    if (!is_layer(frame, index) || series->is_hidden || !chf_box_contains(&frame->area, *place))
        return FALSE;
    Span span = span_at(frame, series, place->x);
    if (place->y < span.top || place->y >= span.bottom)
        return FALSE;
    *i = value_before(frame, series, place->x);
    *i += *i + 1 < series->n &&
          x_of(frame, series, *i + 1) - place->x < place->x - x_of(frame, series, *i);
    span = span_of(frame, series, *i);
    *place = (ChfPlace){CLAMP(x_of(frame, series, *i), frame->area.left, frame->area.right),
                        CLAMP((span.top + span.bottom) / 2, frame->area.top, frame->area.bottom)};
    return TRUE;
}
