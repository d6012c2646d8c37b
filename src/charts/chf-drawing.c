#include "charts/chf-drawing.h"

#include "charts/chf-axes.h"
#include "charts/chf-guides.h"
#include "charts/chf-hits.h"
#include "charts/chf-legend.h"
#include "charts/chf-marks.h"
#include "charts/chf-network-plot.h"
#include "charts/chf-palette.h"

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

struct ChfDrawing {
    ChfPlot *plot;
    ChfFrame frame;
    ChfText title, note, no_data;
    ChfLegend legend;
    GArray *guide_labels;
    ChfAxes axes;
    ChfHits *hits;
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

static ChfText make_no_data(const ChfFrame *frame) {
    ChfText text = chf_text_make(_("No data"), (ChfTextStyle){.size = frame->em});
    text.x = (frame->area.left + frame->area.right - text.width) / 2;
    text.y = (frame->area.top + frame->area.bottom - text.height) / 2;
    return text;
}

ChfDrawing *chf_drawing_new(ChfPlot *plot, const ChfCanvas *canvas) {
    g_return_val_if_fail(canvas->font_size > 0, NULL);

    ChfDrawing *drawing = g_new0(ChfDrawing, 1);
    drawing->plot = chf_plot_ref(plot);
    drawing->frame = chf_frame_make(plot, canvas);
    ChfFrame *frame = &drawing->frame;

    /* Each part takes its share from the edge of the room, and the data gets what is left. */
    double margin = MARGIN * frame->em;
    ChfBox room = {margin, margin, fmax(canvas->width - margin, margin + frame->em),
                   canvas->height - margin};
    place_title_and_note(drawing, canvas, &room);
    drawing->legend = chf_legend_make(frame, &room);
    drawing->guide_labels = chf_guides_make_labels(frame, &room);
    if (plot->layout != NULL)
        chf_network_plot_place(frame, room);
    else
        drawing->axes = chf_axes_make(frame, room);
    chf_guides_place_labels(drawing->guide_labels, frame, &room);
    if (!frame->has_data)
        drawing->no_data = make_no_data(frame);
    drawing->hits = chf_hits_new(frame);
    return drawing;
}

void chf_drawing_free(ChfDrawing *drawing) {
    chf_hits_free(drawing->hits);
    if (drawing->plot->layout == NULL)
        chf_axes_clear(&drawing->axes);
    g_array_unref(drawing->guide_labels);
    chf_legend_clear(&drawing->legend);
    chf_text_clear(&drawing->no_data);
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
    if (drawing->plot->layout != NULL) {
        chf_network_plot_paint(frame, cr);
    } else {
        chf_axes_paint(&drawing->axes, frame, cr);
        chf_guides_paint_beneath(frame, cr);
        chf_marks_paint(frame, cr);
    }
    chf_guides_paint(drawing->guide_labels, frame, cr);
    chf_legend_paint(&drawing->legend, frame, cr);
    chf_palette_use_ink(cr, CHF_INK_QUIET, frame->dark);
    chf_text_paint(&drawing->no_data, cr);
    chf_text_paint(&drawing->note, cr);
    cairo_restore(cr);
}

gboolean chf_drawing_hit(const ChfDrawing *drawing, double x, double y, ChfHit *hit) {
    return chf_hits_find(drawing->hits, x, y, hit);
}
