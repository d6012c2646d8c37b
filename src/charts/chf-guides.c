#include "charts/chf-guides.h"

#include "charts/chf-palette.h"
#include "charts/chf-text.h"

/* In font sizes. */
#define LABEL_FONT 0.9
#define LINE_WIDTH 0.1
#define OVERSHOOT 0.45

/* The diagonal is a curve where only one axis is logarithmic. */
#define DIAGONAL_SEGMENTS 64

static const ChfGuide *guide_at(const ChfFrame *frame, guint i) {
    return &g_array_index(frame->plot->guides, ChfGuide, i);
}

/* The x of the line's upper end. */
static double end_of(const ChfGuide *guide, const ChfFrame *frame) {
    return guide->kind == CHF_GUIDE_VERTICAL ? guide->at : fmin(frame->x.high, frame->y.high);
}

static gboolean is_shown(const ChfGuide *guide, const ChfFrame *frame) {
    double end = end_of(guide, frame);
    return frame->has_data && chf_scale_contains(&frame->x, end) &&
           (guide->kind == CHF_GUIDE_VERTICAL || end > frame->y.low);
}

GArray *chf_guides_make_labels(const ChfFrame *frame, ChfBox *room) {
    ChfTextStyle style = {.size = LABEL_FONT * frame->em, .max_width = chf_box_width(room)};
    GArray *labels = chf_text_array_new();
    for (guint i = 0; i < frame->plot->guides->len; i++) {
        const ChfGuide *guide = guide_at(frame, i);
        ChfText label = chf_text_make(is_shown(guide, frame) ? guide->label : NULL, style);
        label.y = room->top;
        room->top += label.height;
        g_array_append_val(labels, label);
    }
    return labels;
}

void chf_guides_place_labels(GArray *labels, const ChfFrame *frame, const ChfBox *room) {
    for (guint i = 0; i < labels->len; i++) {
        ChfText *label = &g_array_index(labels, ChfText, i);
        double x = chf_scale_map(&frame->x, end_of(guide_at(frame, i), frame)) - label->width / 2;
        label->x = fmax(room->left, fmin(x, room->right - label->width));
    }
}

static void trace_diagonal(const ChfFrame *frame, double end, cairo_t *cr) {
    double from = chf_scale_map(&frame->x, fmax(frame->x.low, frame->y.low));
    double to = chf_scale_map(&frame->x, end);
    for (int i = 0; i <= DIAGONAL_SEGMENTS; i++) {
        double x = to + (from - to) * i / DIAGONAL_SEGMENTS;
        double value = fmax(chf_scale_unmap(&frame->x, x), frame->y.low);
        cairo_line_to(cr, x, chf_scale_map(&frame->y, value));
    }
}

void chf_guides_paint(const GArray *labels, const ChfFrame *frame, cairo_t *cr) {
    double dashes[] = {0.5 * frame->em, 0.3 * frame->em};
    cairo_save(cr);
    chf_palette_use_ink(cr, CHF_INK_TEXT, frame->dark);
    cairo_set_line_width(cr, LINE_WIDTH * frame->em);
    cairo_set_dash(cr, dashes, G_N_ELEMENTS(dashes), 0);
    for (guint i = 0; i < labels->len; i++) {
        const ChfGuide *guide = guide_at(frame, i);
        if (!is_shown(guide, frame))
            continue;
        if (guide->kind == CHF_GUIDE_VERTICAL) {
            double x = chf_scale_map(&frame->x, guide->at);
            cairo_move_to(cr, x, frame->area.top - OVERSHOOT * frame->em);
            cairo_line_to(cr, x, frame->area.bottom);
        } else {
            trace_diagonal(frame, end_of(guide, frame), cr);
        }
        cairo_stroke(cr);
    }
    chf_text_array_paint(labels, cr);
    cairo_restore(cr);
}
