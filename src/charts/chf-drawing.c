#include "charts/chf-drawing.h"

#include "charts/chf-keys.h"
#include "charts/chf-legend.h"
#include "charts/chf-pane.h"
#include "charts/chf-restyle.h"

#include <glib/gi18n.h>

/* In font sizes. */
#define MARGIN 0.5
#define GAP 0.4
#define TITLE_FONT 1.1
#define NOTE_FONT 0.8

/* The most that each takes of the canvas' height. */
#define TITLE_SHARE 0.16
#define NOTE_SHARE 0.3

/* In font sizes: what a long note must leave for the axes and the legend. */
#define LEAST_CHART_HEIGHT 11.0

/* Likewise. */
#define LEAST_PANEL_WIDTH 14.0
#define LEAST_PANEL_HEIGHT 10.0
#define PANEL_FONT 0.88
#define PANEL_GAP 0.8

#define BEST_PANEL_SHAPE 1.3

struct ChfDrawing {
    ChfPlot *plot;
    ChfFrame frame;
    ChfText title, note, remark;
    ChfLegend legend;
    GArray *keys;
    GPtrArray *panes;
};

static ChfText make_paragraph(const char *string, ChfTextStyle style, const ChfBox *room,
                              double height) {
    style.max_width = chf_box_width(room);
    style.max_lines = (int)(height / (CHF_LINE_HEIGHT * style.size));
    ChfText text = chf_text_make(string, style);
    text.x = room->left;
    return text;
}

static void place_title_and_note(ChfDrawing *drawing, const ChfCanvas *canvas, ChfBox *room) {
    double em = canvas->font_size;
    ChfTextStyle title = {.size = TITLE_FONT * em, .bold = TRUE};
    drawing->title =
        make_paragraph(drawing->plot->title, title, room, TITLE_SHARE * canvas->height);
    drawing->title.y = room->top;
    if (drawing->title.string != NULL)
        room->top += drawing->title.height + GAP * em;

    ChfTextStyle note = {.size = NOTE_FONT * em};
    double height =
        fmin(NOTE_SHARE * canvas->height, chf_box_height(room) - LEAST_CHART_HEIGHT * em);
    drawing->note = make_paragraph(drawing->plot->note, note, room, height);
    drawing->note.y = room->bottom - drawing->note.height;
    if (drawing->note.string != NULL)
        room->bottom = drawing->note.y - GAP * em;
}

typedef struct {
    guint count, columns, rows;
} Grid;

/* As many panels as fit, and then as large as they can be. */
static Grid choose_grid(guint count, const ChfBox *room, double em) {
    guint most_columns = (guint)fmax(1, chf_box_width(room) / (LEAST_PANEL_WIDTH * em));
    guint most_rows = (guint)fmax(1, chf_box_height(room) / (LEAST_PANEL_HEIGHT * em));
    count = MIN(count, most_columns * most_rows);
    Grid best = {count, most_columns, most_rows};
    double largest = 0;
    for (guint columns = 1; columns <= most_columns; columns++) {
        guint rows = (count + columns - 1) / columns;
        double size =
            fmin(chf_box_width(room) / columns, BEST_PANEL_SHAPE * chf_box_height(room) / rows);
        if (rows <= most_rows && size > largest) {
            largest = size;
            best = (Grid){count, columns, rows};
        }
    }
    return best;
}

/* NULL if the panels speak for themselves. */
static char *write_remark(const ChfPlot *plot, guint shown) {
    if (plot->panels_are_optional)
        return g_strdup_printf(_("Panels: %s"), plot->legend_title);
    return shown < plot->possible_panels
               ? g_strdup_printf(_("Conditions shown: the first %u of %u"), shown,
                                 plot->possible_panels)
               : NULL;
}

static void place_panels(ChfDrawing *drawing, ChfCanvas canvas, ChfBox room) {
    const ChfPlot *plot = drawing->plot;
    double em = canvas.font_size;
    Grid grid = choose_grid(plot->panels->len, &room, em);
    for (double size = em; plot->possible_panels == 0 && grid.count < plot->panels->len;
         size *= 0.9)
        grid = choose_grid(plot->panels->len, &room, size);
    g_autofree char *remark = write_remark(plot, grid.count);
    if (remark != NULL) {
        drawing->remark = make_paragraph(remark, (ChfTextStyle){.size = NOTE_FONT * em}, &room, 0);
        drawing->remark.y = room.top - GAP * em / 2;
        room.top += drawing->remark.height - GAP * em / 2;
    }
    canvas.font_size *= grid.count > 1 ? PANEL_FONT : 1;
    double gap = PANEL_GAP * em;
    double width = (chf_box_width(&room) + gap) / grid.columns;
    double height = (chf_box_height(&room) + gap / 2) / grid.rows;
    for (guint i = 0; i < grid.count; i++) {
        const ChfPlot *panel = plot->panels->pdata[i];
        ChfFrame frame = chf_frame_make(panel, &canvas);
        guint row = i / grid.columns;
        ChfPlace corner = {room.left + (i % grid.columns) * width, room.top + row * height};
        g_ptr_array_add(drawing->panes,
                        chf_pane_new(&frame, panel->title,
                                     (ChfBox){corner.x, corner.y, corner.x + width - gap,
                                              corner.y + height - gap / 2}));
    }
}

/* Their headings then stand in for the legend. */
static gboolean holds_all_panels(const ChfFrame *frame, ChfBox room) {
    guint count = frame->plot->panels->len;
    g_array_unref(chf_keys_make(frame, &room));
    return choose_grid(count, &room, frame->em).count == count;
}

ChfDrawing *chf_drawing_new(ChfPlot *plot, const ChfCanvas *canvas) {
    g_return_val_if_fail(canvas->font_size > 0, NULL);

    ChfDrawing *drawing = g_new0(ChfDrawing, 1);
    plot = drawing->plot = chf_plot_drop_hidden(plot, canvas->is_live);
    drawing->frame = chf_frame_make(plot, canvas);
    ChfFrame *frame = &drawing->frame;

    /* Each part takes its share from the edge of the room, and the data gets what is left. */
    double margin = MARGIN * frame->em;
    ChfBox room = {margin, margin, fmax(canvas->width - margin, margin + frame->em),
                   canvas->height - margin};
    place_title_and_note(drawing, canvas, &room);
    gboolean is_split = plot->panels_are_optional && holds_all_panels(frame, room);
    if (!is_split)
        drawing->legend = chf_legend_make(frame, &room);
    drawing->keys = chf_keys_make(frame, &room);
    drawing->panes = g_ptr_array_new_with_free_func((GDestroyNotify)chf_pane_free);
    if (plot->panels_are_optional ? is_split : plot->panels->len > 0)
        place_panels(drawing, *canvas, room);
    else
        g_ptr_array_add(drawing->panes, chf_pane_new(frame, NULL, room));
    return drawing;
}

void chf_drawing_free(ChfDrawing *drawing) {
    g_ptr_array_unref(drawing->panes);
    g_array_unref(drawing->keys);
    chf_legend_clear(&drawing->legend);
    chf_text_clear(&drawing->remark);
    chf_text_clear(&drawing->note);
    chf_text_clear(&drawing->title);
    chf_plot_unref(drawing->plot);
    g_free(drawing);
}

void chf_drawing_paint(const ChfDrawing *drawing, cairo_t *cr) {
    const ChfFrame *frame = &drawing->frame;
    cairo_save(cr);
    cairo_new_path(cr);
    chf_palette_use_ink(cr, CHF_INK_TEXT, frame->dark);
    chf_text_paint(&drawing->title, cr);
    for (guint i = 0; i < drawing->panes->len; i++)
        chf_pane_paint(drawing->panes->pdata[i], cr);
    chf_keys_paint(drawing->keys, frame, cr);
    if (drawing->legend.labels != NULL)
        chf_legend_paint(&drawing->legend, frame, cr);
    chf_palette_use_ink(cr, CHF_INK_QUIET, frame->dark);
    chf_text_paint(&drawing->remark, cr);
    chf_text_paint(&drawing->note, cr);
    cairo_restore(cr);
}

guint chf_drawing_count_panels(const ChfDrawing *drawing) {
    return drawing->panes->len;
}

gboolean chf_drawing_hit(const ChfDrawing *drawing, double x, double y, ChfHit *hit) {
    gboolean found = FALSE;
    for (guint i = 0; i < drawing->panes->len && !found; i++)
        found = chf_pane_hit(drawing->panes->pdata[i], x, y, hit);
    return found;
}
