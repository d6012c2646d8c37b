#include "charts/chf-axes.h"

#include "charts/chf-numerals.h"
#include "charts/chf-palette.h"
#include "charts/chf-pixels.h"
#include "charts/chf-ticks.h"

/* In font sizes. */
#define TICK_FONT 0.9
#define PANEL_FONT 0.8
#define NARROWEST_NUMBERED_PANEL 4.8
#define TICK_LENGTH 0.35
#define TICK_ROOM 0.55
#define LABEL_GAP 0.3
#define X_PITCH 3.6
#define Y_PITCH 2.0

#define MOST_TICKS 11

/* The most that the names of categories take of the room. */
#define NAMES_SHARE 0.3

static void clear_ticks(ChfRuler *ruler) {
    g_clear_pointer(&ruler->ticks, g_array_unref);
    g_clear_pointer(&ruler->tick_labels, g_array_unref);
}

/* No ticks if `most` is 0. */
static void set_ticks(ChfRuler *ruler, const ChfScale *scale, int most, double em) {
    clear_ticks(ruler);
    ruler->ticks =
        most > 0 ? chf_ticks_new(scale, most) : g_array_new(FALSE, FALSE, sizeof(ChfTick));
    ruler->tick_labels = chf_text_array_new();
    for (guint i = 0; i < ruler->ticks->len; i++) {
        const char *label = g_array_index(ruler->ticks, ChfTick, i).label;
        if (label == NULL)
            break;
        ChfText text = chf_text_make(label, (ChfTextStyle){.size = TICK_FONT * em});
        g_array_append_val(ruler->tick_labels, text);
    }
}

static ChfText *tick_label(const ChfRuler *ruler, guint i) {
    return &g_array_index(ruler->tick_labels, ChfText, i);
}

static double tick_place(const ChfRuler *ruler, const ChfScale *scale, guint i) {
    return chf_scale_map(scale, g_array_index(ruler->ticks, ChfTick, i).value);
}

/* Without data, only a range that the plot fixes means anything. */
static int tick_budget(const ChfFrame *frame, const ChfAxis *axis, double length, double pitch) {
    if (axis->categories != NULL || (!frame->is_scaled && (isnan(axis->low) || isnan(axis->high))))
        return 0;
    const ChfScale *scale = axis == &frame->plot->x ? &frame->x : &frame->y;
    double most = axis->whole ? CLAMP(scale->high - scale->low + 1, 2, MOST_TICKS) : MOST_TICKS;
    return (int)fmin(fmax(length / (pitch * frame->em) + 1, 3), most);
}

/* These two place the labels along their axis and return FALSE if any of them collide. */
static gboolean place_y_labels(const ChfRuler *ruler, const ChfFrame *frame) {
    gboolean apart = TRUE;
    for (guint i = 0; i < ruler->tick_labels->len; i++) {
        ChfText *text = tick_label(ruler, i);
        text->y = tick_place(ruler, &frame->y, i) - text->height / 2;
        apart &= i == 0 || text->y + text->height <= tick_label(ruler, i - 1)->y;
    }
    return apart;
}

static gboolean place_x_labels(const ChfRuler *ruler, const ChfFrame *frame) {
    double free_from = -INFINITY;
    gboolean apart = TRUE;
    for (guint i = 0; i < ruler->tick_labels->len; i++) {
        ChfText *text = tick_label(ruler, i);
        text->x = tick_place(ruler, &frame->x, i) - text->width / 2;
        text->y = frame->area.bottom + TICK_ROOM * frame->em;
        apart &= text->x >= free_from;
        free_from = text->x + text->width + 0.6 * frame->em;
    }
    return apart;
}

/* Narrows the data area until the outer labels lie within `room`. */
static void make_room_for_x_labels(const ChfRuler *ruler, ChfFrame *frame, const ChfBox *room) {
    guint count = ruler->tick_labels->len;
    for (int pass = 0; pass < 4 && count > 0; pass++) {
        ChfBox area = frame->area;
        double left = tick_place(ruler, &frame->x, 0) - tick_label(ruler, 0)->width / 2;
        double right =
            tick_place(ruler, &frame->x, count - 1) + tick_label(ruler, count - 1)->width / 2;
        area.left += fmax(0, room->left - left);
        area.right -= fmax(0, right - room->right);
        chf_frame_place(frame, area);
    }
}

/* Tries ever fewer ticks. Where not even two fit, one is better than two on top of each other. */
static void fit_y_ticks(ChfRuler *ruler, const ChfFrame *frame) {
    const ChfAxis *axis = &frame->plot->y;
    int most =
        axis->label == NULL ? 0 : tick_budget(frame, axis, chf_box_height(&frame->area), Y_PITCH);
    do {
        set_ticks(ruler, &frame->y, most, frame->em);
        if (place_y_labels(ruler, frame))
            return;
    } while (--most >= 2);
    g_array_set_size(ruler->tick_labels, 1);
}

static void fit_x_ticks(ChfRuler *ruler, ChfFrame *frame, ChfBox area, const ChfBox *room) {
    int most = tick_budget(frame, &frame->plot->x, chf_box_width(&area), X_PITCH);
    do {
        set_ticks(ruler, &frame->x, most, frame->em);
        chf_frame_place(frame, area);
        make_room_for_x_labels(ruler, frame, room);
        if (place_x_labels(ruler, frame))
            return;
    } while (--most >= 2);
    g_array_set_size(ruler->tick_labels, 1);
}

/* Each panel has its first and last step marked, or else none has. */
static void fit_panel_ticks(ChfRuler *ruler, const ChfFrame *frame) {
    const ChfAxis *axis = &frame->plot->x;
    g_autofree char *last = chf_numerals_format(axis->panel_span, 0, 0, FALSE);
    for (guint i = 2 * (guint)ceil(frame->x.low); i < 2 * ceil(frame->x.high); i++) {
        ChfTick tick = {chf_axis_in_panel(axis, i / 2, i % 2 * axis->panel_span)};
        ChfText text =
            chf_text_make(i % 2 == 0 ? "0" : last, (ChfTextStyle){.size = PANEL_FONT * frame->em});
        /* They lie inside their panel, clear of the next one's. */
        double inset = fmin(text.width, PANEL_FONT * frame->em / 2) / 2;
        text.x = chf_scale_map(&frame->x, tick.value) + (i % 2 == 0 ? -inset : inset - text.width);
        text.y = frame->area.bottom + TICK_ROOM * frame->em;
        g_array_append_val(ruler->ticks, tick);
        g_array_append_val(ruler->tick_labels, text);
    }
}

ChfText chf_axes_make_label(const ChfAxis *axis, double length, double em) {
    ChfTextStyle style = {
        .size = em, .centred = TRUE, .max_width = fmax(length, em), .max_lines = 2};
    return chf_text_make(axis->label, style);
}

static double depth_of_label(const ChfRuler *ruler, double em) {
    return ruler->label.string == NULL ? 0 : ruler->label.height + LABEL_GAP * em;
}

static double depth_of_y_ticks(const ChfRuler *ruler, double em) {
    double depth = ruler->names.depth > 0 ? ruler->names.depth + TICK_ROOM * em : 0;
    for (guint i = 0; i < ruler->tick_labels->len; i++)
        depth = fmax(depth, tick_label(ruler, i)->width + TICK_ROOM * em);
    return depth;
}

/* Fits the y axis above an x axis whose ticks and names take `depth`, and returns the data area. */
static ChfBox fit_y_axis(ChfAxes *axes, ChfFrame *frame, const ChfBox *room, double depth) {
    double em = frame->em;
    ChfBox area = *room;
    area.top += TICK_FONT * CHF_LINE_HEIGHT * em / 2;
    area.bottom -= TICK_ROOM * em + depth + depth_of_label(&axes->x, em);
    chf_frame_place(frame, area);
    fit_y_ticks(&axes->y, frame);
    chf_category_names_clear(&axes->y.names);
    axes->y.names = chf_category_names_make(
        frame->plot->y.categories, &frame->y, FALSE, chf_box_height(&area),
        NAMES_SHARE * (frame->is_panel ? frame->grid_size.x : chf_box_width(room)), em);
    area.left += depth_of_label(&axes->y, em) + depth_of_y_ticks(&axes->y, em);
    return area;
}

ChfAxes chf_axes_make(ChfFrame *frame, ChfBox room) {
    const ChfAxis *axis = &frame->plot->x;
    double em = frame->em;
    ChfAxes axes = {0};
    if (!frame->is_panel) {
        axes.x.label = chf_axes_make_label(axis, chf_box_width(&room), em);
        axes.y.label = chf_axes_make_label(&frame->plot->y, chf_box_height(&room), em);
    }
    ChfBox area = fit_y_axis(&axes, frame, &room, TICK_FONT * CHF_LINE_HEIGHT * em);
    axes.x.names = chf_category_names_make(
        axis->categories, &frame->x, TRUE, chf_box_width(&area),
        NAMES_SHARE * (frame->is_panel ? frame->grid_size.y : chf_box_height(&room)), em);
    double panel = chf_box_width(&area) / (frame->x.high - frame->x.low);
    gboolean numbered =
        axis->panel_span > 0 && frame->is_scaled && panel >= NARROWEST_NUMBERED_PANEL * em;
    double numbers = numbered ? PANEL_FONT * CHF_LINE_HEIGHT * em : 0;
    if (axis->categories != NULL)
        area = fit_y_axis(&axes, frame, &room, numbers + axes.x.names.depth);
    fit_x_ticks(&axes.x, frame, area, &room);
    if (numbered)
        fit_panel_ticks(&axes.x, frame);

    area = frame->area;
    chf_category_names_place(&axes.x.names, &frame->x, TRUE,
                             area.bottom + TICK_ROOM * em + numbers);
    chf_category_names_place(&axes.y.names, &frame->y, FALSE, area.left - TICK_ROOM * em);
    for (guint i = 0; i < axes.y.tick_labels->len; i++)
        tick_label(&axes.y, i)->x = area.left - TICK_ROOM * em - tick_label(&axes.y, i)->width;
    ChfText *x = &axes.x.label;
    ChfText *y = &axes.y.label;
    x->x = fmin((area.left + area.right - x->width) / 2, room.right - x->width);
    x->y = room.bottom - x->height;
    y->x = room.left;
    y->y = fmax((area.top + area.bottom + y->width) / 2, room.top + y->width);
    return axes;
}

static void ruler_clear(ChfRuler *ruler) {
    clear_ticks(ruler);
    chf_category_names_clear(&ruler->names);
    chf_text_clear(&ruler->label);
}

void chf_ruler_mute(ChfRuler *ruler) {
    for (guint i = 0; i < ruler->tick_labels->len; i++)
        chf_text_clear(tick_label(ruler, i));
    g_array_set_size(ruler->names.texts, 0);
}

void chf_axes_clear(ChfAxes *axes) {
    ruler_clear(&axes->x);
    ruler_clear(&axes->y);
}

static double tick_length(const ChfRuler *ruler, guint i, double em) {
    return TICK_LENGTH * em * (i < ruler->tick_labels->len ? 1 : 0.55);
}

static void paint_grid(const ChfAxes *axes, const ChfFrame *frame, cairo_t *cr) {
    const ChfBox *area = &frame->area;
    double width = CHF_RULE_WIDTH * frame->em;
    chf_palette_use_ink(cr, CHF_INK_GRID, frame->dark);
    for (guint i = 0; i < axes->x.tick_labels->len; i++)
        chf_pixels_rule(cr, tick_place(&axes->x, &frame->x, i), area->top, 0, chf_box_height(area),
                        width);
    for (guint i = 1 + (guint)ceil(frame->x.low);
         frame->plot->x.panel_span > 0 && axes->x.ticks->len == 0 && i < frame->x.high; i++)
        chf_pixels_rule(cr, chf_scale_map(&frame->x, i - 0.5), area->top, 0, chf_box_height(area),
                        width);
    for (guint i = 1 + (guint)ceil(frame->y.low); frame->plot->y.ruled && i < frame->y.high; i++)
        chf_pixels_rule(cr, area->left, chf_scale_map(&frame->y, i - 0.5), chf_box_width(area), 0,
                        width);
    for (guint i = 0; i < axes->y.tick_labels->len; i++)
        chf_pixels_rule(cr, area->left, tick_place(&axes->y, &frame->y, i), chf_box_width(area), 0,
                        width);
}

void chf_axes_paint(const ChfAxes *axes, const ChfFrame *frame, cairo_t *cr) {
    const ChfBox *area = &frame->area;
    double width = CHF_RULE_WIDTH * frame->em;
    if (frame->has_data)
        paint_grid(axes, frame, cr);

    chf_palette_use_ink(cr, CHF_INK_QUIET, frame->dark);
    if (!frame->has_cells)
        chf_pixels_rule(cr, area->left, area->bottom, chf_box_width(area), 0, width);
    if (!frame->has_cells && frame->plot->y.label != NULL)
        chf_pixels_rule(cr, area->left, area->top, 0, chf_box_height(area), width);
    for (guint i = 0; i < axes->x.ticks->len; i++) {
        double length = tick_length(&axes->x, i, frame->em);
        chf_pixels_rule(cr, tick_place(&axes->x, &frame->x, i), area->bottom, 0, length, width);
    }
    for (guint i = 0; i < axes->y.ticks->len; i++) {
        double length = tick_length(&axes->y, i, frame->em);
        chf_pixels_rule(cr, area->left - length, tick_place(&axes->y, &frame->y, i), length, 0,
                        width);
    }

    chf_palette_use_ink(cr, CHF_INK_TEXT, frame->dark);
    chf_text_array_paint(axes->x.tick_labels, cr);
    chf_text_array_paint(axes->y.tick_labels, cr);
    chf_category_names_paint(&axes->x.names, cr);
    chf_category_names_paint(&axes->y.names, cr);
    chf_text_paint(&axes->x.label, cr);
    chf_text_paint_upwards(&axes->y.label, cr);
}
