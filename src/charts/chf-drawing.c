#include "charts/chf-drawing.h"

#include "charts/chf-hits.h"
#include "charts/chf-keys.h"
#include "charts/chf-legend.h"
#include "charts/chf-panels.h"
#include "charts/chf-restyle.h"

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
    ChfText title, note;
    ChfPanelTexts panel_texts;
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

/* The legend's samples depend on these. */
static void adopt_layout(ChfPlot *plot, const ChfPlot *panel) {
    g_strfreev(plot->x.categories);
    plot->x.categories = g_strdupv(panel->x.categories);
    plot->x.panel_span = panel->x.panel_span;
    plot->spread = panel->spread;
}

static gboolean hides_any(const ChfPlot *plot) {
    g_auto(GStrv) hidden = chf_plot_list_entries(plot, TRUE);
    return *hidden != NULL;
}

/* Optional panels' headings then stand in for the legend. */
static gboolean is_split(const ChfFrame *frame, ChfBox room) {
    g_array_unref(chf_keys_make(frame, &room));
    return frame->plot->panels->len > 0 &&
           (!frame->plot->panels_are_optional || chf_panels_fit(frame, &room));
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
    g_autoptr(GArray) panels = is_split(frame, room) ? chf_panels_make_frames(frame, canvas) : NULL;
    if (panels != NULL)
        adopt_layout(plot, plot->panels->pdata[0]);
    if (panels == NULL || !plot->panels_are_optional || (canvas->is_live && hides_any(plot)))
        drawing->legend = chf_legend_make(frame, &room);
    drawing->keys = chf_keys_make(frame, &room);
    drawing->panes = g_ptr_array_new_with_free_func((GDestroyNotify)chf_pane_free);
    if (panels != NULL)
        drawing->panel_texts = chf_panels_place(frame, panels, room, drawing->panes);
    else
        g_ptr_array_add(drawing->panes, chf_pane_new(frame, room));
    return drawing;
}

void chf_drawing_free(ChfDrawing *drawing) {
    g_ptr_array_unref(drawing->panes);
    g_array_unref(drawing->keys);
    chf_legend_clear(&drawing->legend);
    chf_panel_texts_clear(&drawing->panel_texts);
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
    if (drawing->panel_texts.headings != NULL)
        chf_panel_texts_paint(&drawing->panel_texts, frame->dark, cr);
    chf_keys_paint(drawing->keys, frame, cr);
    if (drawing->legend.labels != NULL)
        chf_legend_paint(&drawing->legend, frame, cr);
    chf_palette_use_ink(cr, CHF_INK_QUIET, frame->dark);
    chf_text_paint(&drawing->note, cr);
    cairo_restore(cr);
}

guint chf_drawing_count_panels(const ChfDrawing *drawing) {
    return drawing->panes->len;
}

const ChfFrame *chf_drawing_frame_at(const ChfDrawing *drawing, double x, double y) {
    const ChfFrame *nearest = NULL;
    double least = INFINITY;
    for (guint i = 0; i < drawing->panes->len; i++) {
        const ChfFrame *frame = &((const ChfPane *)drawing->panes->pdata[i])->frame;
        double distance = hypot(x - CLAMP(x, frame->area.left, frame->area.right),
                                y - CLAMP(y, frame->area.top, frame->area.bottom));
        if (nearest == NULL || distance < least) {
            nearest = frame;
            least = distance;
        }
    }
    return nearest;
}

gboolean chf_drawing_hit(const ChfDrawing *drawing, double x, double y, ChfHit *hit) {
    return chf_hits_find(chf_drawing_frame_at(drawing, x, y), x, y, hit);
}

const char *chf_drawing_entry_at(const ChfDrawing *drawing, double x, double y) {
    const char *key = chf_keys_label_at(drawing->keys, &drawing->frame, (ChfPlace){x, y});
    return key != NULL || drawing->legend.labels == NULL
               ? key
               : chf_legend_find(&drawing->legend, &drawing->frame, (ChfPlace){x, y});
}
