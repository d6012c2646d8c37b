#include "charts/chf-cells.h"

#include "charts/chf-bars.h"
#include "charts/chf-numerals.h"
#include "charts/chf-opacity.h"
#include "charts/chf-palette.h"
#include "charts/chf-text.h"

/* In font sizes. */
#define GAP 0.3
#define OUTLINE_WIDTH 0.08
#define LONE_FONT 0.95
#define BAR_FONT 0.7
#define DIGIT_WIDTH 0.7

#define LARGEST_SHOWN 9.994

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

static char *describe_signed(double value) {
    return value > LARGEST_SHOWN ? g_strdup(">999%")
           : value < -LARGEST_SHOWN
               ? g_strdup("<−999%")
               : chf_numerals_format(round(100 * value) / 100 + 0.0, -2, 0, TRUE);
}

static char *describe(const ChfSeries *series, gsize i) {
    return (series->is_signed ? describe_signed : chf_numerals_describe_share)(series->shares[i]);
}

/* What a lone series' shades and numbers go by. */
typedef struct {
    double fullest; /* the value of the deepest shade */
    double widest;  /* number, in its font's size */
} Shading;

static Shading survey_cells(const ChfSeries *series) {
    double largest = 0;
    double lowest = 0;
    for (gsize i = 0; series->is_signed && i < series->n; i++) {
        largest = fmax(largest, fabs(series->shares[i]));
        lowest = fmin(lowest, series->shares[i]);
    }
    return (Shading){largest > 0 ? fmin(largest, 1) : 1,
                     3.1 + DIGIT_WIDTH * ((lowest < -0.995) + (largest > LARGEST_SHOWN))};
}

/* A number is there only if the widest would fit: some without the rest would mislead. */
static void paint_number(const ChfFrame *frame, gsize i, double widest, cairo_t *cr) {
    ChfBox box = chf_cells_box(frame, 0, i);
    double size =
        CLAMP(chf_box_width(&box) / (widest + 0.1), BAR_FONT * frame->em, LONE_FONT * frame->em);
    if (chf_box_width(&box) < widest * size || chf_box_height(&box) < CHF_LINE_HEIGHT * size)
        return;
    g_autofree char *string = describe(chf_frame_series(frame, 0), i);
    ChfText text = chf_text_make(string, (ChfTextStyle){.size = size});
    text.x = (box.left + box.right - text.width) / 2;
    text.y = (box.top + box.bottom - text.height) / 2;
    chf_text_paint(&text, cr);
    chf_text_clear(&text);
}

static void paint_shaded(const ChfFrame *frame, gsize i, Shading shading, cairo_t *cr) {
    const ChfSeries *series = chf_frame_series(frame, 0);
    double value = series->shares[i];
    gboolean is_shaded = value != 0 && (series->is_unsure == NULL || !series->is_unsure[i]);
    ChfColour hue = chf_palette_colour(value < 0, 2, frame->dark);
    ChfBox box = chf_cells_box(frame, 0, i);
    chf_opacity_use(cr, hue, is_shaded ? 0.08 + 0.62 * fmin(fabs(value) / shading.fullest, 1) : 0);
    trace(&box, cr);
    cairo_fill(cr);
    chf_palette_use_ink(cr, is_shaded ? CHF_INK_TEXT : CHF_INK_QUIET, frame->dark);
    paint_number(frame, i, shading.widest, cr);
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
            if (chf_frame_shows(frame, column, row) &&
                (!outlines || g_str_equal(rows[row], columns[column])))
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
    Shading shading = survey_cells(chf_frame_series(frame, 0));
    paint_grid(frame, FALSE, cr);
    for (guint index = 0; index < count; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize i = 0; series->mark == CHF_MARK_CELLS && i < series->n; i++) {
            if (!chf_frame_has_value(frame, series, i) ||
                !chf_frame_shows(frame, series->x[i], series->y[i]))
                continue;
            if (count == 1)
                paint_shaded(frame, i, shading, cr);
            else
                paint_bar(frame, index, i, cr);
        }
    }
    if (!chf_frame_series(frame, 0)->is_signed)
        paint_grid(frame, TRUE, cr);
}
