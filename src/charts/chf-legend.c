#include "charts/chf-legend.h"

#include "charts/chf-labels.h"
#include "charts/chf-marks.h"
#include "charts/chf-palette.h"

#include <glib/gi18n.h>

/* In font sizes. */
#define FONT 0.9
#define LINE (FONT * CHF_LINE_HEIGHT)
#define KEY_WIDTH 2.0
#define KEY_ROOM 2.4
#define COLUMN_GAP 1.0
#define GAP_BESIDE 1.0
#define GAP_BELOW 0.5
#define NARROWEST_LABEL 7.0
#define LEAST_AXES_HEIGHT 8.0

/* The most that the legend takes of the room's width or height. */
#define SHARE_BESIDE 0.36
#define SHARE_BELOW 0.36
#define MOST_LINES 3

/* A longer list would only crowd the data: the ramp of colours fills in between. */
#define MOST_IN_SUBSET 12
#define LEAST_LEGIBILITY 0.65

/* One way to lay the entries out; lengths are in font sizes. */
typedef struct {
    gboolean beside;
    guint entries, rows;
    int lines;          /* for each label */
    double label_width; /* the most it may have */
    double legibility;  /* the share of the widest label that fits; above 1 on a single line */
    double cost;        /* the share of the room that is taken */
} Grid;

typedef struct {
    double width, height; /* of the room */
    double widest;        /* label */
    double title_width;
    guint entries;
    gboolean on_ramp;     /* their colours */
    gboolean needs_width; /* for the names of categories */
} Demand;

static double width_allowed(const Demand *demand, gboolean beside) {
    return beside ? SHARE_BESIDE * demand->width - GAP_BESIDE : demand->width;
}

static Grid make_grid(const Demand *demand, guint entries, gboolean beside, guint columns) {
    double width = width_allowed(demand, beside);
    double headings = (demand->title_width > 0) + (entries < demand->entries);
    double below = fmin(SHARE_BELOW * demand->height, demand->height - LEAST_AXES_HEIGHT);
    double height = beside ? demand->height - 2 * headings * LINE : below - headings * LINE;
    Grid grid = {.beside = beside, .entries = entries, .rows = (entries + columns - 1) / columns};
    grid.label_width = (width + COLUMN_GAP) / columns - COLUMN_GAP - KEY_ROOM;
    grid.lines = (int)CLAMP(height / LINE / grid.rows, !beside && grid.rows == 1, MOST_LINES);
    if (grid.lines == 0 || grid.label_width < fmin(demand->widest, NARROWEST_LABEL))
        return (Grid){0};

    if (grid.label_width >= demand->widest) {
        grid.lines = 1;
        grid.legibility = 2;
    } else {
        /* Wrapping wastes the end of each line but the last. */
        double per_label = grid.label_width * (1 + 0.75 * (grid.lines - 1));
        grid.legibility = fmin(1, per_label / demand->widest);
    }
    double column = fmin(demand->widest, grid.label_width) + KEY_ROOM + COLUMN_GAP;
    grid.cost = beside ? fmax(columns * column, demand->title_width) / demand->width
                       : (grid.rows * grid.lines + headings) * LINE / demand->height;
    grid.cost *= beside && demand->needs_width ? 2 : 1;
    return grid;
}

static gboolean is_better(const Grid *grid, const Grid *best) {
    return grid->legibility > best->legibility ||
           (grid->legibility == best->legibility && grid->cost < best->cost);
}

/* The most legible grid, then the smallest; one without entries if none fits. */
static Grid best_grid(const Demand *demand, guint entries) {
    Grid best = {0};
    for (guint columns = 1; columns <= entries && columns * KEY_ROOM < demand->width; columns++) {
        for (int beside = FALSE; beside <= TRUE; beside++) {
            Grid grid = make_grid(demand, entries, beside, columns);
            if (is_better(&grid, &best))
                best = grid;
        }
    }
    return best;
}

/* Colours that are not on a ramp cannot be guessed, so each needs its entry, however short. */
static Grid choose_grid(const Demand *demand) {
    Grid all = best_grid(demand, demand->entries);
    if (all.legibility >= LEAST_LEGIBILITY || (all.entries > 0 && !demand->on_ramp))
        return all;

    Grid best = {
        .entries = 1, .rows = 1, .lines = 1, .label_width = fmax(1, demand->width - KEY_ROOM)};
    for (guint entries = MIN(demand->entries - 1, MOST_IN_SUBSET);
         entries > 1 && best.legibility < 1; entries--) {
        Grid subset = best_grid(demand, entries);
        if (subset.legibility > best.legibility)
            best = subset;
    }
    return best;
}

/* What to multiply the font by. Once that is done, `demand` is in the new font's sizes. */
static double shrink_to_fit(Demand *demand) {
    static const double scales[] = {1, 0.88, 0.76};
    for (gsize i = 0; i < G_N_ELEMENTS(scales); i++) {
        Demand shrunk = *demand;
        shrunk.width /= scales[i];
        shrunk.height /= scales[i];
        if (best_grid(&shrunk, shrunk.entries).legibility >= 1) {
            *demand = shrunk;
            return scales[i];
        }
    }
    return 1;
}

static double measure(const char *string, gboolean bold) {
    ChfText text = chf_text_make(string, (ChfTextStyle){.size = FONT, .bold = bold});
    chf_text_clear(&text);
    return text.width;
}

static double measure_widest(const GPtrArray *labels) {
    double widest = 0;
    for (guint i = 0; i < labels->len; i++)
        widest = fmax(widest, measure(g_ptr_array_index(labels, i), FALSE));
    return widest;
}

static gboolean has_marks_in(const ChfFrame *frame, guint colour) {
    gboolean any = FALSE;
    for (guint i = 0; i < frame->plot->series->len && !any; i++) {
        const ChfSeries *series = chf_frame_series(frame, i);
        any = series->colour == colour && chf_frame_has_series(frame, series);
    }
    return any;
}

/* An entry without marks would otherwise seem to be hidden under the others. */
static char *label_of(const ChfFrame *frame, const ChfSeries *series) {
    g_autofree char *label = g_utf8_make_valid(series->label, -1);
    if (!frame->has_data || frame->plot->layout != NULL || series->is_hidden ||
        chf_frame_has_series(frame, series) || has_marks_in(frame, series->colour))
        return g_steal_pointer(&label);
    /* Translators: a legend entry; %s is the name of a condition. */
    return g_strdup_printf(_("%s (no data)"), label);
}

static GArray *spread_evenly(guint count, guint total) {
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < count; i++) {
        guint index = count == 1 ? 0 : (guint)lround((double)i * (total - 1) / (count - 1));
        g_array_append_val(chosen, index);
    }
    return chosen;
}

static void make_headings(ChfLegend *legend, const ChfFrame *frame, const Demand *demand,
                          const Grid *grid) {
    ChfTextStyle style = {.size = FONT * legend->em,
                          .max_width = fmax(1, width_allowed(demand, grid->beside)) * legend->em,
                          .max_lines = grid->beside ? 2 : 1};
    if (grid->entries < demand->entries) {
        /* Translators: the legend has room for only some of the series that are drawn. */
        g_autofree char *remark =
            g_strdup_printf(_("%u of %u listed"), grid->entries, demand->entries);
        legend->remark = chf_text_make(remark, style);
    }
    style.bold = TRUE;
    style.max_lines = 2;
    legend->title = chf_text_make(frame->plot->legend_title, style);
}

static void shift(ChfText *text, double x, double y) {
    text->x += x;
    text->y += y;
}

static void shift_entries(ChfLegend *legend, double x, double y) {
    shift(&legend->remark, x, y);
    for (guint i = 0; i < legend->labels->len; i++)
        shift(&g_array_index(legend->labels, ChfText, i), x, y);
}

/* Lays the entries and the remark out from 0, 0 and returns the box that they fill. */
static ChfBox arrange_entries(ChfLegend *legend, const Grid *grid, double em) {
    double row_height = 0;
    for (guint i = 0; i < legend->labels->len; i++)
        row_height = fmax(row_height, g_array_index(legend->labels, ChfText, i).height);

    double left = 0;
    double right = -COLUMN_GAP * em;
    for (guint i = 0; i < legend->labels->len; i++) {
        ChfText *label = &g_array_index(legend->labels, ChfText, i);
        if (i % grid->rows == 0)
            left = right + COLUMN_GAP * em;
        label->x = left + KEY_ROOM * em;
        label->y = (i % grid->rows) * row_height;
        right = fmax(right, label->x + label->width);
    }
    legend->remark.y = grid->rows * row_height;
    return (ChfBox){.right = fmax(right, legend->remark.width),
                    .bottom = legend->remark.y + legend->remark.height};
}

/* Below the axes, the title goes before the entries if there is room, which saves a line. */
static ChfBox arrange(ChfLegend *legend, const Grid *grid, double em, const ChfBox *room) {
    ChfBox size = arrange_entries(legend, grid, em);
    const ChfText *title = &legend->title;
    double indent = title->width + COLUMN_GAP * em;
    if (title->string != NULL && !grid->beside && indent + size.right <= chf_box_width(room)) {
        shift_entries(legend, indent, 0);
        size.right += indent;
    } else {
        shift_entries(legend, 0, title->height);
        size.right = fmax(size.right, title->width);
        size.bottom += title->height;
    }
    return size;
}

static void place(ChfLegend *legend, const Grid *grid, double em, ChfBox *room) {
    ChfBox size = arrange(legend, grid, em, room);
    double x =
        grid->beside ? room->right - size.right : (room->left + room->right - size.right) / 2;
    double y = grid->beside ? room->top : room->bottom - size.bottom;
    if (grid->beside)
        room->right = x - GAP_BESIDE * em;
    else
        room->bottom = y - GAP_BELOW * em;

    shift(&legend->title, x, y);
    shift_entries(legend, x, y);
}

ChfLegend chf_legend_make(const ChfFrame *frame, ChfBox *room) {
    double em = frame->em;
    Demand demand = {.width = chf_box_width(room) / em,
                     .height = fmax(1, chf_box_height(room) / em),
                     .title_width = measure(frame->plot->legend_title, TRUE)};
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) labelled = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < frame->plot->series->len; i++) {
        if (chf_frame_series(frame, i)->label == NULL)
            continue;
        g_ptr_array_add(labels, label_of(frame, chf_frame_series(frame, i)));
        g_array_append_val(labelled, i);
    }
    demand.entries = labels->len;
    demand.needs_width = frame->plot->x.categories != NULL;
    demand.on_ramp = chf_palette_is_ramp(MIN(labels->len, frame->colours));
    if (demand.entries == 0)
        return (ChfLegend){.series = g_steal_pointer(&labelled), .labels = chf_text_array_new()};

    demand.widest = measure_widest(labels);
    em *= shrink_to_fit(&demand);
    if (best_grid(&demand, demand.entries).legibility < 1) {
        g_autoptr(GPtrArray) whole = labels;
        labels = chf_labels_trim(whole);
        demand.widest = measure_widest(labels);
    }
    Grid grid = choose_grid(&demand);
    ChfTextStyle style = {
        .size = FONT * em, .max_width = grid.label_width * em, .max_lines = grid.lines};
    ChfLegend legend = {em, .series = spread_evenly(grid.entries, demand.entries)};
    legend.labels = chf_labels_fit(labels, legend.series, style);
    for (guint i = 0; i < legend.series->len; i++) {
        guint *entry = &g_array_index(legend.series, guint, i);
        *entry = g_array_index(labelled, guint, *entry);
    }
    make_headings(&legend, frame, &demand, &grid);
    place(&legend, &grid, em, room);
    return legend;
}

void chf_legend_clear(ChfLegend *legend) {
    chf_text_clear(&legend->title);
    chf_text_clear(&legend->remark);
    g_clear_pointer(&legend->series, g_array_unref);
    g_clear_pointer(&legend->labels, g_array_unref);
}

static const ChfSeries *entry_at(const ChfLegend *legend, const ChfFrame *frame, guint i) {
    return chf_frame_series(frame, g_array_index(legend->series, guint, i));
}

void chf_legend_paint(const ChfLegend *legend, const ChfFrame *frame, cairo_t *cr) {
    double em = legend->em;
    ChfFrame samples = *frame;
    samples.em = em;
    for (guint i = 0; i < legend->labels->len; i++) {
        const ChfText *label = &g_array_index(legend->labels, ChfText, i);
        double left = label->x - KEY_ROOM * em;
        ChfBox key = {left, label->y + 0.2 * em, left + KEY_WIDTH * em,
                      label->y + (LINE - 0.2) * em};
        gboolean is_hidden = entry_at(legend, frame, i)->is_entry_hidden;
        if (!is_hidden)
            chf_marks_paint_key(&samples, g_array_index(legend->series, guint, i), &key, cr);
        chf_palette_use_ink(cr, is_hidden ? CHF_INK_QUIET : CHF_INK_TEXT, frame->dark);
        (is_hidden ? chf_text_paint_struck : chf_text_paint)(label, cr);
    }
    chf_palette_use_ink(cr, CHF_INK_TEXT, frame->dark);
    chf_text_paint(&legend->title, cr);
    chf_palette_use_ink(cr, CHF_INK_QUIET, frame->dark);
    chf_text_paint(&legend->remark, cr);
}

const char *chf_legend_find(const ChfLegend *legend, const ChfFrame *frame, ChfPlace place) {
    int i = chf_text_array_find(legend->labels, place.x, place.y, KEY_ROOM * legend->em);
    return i >= 0 ? entry_at(legend, frame, i)->label : NULL;
}
