#include "charts/chf-stacks.h"

#include "charts/chf-numerals.h"
#include "charts/chf-text.h"

#define THICKNESS 0.8 /* of a row */

/* In font sizes. */
#define THICKEST 2.6
#define FONT 0.8
#define LEAST_FONT 0.55

ChfBox chf_stacks_box(const ChfFrame *frame, guint index, gsize i) {
    const ChfSeries *series = chf_frame_series(frame, index);
    double middle = chf_scale_map(&frame->y, series->y[i]);
    double half = fmin(THICKNESS * frame->y.slope, THICKEST * frame->em) / 2;
    return chf_frame_cut(frame, (ChfBox){chf_scale_map(&frame->x, series->low[i]), middle - half,
                                         chf_scale_map(&frame->x, series->low[i] + series->x[i]),
                                         middle + half});
}

void chf_stacks_fill(const ChfFrame *frame, guint index, ChfBox box, cairo_t *cr) {
    chf_frame_use_colour(frame, index, 1, cr);
    cairo_rectangle(cr, box.left, box.top, chf_box_width(&box), chf_box_height(&box));
    cairo_fill_preserve(cr);
    chf_palette_hatch(cr, chf_frame_marker(frame, index), CHF_HATCH_PITCH * frame->em, frame->dark);
}

static void paint_part(const ChfFrame *frame, guint index, gsize i, cairo_t *cr) {
    ChfBox box = chf_stacks_box(frame, index, i);
    if (box.left >= box.right || box.top >= box.bottom)
        return;
    chf_stacks_fill(frame, index, box, cr);

    g_autofree char *share = chf_numerals_describe_share(chf_frame_series(frame, index)->x[i]);
    double size = fmin(FONT * frame->em, chf_box_height(&box));
    ChfText text =
        chf_text_make(size >= LEAST_FONT * frame->em ? share : NULL, (ChfTextStyle){.size = size});
    if (text.width + size / 2 < chf_box_width(&box)) {
        text.x = (box.left + box.right - text.width) / 2;
        text.y = (box.top + box.bottom - text.height) / 2;
        ChfBox ground = {text.x - size / 8, fmax(text.y, box.top), text.x + text.width + size / 8,
                         fmin(text.y + text.height, box.bottom)};
        chf_frame_use_colour(frame, index, 1, cr);
        cairo_rectangle(cr, ground.left, ground.top, chf_box_width(&ground),
                        chf_box_height(&ground));
        cairo_fill(cr);
        chf_palette_use_ink_on(cr, chf_frame_colour(frame, index));
        chf_text_paint(&text, cr);
    }
    chf_text_clear(&text);
}

void chf_stacks_paint(const ChfFrame *frame, cairo_t *cr) {
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize i = 0; series->mark == CHF_MARK_STACK && i < series->n; i++) {
            if (series->x[i] > 0)
                paint_part(frame, index, i, cr);
        }
    }
}
