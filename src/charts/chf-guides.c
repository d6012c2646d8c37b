#include "charts/chf-guides.h"

#include "charts/chf-opacity.h"
#include "charts/chf-palette.h"
#include "charts/chf-pen.h"
#include "charts/chf-text.h"

/* In font sizes. */
#define LABEL_FONT 0.9
#define LINE_WIDTH 0.1
#define LABEL_GAP 0.8
#define OVERSHOOT 0.45

#define SIDE_WIDTH 0.45 /* of the axes' */
#define SIDE_OPACITY 0.1

/* The diagonal is a curve where only one axis is logarithmic. */
#define DIAGONAL_SEGMENTS 64

static const ChfGuide *guide_at(const ChfFrame *frame, guint i) {
    return &g_array_index(frame->plot->guides, ChfGuide, i);
}

/* The x of the line's upper end. */
static double end_of(const ChfGuide *guide, const ChfFrame *frame) {
    if (guide->kind == CHF_GUIDE_VERTICAL)
        return guide->at;
    return fmin(frame->x.high, guide->kind == CHF_GUIDE_BORDER
                                   ? (frame->y.high - guide->at) / guide->slope
                                   : frame->y.high);
}

static gboolean is_shown(const ChfGuide *guide, const ChfFrame *frame) {
    double end = end_of(guide, frame);
    return frame->has_data && chf_scale_contains(&frame->x, end) &&
           (guide->kind != CHF_GUIDE_DIAGONAL || end > frame->y.low);
}

GArray *chf_guides_make_labels(const ChfFrame *frame, const ChfBox *room) {
    ChfTextStyle style = {.size = LABEL_FONT * frame->em, .max_width = chf_box_width(room)};
    GArray *labels = chf_text_array_new();
    for (guint i = 0; i < frame->plot->guides->len; i++) {
        const ChfGuide *guide = guide_at(frame, i);
        ChfText label = chf_text_make(is_shown(guide, frame) ? guide->label : NULL, style);
        /* Its row stays, or the axes would jump as it is panned out of view. */
        if (frame->is_live && frame->has_data && guide->label != NULL && label.string == NULL)
            label.height = CHF_LINE_HEIGHT * style.size;
        g_array_append_val(labels, label);
    }
    return labels;
}

static gboolean meets_earlier(const GArray *labels, guint index, double gap) {
    const ChfText *label = &g_array_index(labels, ChfText, index);
    gboolean meets = FALSE;
    for (guint i = 0; i < index; i++) {
        const ChfText *other = &g_array_index(labels, ChfText, i);
        meets |= label->string != NULL && other->string != NULL &&
                 fabs(other->y - label->y) < label->height / 2 &&
                 other->x - gap < label->x + label->width &&
                 label->x - gap < other->x + other->width;
    }
    return meets;
}

double chf_guides_place_labels(GArray *labels, const ChfFrame *frame, const ChfBox *room,
                               double bottom) {
    double highest = bottom;
    for (guint i = 0; i < labels->len; i++) {
        ChfText *label = &g_array_index(labels, ChfText, i);
        double x = chf_scale_map(&frame->x, end_of(guide_at(frame, i), frame)) - label->width / 2;
        label->x = fmax(room->left, fmin(x, room->right - label->width));
        label->y = bottom - label->height;
        while (meets_earlier(labels, i, LABEL_GAP * frame->em))
            label->y -= label->height;
        highest = fmin(highest, label->y);
    }
    return bottom + (room->top - highest > frame->em / 100 ? room->top - highest : 0);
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

static ChfPlace place_on_border(const ChfGuide *guide, const ChfFrame *frame, double x) {
    return (ChfPlace){chf_scale_map(&frame->x, x),
                      chf_scale_map(&frame->y, guide->at + guide->slope * x)};
}

static guint count_marks_under(const ChfText *text, const ChfFrame *frame) {
    double margin = frame->em / 2;
    guint count = 0;
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = frame->plot->series->pdata[index];
        for (gsize i = 0; i < series->n; i++) {
            ChfPlace mark = chf_frame_locate(frame, index, i);
            gboolean has_whisker = chf_series_has_x_interval(series, i);
            double left = has_whisker ? chf_scale_map_near(&frame->x, series->x_low[i]) : mark.x;
            double right = has_whisker ? chf_scale_map_near(&frame->x, series->x_high[i]) : mark.x;
            count += right > text->x - margin && left < text->x + text->width + margin &&
                     mark.y > text->y - margin && mark.y < text->y + text->height + margin;
        }
    }
    return count;
}

/* Within its side of a rising border, and as near to that side's middle as covers no mark. */
static void place_on_side(ChfText *text, const ChfGuide *guide, const ChfFrame *frame,
                          gboolean above) {
    static const ChfPlace shares[] = {{0.3, 0.5}, {0.3, 0.8}, {0.3, 0.2}, {0.42, 0.8}, {0.3, 0.5}};
    const ChfBox *area = &frame->area;
    for (const ChfPlace *share = shares; share < shares + G_N_ELEMENTS(shares); share++) {
        text->x =
            area->left + (above ? share->x : 1 - share->x) * chf_box_width(area) - text->width / 2;
        double corner = chf_scale_unmap(&frame->x, text->x + (above ? text->width : 0));
        double nearest = place_on_border(guide, frame, corner).y - (above ? text->height : 0);
        text->y =
            nearest + share->y * ((above ? area->top : area->bottom - text->height) - nearest);
        if (count_marks_under(text, frame) == 0)
            return;
    }
}

static void paint_sides(const ChfGuide *guide, const ChfFrame *frame, cairo_t *cr) {
    ChfTextStyle style = {.size = LABEL_FONT * frame->em,
                          .centred = TRUE,
                          .max_width = SIDE_WIDTH * chf_box_width(&frame->area),
                          .max_lines = 2};
    for (int above = FALSE; above <= TRUE; above++) {
        ChfText text = chf_text_make(above ? guide->above : guide->below, style);
        place_on_side(&text, guide, frame, above);
        chf_text_paint(&text, cr);
        chf_text_clear(&text);
    }
}

static ChfPen trace_border(const ChfGuide *guide, const ChfFrame *frame, cairo_t *cr) {
    ChfPen pen = chf_pen_make(frame, cr);
    chf_pen_to(&pen, place_on_border(guide, frame, frame->x.low));
    chf_pen_to(&pen, place_on_border(guide, frame, frame->x.high));
    return pen;
}

void chf_guides_paint_beneath(const ChfFrame *frame, cairo_t *cr) {
    for (guint i = 0; frame->has_data && i < frame->plot->guides->len; i++) {
        const ChfGuide *guide = guide_at(frame, i);
        if (guide->kind != CHF_GUIDE_BORDER)
            continue;
        cairo_save(cr);
        chf_frame_clip(frame, 0, cr);
        ChfPen pen = trace_border(guide, frame, cr);
        chf_pen_to(&pen, (ChfPlace){frame->area.right, pen.border.bottom});
        chf_pen_to(&pen, (ChfPlace){frame->area.left, pen.border.bottom});
        cairo_set_source_rgba(cr, 0.5, 0.5, 0.5, SIDE_OPACITY);
        cairo_fill(cr);
        cairo_restore(cr);
        chf_palette_use_ink(cr, CHF_INK_QUIET, frame->dark);
        if (!chf_frame_is_cropped(frame) && !frame->is_panel)
            paint_sides(guide, frame, cr);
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
        if (guide->is_bare ||
            !(guide->kind == CHF_GUIDE_BORDER ? frame->has_data : is_shown(guide, frame)))
            continue;
        cairo_save(cr);
        if (guide->kind == CHF_GUIDE_VERTICAL) {
            double x = chf_scale_map(&frame->x, guide->at);
            cairo_move_to(cr, x, frame->area.top - OVERSHOOT * frame->em);
            cairo_line_to(cr, x, frame->area.bottom);
        } else if (guide->kind == CHF_GUIDE_BORDER) {
            chf_frame_clip(frame, 0, cr);
            trace_border(guide, frame, cr);
        } else {
            trace_diagonal(frame, end_of(guide, frame), cr);
        }
        cairo_stroke(cr);
        cairo_restore(cr);
    }
    chf_text_array_paint(labels, cr);
    cairo_restore(cr);
}
