#include "charts/chf-panels.h"

#include "charts/chf-labels.h"
#include "charts/chf-references.h"

#include <glib/gi18n.h>

/* In font sizes. */
#define LEAST_WIDTH 9.5
#define LEAST_HEIGHT 6.5
#define REMARK_FONT 0.8
#define PANEL_FONT 0.88
#define LABEL_GAP 0.3

/* In the panels' own font sizes, which shrink to keep the first two. */
#define CRAMPED_WIDTH 7.5
#define CRAMPED_HEIGHT 5.5
#define HEADING_FONT 0.95
#define GAP 0.8
#define GUIDE_ROW (0.91 * CHF_LINE_HEIGHT)
#define ROOMY_HEIGHT 8.0 /* for a heading of two lines */

#define BEST_SHAPE 1.3
#define HEADING_STEP 0.9 /* of its font, so many times before it is shortened */
#define HEADING_STEPS 3
#define FITTING_ROUNDS 3

static ChfFrame *frame_at(const GArray *frames, guint i) {
    return &g_array_index(frames, ChfFrame, i);
}

GArray *chf_panels_make_frames(ChfFrame *whole, const ChfCanvas *canvas) {
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(ChfFrame));
    for (guint i = 0; i < whole->plot->panels->len; i++) {
        ChfFrame frame = chf_frame_make(whole->plot->panels->pdata[i], canvas);
        g_array_append_val(frames, frame);
    }
    chf_frame_share((gpointer)frames->data, frames->len, whole);
    return frames;
}

typedef struct {
    guint count, columns, rows;
} Grid;

static guint count_fitting(double length, double least) {
    return (guint)fmax(1, length / least);
}

gboolean chf_panels_fit(const ChfFrame *whole, const ChfBox *room) {
    return whole->plot->panels->len <=
           count_fitting(chf_box_width(room), LEAST_WIDTH * whole->em) *
               count_fitting(chf_box_height(room), LEAST_HEIGHT * whole->em);
}

/* Panels as large as they can be. */
static Grid choose_grid(const ChfFrame *whole, const ChfBox *room) {
    const ChfPlot *plot = whole->plot;
    guint count = plot->panels->len;
    guint most_columns = count;
    guint most_rows = count;
    if (plot->possible_panels > 0 || plot->panels_are_optional) {
        most_columns = count_fitting(chf_box_width(room), LEAST_WIDTH * whole->em);
        most_rows = count_fitting(chf_box_height(room), LEAST_HEIGHT * whole->em);
        count = MIN(count, most_columns * most_rows);
    }
    guint columns = MIN(plot->panel_columns > 0 ? plot->panel_columns : most_columns, count);
    Grid best = {count, columns, (count + columns - 1) / columns};
    double largest = 0;
    for (columns = 1; plot->panel_columns == 0 && columns <= most_columns; columns++) {
        guint rows = (count + columns - 1) / columns;
        double size = fmin(chf_box_width(room) / columns, BEST_SHAPE * chf_box_height(room) / rows);
        if (rows <= most_rows && size > largest) {
            largest = size;
            best = (Grid){count, columns, rows};
        }
    }
    return best;
}

/* NULL if the panels speak for themselves. */
static char *write_remark(const ChfPlot *plot, guint shown) {
    if (plot->panels_are_optional && plot->legend_title != NULL)
        return g_strdup_printf(_("Panels: %s"), plot->legend_title);
    return shown < plot->possible_panels
               ? g_strdup_printf(_("Conditions shown: the first %u of %u"), shown,
                                 plot->possible_panels)
               : NULL;
}

/* Takes their share from the edges of the room. */
static void place_outer_texts(ChfPanelTexts *self, const ChfFrame *whole, guint shown,
                              ChfBox *room) {
    double em = whole->em;
    g_autofree char *remark = write_remark(whole->plot, shown);
    self->remark = chf_text_make(
        remark, (ChfTextStyle){.size = REMARK_FONT * em, .max_width = chf_box_width(room)});
    self->remark.x = room->left;
    self->remark.y = room->top;
    room->top += self->remark.height;

    ChfText *x = &self->x_label;
    ChfText *y = &self->y_label;
    *y = chf_axes_make_label(&whole->plot->y, chf_box_height(room), em);
    y->x = room->left;
    y->y = (room->top + room->bottom + y->width) / 2;
    room->left += y->string != NULL ? y->height + LABEL_GAP * em : 0;
    *x = chf_axes_make_label(&whole->plot->x, chf_box_width(room), em);
    x->x = (room->left + room->right - x->width) / 2;
    x->y = room->bottom - x->height;
    room->bottom -= x->string != NULL ? x->height + LABEL_GAP * em : 0;
}

static gboolean have_same_categories(const ChfAxis *one, const ChfAxis *other) {
    return one->categories == NULL || other->categories == NULL
               ? one->categories == other->categories
               : g_strv_equal((gpointer)one->categories, (gpointer)other->categories);
}

static gboolean have_same_guides(const ChfPlot *one, const ChfPlot *other) {
    gboolean same = one->guides->len == other->guides->len;
    for (guint i = 0; same && i < one->guides->len; i++) {
        const ChfGuide *a = &g_array_index(one->guides, ChfGuide, i);
        const ChfGuide *b = &g_array_index(other->guides, ChfGuide, i);
        same = a->at == b->at && g_strcmp0(a->label, b->label) == 0;
    }
    return same;
}

/* What panels share is written only once for each column, or row. */
typedef struct {
    Grid grid;
    gboolean shares_x, shares_y, shares_guides;
    double guide_depth, heading_depth;
    ChfBox insets;      /* what the axes take around a data area */
    ChfPlace size, gap; /* of the data areas, and between them */
} Layout;

static void find_shared(Layout *layout, const GArray *frames) {
    const ChfFrame *first = frame_at(frames, 0);
    layout->shares_x = layout->shares_y = layout->shares_guides = TRUE;
    for (guint i = 0; i < layout->grid.count; i++) {
        const ChfFrame *frame = frame_at(frames, i);
        layout->shares_x &= have_same_categories(&first->plot->x, &frame->plot->x);
        layout->shares_y &= have_same_categories(&first->plot->y, &frame->plot->y);
        layout->shares_guides &= have_same_guides(first->plot, frame->plot);
        if (frame->plot->guides->len > 0)
            layout->guide_depth = GUIDE_ROW * frame->em;
    }
}

static GArray *make_headings(const GArray *frames, Layout *layout, ChfTextStyle style) {
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < layout->grid.count; i++) {
        const char *title = frame_at(frames, i)->plot->title;
        g_ptr_array_add(titles, g_utf8_make_valid(title != NULL ? title : "", -1));
        g_array_append_val(all, i);
    }
    GArray *headings = chf_labels_fit(titles, all, style);
    for (int i = 0; i < HEADING_STEPS && chf_labels_are_shortened(headings); i++) {
        style.size *= HEADING_STEP;
        style.bold = FALSE;
        g_array_unref(headings);
        headings = chf_labels_fit(titles, all, style);
    }
    if (chf_labels_are_shortened(headings)) {
        g_autoptr(GPtrArray) trimmed = chf_labels_trim(titles);
        g_array_unref(headings);
        headings = chf_labels_fit(trimmed, all, style);
    }
    layout->heading_depth = 0;
    for (guint i = 0; i < headings->len; i++)
        layout->heading_depth =
            fmax(layout->heading_depth, g_array_index(headings, ChfText, i).height);
    return headings;
}

static ChfBox room_around(const Layout *layout, ChfPlace corner) {
    const ChfBox *insets = &layout->insets;
    return (ChfBox){corner.x - insets->left, corner.y - insets->top,
                    corner.x + layout->size.x + insets->right,
                    corner.y + layout->size.y + insets->bottom};
}

/* Tries the axes out at the present size, and shares the room out anew by what they took. */
static void refit(Layout *layout, ChfFrame frame, const ChfBox *room) {
    ChfBox tried = room_around(layout, (ChfPlace){0});
    ChfAxes axes = chf_axes_make(&frame, tried);
    const GArray *numbers = axes.x.tick_labels;
    double overhang = numbers->len > 0 ? frame.area.left - g_array_index(numbers, ChfText, 0).x : 0;
    chf_axes_clear(&axes);

    ChfBox *insets = &layout->insets;
    *insets = (ChfBox){frame.area.left - tried.left, frame.area.top - tried.top,
                       fmax(tried.right - frame.area.right, 0),
                       fmax(tried.bottom - frame.area.bottom, 0)};
    double gap = GAP * frame.em;
    double above = layout->heading_depth + insets->top;
    layout->gap.x =
        fmax(gap, insets->right + (layout->shares_y ? fmax(overhang, 0) : insets->left) + gap / 2);
    layout->gap.y = above + (layout->shares_guides ? 0 : layout->guide_depth) +
                    (layout->shares_x ? gap : insets->bottom);
    Grid grid = layout->grid;
    double width = chf_box_width(room) - insets->left - insets->right;
    double height = chf_box_height(room) - above - layout->guide_depth - insets->bottom;
    layout->size =
        (ChfPlace){fmax((width + layout->gap.x) / grid.columns - layout->gap.x, frame.em),
                   fmax((height + layout->gap.y) / grid.rows - layout->gap.y, frame.em)};
}

static ChfPane *place_panel(const Layout *layout, const ChfFrame *frame, guint i,
                            const ChfBox *room, ChfText *heading) {
    Grid grid = layout->grid;
    guint row = i / grid.columns;
    guint column = i % grid.columns;
    ChfPlace corner = {room->left + layout->insets.left + column * (layout->size.x + layout->gap.x),
                       room->top + layout->heading_depth + layout->guide_depth +
                           layout->insets.top + row * (layout->size.y + layout->gap.y)};
    double depth = row == 0 || !layout->shares_guides ? layout->guide_depth : 0;
    ChfBox own = room_around(layout, corner);
    ChfPane *pane = chf_pane_new_panel(frame, own, depth);
    if (layout->shares_x && i + grid.columns < grid.count)
        chf_ruler_mute(&pane->axes.x);
    if (layout->shares_y && column > 0)
        chf_ruler_mute(&pane->axes.y);
    heading->x =
        fmin(corner.x + (layout->size.x - heading->width) / 2, room->right - heading->width);
    /* It reaches into the gap that is left above the axes for their topmost number. */
    heading->y = own.top - depth - heading->height + (depth > 0 ? 0 : layout->insets.top / 4);
    return pane;
}

/* Facets share their named lines, so a name need not cover marks if another facet has it clear. */
static void drop_covering_names(const GPtrArray *panes) {
    g_autoptr(GHashTable) clear = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) covering = g_ptr_array_new();
    for (guint i = 0; i < panes->len; i++) {
        const ChfPane *pane = panes->pdata[i];
        for (guint j = 0; j < pane->names->len; j++) {
            ChfText *name = &g_array_index(pane->names, ChfText, j);
            if (name->string != NULL && chf_references_name_is_clear(&pane->frame, name))
                g_hash_table_add(clear, name->string);
            else if (name->string != NULL)
                g_ptr_array_add(covering, name);
        }
    }
    for (guint i = 0; i < covering->len; i++) {
        if (g_hash_table_contains(clear, ((ChfText *)covering->pdata[i])->string))
            chf_text_clear(covering->pdata[i]);
    }
}

ChfPanelTexts chf_panels_place(const ChfFrame *whole, GArray *frames, ChfBox room,
                               GPtrArray *panes) {
    ChfPanelTexts texts = {0};
    Layout layout = {choose_grid(whole, &room)};
    Grid grid = layout.grid;
    place_outer_texts(&texts, whole, grid.count, &room);
    layout.size = (ChfPlace){fmax(chf_box_width(&room), whole->em) / grid.columns,
                             fmax(chf_box_height(&room), whole->em) / grid.rows};
    double em = fmin(whole->em * (grid.count > 1 ? PANEL_FONT : 1),
                     fmin(layout.size.x / CRAMPED_WIDTH, layout.size.y / CRAMPED_HEIGHT));
    ChfTextStyle style = {.size = HEADING_FONT * em,
                          .bold = TRUE,
                          .centred = TRUE,
                          .max_lines = layout.size.y >= ROOMY_HEIGHT * em ? 2 : 1};
    for (guint i = 0; i < grid.count; i++)
        frame_at(frames, i)->em = em;
    find_shared(&layout, frames);
    for (guint i = 0; i < grid.count; i++)
        frame_at(frames, i)->grid_size =
            (ChfPlace){layout.shares_y ? chf_box_width(&room) : layout.size.x,
                       layout.shares_x ? chf_box_height(&room) : layout.size.y};
    for (int round = 0; round < FITTING_ROUNDS; round++) {
        style.max_width = layout.size.x + fmax(layout.gap.x - GAP * em, 0);
        g_clear_pointer(&texts.headings, g_array_unref);
        texts.headings = make_headings(frames, &layout, style);
        refit(&layout, *frame_at(frames, 0), &room);
    }
    for (guint i = 0; i < grid.count; i++)
        g_ptr_array_add(panes, place_panel(&layout, frame_at(frames, i), i, &room,
                                           &g_array_index(texts.headings, ChfText, i)));
    if (whole->plot->possible_panels == 0)
        drop_covering_names(panes);
    return texts;
}

void chf_panel_texts_clear(ChfPanelTexts *self) {
    g_clear_pointer(&self->headings, g_array_unref);
    chf_text_clear(&self->remark);
    chf_text_clear(&self->x_label);
    chf_text_clear(&self->y_label);
}

void chf_panel_texts_paint(const ChfPanelTexts *self, gboolean dark, cairo_t *cr) {
    chf_palette_use_ink(cr, CHF_INK_QUIET, dark);
    chf_text_paint(&self->remark, cr);
    chf_palette_use_ink(cr, CHF_INK_TEXT, dark);
    chf_text_array_paint(self->headings, cr);
    chf_text_paint(&self->x_label, cr);
    chf_text_paint_upwards(&self->y_label, cr);
}
