#include "charts/chf-figure-sheet.h"

#include "charts/chf-drawing.h"
#include "core/chf-error.h"

#include <glib/gi18n.h>

#define POINTS_PER_MM (CHF_POINTS_PER_INCH / CHF_MM_PER_INCH)

/* A cell's height is this share of its width, and room for the text above and below the data. */
#define HEIGHT_PER_WIDTH 0.55
#define BEST_SHAPE 1.3

/* In font sizes. */
#define TEXT_HEIGHT 7.8
#define BARE_TEXT_HEIGHT 5.0
#define GOOD_CELL_WIDTH 20.0
#define LEAST_CELL_SIDE 10.0

static guint count_rows(guint n_plots, guint columns) {
    return (n_plots + columns - 1) / columns;
}

/* Where the height is free: as many as have room, unless fewer fill the same rows. */
static guint columns_for_width(const ChfFigure *figure) {
    double room = figure->size.width_mm * POINTS_PER_MM / figure->size.font_pt;
    guint most = (guint)CLAMP(room / GOOD_CELL_WIDTH, 1, figure->n_plots);
    return count_rows(figure->n_plots, count_rows(figure->n_plots, most));
}

/* Where it is given: whatever makes the charts largest. */
static guint columns_for_shape(const ChfFigure *figure) {
    guint best = 1;
    double largest = 0;
    for (guint columns = 1; columns <= figure->n_plots; columns++) {
        double size =
            fmin(figure->size.width_mm / columns,
                 BEST_SHAPE * figure->size.height_mm / count_rows(figure->n_plots, columns));
        if (size > largest) {
            largest = size;
            best = columns;
        }
    }
    return best;
}

static guint choose_columns(const ChfFigure *figure) {
    return figure->columns > 0          ? MIN(figure->columns, figure->n_plots)
           : figure->size.height_mm > 0 ? columns_for_shape(figure)
                                        : columns_for_width(figure);
}

double chf_figure_height(const ChfFigure *figure) {
    const ChfFigureSize *size = &figure->size;
    if (size->height_mm > 0)
        return size->height_mm;
    guint columns = choose_columns(figure);
    double text = (figure->is_bare ? BARE_TEXT_HEIGHT : TEXT_HEIGHT) * size->font_pt;
    double cell = HEIGHT_PER_WIDTH * size->width_mm / columns + text / POINTS_PER_MM;
    return CLAMP(round(cell * count_rows(figure->n_plots, columns)), CHF_FIGURE_LEAST_MM,
                 CHF_FIGURE_MOST_MM);
}

ChfSheet chf_sheet_make(const ChfFigure *figure) {
    guint columns = choose_columns(figure);
    return (ChfSheet){columns, count_rows(figure->n_plots, columns),
                      figure->size.width_mm * POINTS_PER_MM,
                      chf_figure_height(figure) * POINTS_PER_MM};
}

gboolean chf_sheet_check(const ChfSheet *sheet, const ChfFigure *figure, GError **error) {
    double width = sheet->width / sheet->columns;
    double height = sheet->height / sheet->rows;
    double least = LEAST_CELL_SIDE * figure->size.font_pt;
    return MIN(width, height) >= least ||
           chf_refuse(error,
                      _("A chart of %.0f × %.0f mm has no room for its data: text of %g pt needs "
                        "%.0f mm a side. Make the figure larger or the text smaller"),
                      floor(width / POINTS_PER_MM), floor(height / POINTS_PER_MM),
                      figure->size.font_pt, ceil(least / POINTS_PER_MM));
}

static char *write_heading(const ChfFigure *figure, guint index) {
    const char *title = figure->is_bare ? NULL : figure->plots[index]->title;
    if (figure->n_plots == 1)
        return g_strdup(title);
    return g_strdup_printf("%c  %s", chf_figure_letter(index), title != NULL ? title : "");
}

static void paint_cell(const ChfFigure *figure, guint index, const ChfCanvas *canvas, cairo_t *cr) {
    /* A plot is never changed, so its heading goes on a copy, which owns nothing. */
    ChfPlot *copy = g_atomic_rc_box_dup(sizeof(ChfPlot), figure->plots[index]);
    g_autofree char *heading = write_heading(figure, index);
    copy->title = heading;
    copy->note = figure->is_bare ? NULL : copy->note;
    ChfDrawing *drawing = chf_drawing_new(copy, canvas);
    chf_drawing_paint(drawing, cr);
    chf_drawing_free(drawing);
    g_atomic_rc_box_release(copy);
}

void chf_sheet_paint(const ChfSheet *sheet, const ChfFigure *figure, cairo_t *cr) {
    ChfCanvas canvas = {sheet->width / sheet->columns, sheet->height / sheet->rows,
                        figure->size.font_pt};
    for (guint i = 0; i < figure->n_plots; i++) {
        guint row = i / sheet->columns;
        cairo_save(cr);
        cairo_translate(cr, (i % sheet->columns) * canvas.width, row * canvas.height);
        paint_cell(figure, i, &canvas, cr);
        cairo_restore(cr);
    }
}
