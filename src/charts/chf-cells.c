#include "charts/chf-cells.h"

#include "charts/chf-bars.h"
#include "charts/chf-numerals.h"
#include "charts/chf-palette.h"
#include "charts/chf-text.h"

/* In font sizes. */
#define GAP 0.3
#define OUTLINE_WIDTH 0.08
#define LONE_FONT 0.95
#define BAR_FONT 0.7

static ChfBox cell_at(const ChfFrame *frame, double column, double row) {
    double gap = fmin(GAP * frame->em, fmin(frame->x.slope, frame->y.slope) / 8) / 2;
    return (ChfBox){
        chf_scale_map_near(&frame->x, column - 0.5) + gap,
        chf_scale_map_near(&frame->y, row - 0.5) + gap,
        chf_scale_map_near(&frame->x, column + 0.5) - gap,
        chf_scale_map_near(&frame->y, row + 0.5) - gap,
    };
}

ChfBox chf_cells_box(const ChfFrame *frame, guint index, gsize i) {
    const ChfSeries *series = chf_frame_series(frame, index);
    ChfBox box = cell_at(frame, series->x[i], series->y[i]);
    double width = chf_box_width(&box) / frame->plot->series->len;
    box.left += index * width;
    box.right = box.left + width;
    return box;
}

guint chf_cells_series_at(const ChfFrame *frame, double x) {
    ChfBox cell = cell_at(frame, round(chf_scale_unmap(&frame->x, x)), 0);
    double count = frame->plot->series->len;
    return (guint)fmin(fmax((x - cell.left) / chf_box_width(&cell) * count, 0), count - 1);
}

static void trace(const ChfBox *box, cairo_t *cr) {
    cairo_rectangle(cr, box->left, box->top, chf_box_width(box), chf_box_height(box));
}

/* Centred on `y`, if the widest share would fit: some numbers without the rest would mislead. */
static void paint_share(double share, const ChfBox *box, double y, double size, cairo_t *cr) {
    if (chf_box_width(box) < 3.1 * size || chf_box_height(box) < CHF_LINE_HEIGHT * size)
        return;
    g_autofree char *string = chf_numerals_describe_share(share);
    ChfText text = chf_text_make(string, (ChfTextStyle){.size = size});
    text.x = (box->left + box->right - text.width) / 2;
    text.y = y - text.height / 2;
    chf_text_paint(&text, cr);
    chf_text_clear(&text);
}

static void paint_shaded(const ChfFrame *frame, gsize i, cairo_t *cr) {
    double share = chf_frame_series(frame, 0)->shares[i];
    ChfBox box = chf_cells_box(frame, 0, i);
    chf_frame_use_colour(frame, 0, share > 0 ? 0.08 + 0.62 * share : 0, cr);
    trace(&box, cr);
    cairo_fill(cr);
    chf_palette_use_ink(cr, share > 0 ? CHF_INK_TEXT : CHF_INK_QUIET, frame->dark);
    double size = CLAMP(chf_box_width(&box) / 3.2, BAR_FONT * frame->em, LONE_FONT * frame->em);
    paint_share(share, &box, (box.top + box.bottom) / 2, size, cr);
}

static void paint_bar(const ChfFrame *frame, guint index, gsize i, cairo_t *cr) {
    const ChfSeries *series = chf_frame_series(frame, index);
    ChfBox box = chf_cells_box(frame, index, i);
    double height = chf_box_height(&box);
    ChfBox bar = box;
    bar.top = box.bottom - fmax(series->shares[i] * height, fmin(0.1 * frame->em, height / 30));
    chf_bars_fill(frame, index, bar, cr);
    if (series->shares[i] > 0 && series->low != NULL && isfinite(series->low[i])) {
        bar.top = box.bottom - series->high[i] * height;
        bar.bottom = box.bottom - series->low[i] * height;
        chf_palette_use_ink(cr, CHF_INK_TEXT, frame->dark);
        chf_bars_whisker(frame, bar, cr);
    }
}

static void paint_grid(const ChfFrame *frame, gboolean outlines, cairo_t *cr) {
    char **columns = frame->plot->x.categories;
    char **rows = frame->plot->y.categories;
    for (guint row = 0; rows[row] != NULL; row++) {
        for (guint column = 0; columns[column] != NULL; column++) {
            ChfBox cell = cell_at(frame, column, row);
            if (!outlines || g_str_equal(rows[row], columns[column]))
                trace(&cell, cr);
        }
    }
    chf_palette_use_ink(cr, outlines ? CHF_INK_QUIET : CHF_INK_GROUND, frame->dark);
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_set_line_width(cr, fmin(OUTLINE_WIDTH * frame->em, frame->y.slope / 20));
    (outlines ? cairo_stroke : cairo_fill)(cr);
}

void chf_cells_paint(const ChfFrame *frame, cairo_t *cr) {
    guint count = frame->plot->series->len;
    paint_grid(frame, FALSE, cr);
    for (guint index = 0; index < count; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize i = 0; series->mark == CHF_MARK_CELLS && i < series->n; i++) {
            if (!chf_frame_has_value(frame, series, i))
                continue;
            if (count == 1)
                paint_shaded(frame, i, cr);
            else
                paint_bar(frame, index, i, cr);
        }
    }
    paint_grid(frame, TRUE, cr);
}
