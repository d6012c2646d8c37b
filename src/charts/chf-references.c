#include "charts/chf-references.h"

#include "charts/chf-pen.h"
#include "charts/chf-reading.h"
#include "charts/chf-text.h"

/* In font sizes. */
#define LINE_WIDTH 0.1
#define MARK_RADIUS 0.42
#define SIDE_BY_SIDE 0.2
#define OVERSHOOT 0.45
#define STUB 1.3
#define NAME_FONT 0.85
#define NAME_GAP 0.2
#define NAME_ELBOW_ROOM 0.5
#define OBSTACLE_PITCH 0.4
#define MARKER_REACH 0.22

/* A condition's colour is mixed with this much ink, to show against its own marks. */
#define SHADE 0.3
#define MOST_COLOURS 4
#define MOST_FULL_UPRIGHTS 12 /* more would hide the data */
#define MOST_READ 4
#define MOST_OBSTACLES 2000 /* of one series */
#define FEW_POINTS 5        /* any of which might seem to have a name */
#define HALO 0.45           /* of a name's gap */
#define NAME_PLACES 32
#define MARGIN_WIDTH 5.6 /* in font sizes: the most that names take beside the axes */
#define NEAR_EDGE 0.12   /* of the axes' width */
#define CONFUSION 2.5    /* as bad as covering so many marks */

static const ChfReference *reference_at(const ChfFrame *frame, guint i) {
    return frame->plot->references->pdata[i];
}

/* Upright lines at one place stand side by side, or they would hide each other. */
static double find_upright_x(const ChfFrame *frame, guint index) {
    double x = chf_scale_map_near(&frame->x, reference_at(frame, index)->x[0]);
    double pitch = SIDE_BY_SIDE * frame->em;
    int before = 0;
    int after = 0;
    for (guint i = 0; i < frame->plot->guides->len; i++) {
        const ChfGuide *guide = &g_array_index(frame->plot->guides, ChfGuide, i);
        before += !guide->is_bare && fabs(chf_scale_map_near(&frame->x, guide->at) - x) < pitch / 4;
    }
    gboolean beside_guide = before > 0;
    for (guint i = 0; i < frame->plot->references->len; i++) {
        const ChfReference *other = reference_at(frame, i);
        if (i != index && other->is_upright &&
            fabs(chf_scale_map_near(&frame->x, other->x[0]) - x) < pitch / 4)
            *(i < index ? &before : &after) += 1;
    }
    if (before + after >= MOST_READ)
        return x;
    return x +
           pitch * (beside_guide ? (before % 2 == 1 ? before + 1 : -before) : before - after) / 2;
}

/* ChfPlace; a gap is NAN. */
static GArray *map_reference(const ChfFrame *frame, guint index) {
    const ChfReference *reference = reference_at(frame, index);
    GArray *places = g_array_new(FALSE, FALSE, sizeof(ChfPlace));
    if (reference->is_upright && !chf_scale_contains(&frame->x, reference->x[0]))
        return places;
    if (reference->is_upright) {
        double x = find_upright_x(frame, index);
        double bottom = frame->plot->references->len > MOST_FULL_UPRIGHTS
                            ? frame->area.top + STUB * frame->em
                            : frame->area.bottom;
        ChfPlace ends[] = {{x, frame->area.top - OVERSHOOT * frame->em}, {x, bottom}};
        return g_array_append_vals(places, ends, 2);
    }
    for (gsize i = 0; i < reference->n; i++) {
        ChfPlace place = {NAN, NAN};
        if (isfinite(reference->x[i] + reference->y[i]))
            place = (ChfPlace){chf_scale_map_near(&frame->x, reference->x[i]),
                               chf_scale_map_near(&frame->y, reference->y[i])};
        g_array_append_val(places, place);
    }
    return places;
}

static void append_segment(GArray *dots, ChfPlace from, ChfPlace to, double em) {
    double length = hypot(to.x - from.x, to.y - from.y);
    int steps = isnan(length) ? 0 : (int)fmin(length / (OBSTACLE_PITCH * em), MOST_OBSTACLES);
    for (int step = 1; step < steps; step++) {
        double share = (double)step / steps;
        ChfPlace dot = {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
        g_array_append_val(dots, dot);
    }
    if (!isnan(to.x + to.y))
        g_array_append_val(dots, to);
}

/* Appends places all along it. */
static void append_reference(GArray *dots, const ChfFrame *frame, guint index) {
    g_autoptr(GArray) places = map_reference(frame, index);
    for (guint i = 0; i < places->len; i++)
        append_segment(dots, g_array_index(places, ChfPlace, MAX(i, 1) - 1),
                       g_array_index(places, ChfPlace, i), frame->em);
}

static void append_marker(GArray *dots, ChfPlace middle, double em) {
    double radius = MARKER_REACH * em;
    ChfPlace rim[] = {{middle.x - radius, middle.y},
                      {middle.x + radius, middle.y},
                      {middle.x, middle.y - radius},
                      {middle.x, middle.y + radius}};
    g_array_append_vals(dots, rim, G_N_ELEMENTS(rim));
}

static GArray *list_obstacles(const ChfFrame *frame) {
    GArray *dots = g_array_new(FALSE, FALSE, sizeof(ChfPlace));
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        gboolean is_joined = series->mark == CHF_MARK_LINE || series->mark == CHF_MARK_ESTIMATES;
        for (gsize i = 0; i < series->n; i += 1 + series->n / MOST_OBSTACLES) {
            gsize from = is_joined && i > 0 ? i - 1 : i;
            if (series->mark != CHF_MARK_LINE || series->has_markers)
                append_marker(dots, chf_frame_locate(frame, index, i), frame->em);
            append_segment(dots, chf_frame_locate(frame, index, from),
                           chf_frame_locate(frame, index, i), frame->em);
        }
    }
    for (guint index = 0; index < frame->plot->references->len; index++)
        append_reference(dots, frame, index);
    return dots;
}

typedef struct {
    const ChfFrame *frame;
    GArray *obstacles, *names;
    double margin; /* that there is, right of the axes */
    double wanted;
} Naming;

static gboolean meets_name(const Naming *naming, const ChfText *text) {
    double gap = 1.5 * NAME_GAP * naming->frame->em;
    gboolean meets = FALSE;
    for (guint i = 0; i < naming->names->len; i++) {
        const ChfText *other = &g_array_index(naming->names, ChfText, i);
        meets |= other->x - gap < text->x + text->width &&
                 other->x + other->width + gap > text->x && other->y < text->y + text->height &&
                 other->y + other->height > text->y;
    }
    return meets;
}

/* The marks that the text would cover; INFINITY where it may not stand. */
static double cost_of(const Naming *naming, const ChfText *text) {
    const ChfBox *area = &naming->frame->area;
    double gap = NAME_GAP * naming->frame->em;
    ChfBox box = {text->x - gap / 2, text->y - HALO * gap, text->x + text->width + gap / 2,
                  text->y + text->height + HALO * gap};
    if (box.left < area->left || box.right > area->right + gap || box.top < area->top - 3 * gap ||
        box.bottom > area->bottom || meets_name(naming, text))
        return INFINITY;
    double cost = 0;
    for (guint i = 0; i < naming->obstacles->len; i++) {
        ChfPlace dot = g_array_index(naming->obstacles, ChfPlace, i);
        cost += dot.x > box.left && dot.x < box.right && dot.y > box.top && dot.y < box.bottom;
    }
    return cost;
}

/* A name that stands by another's mark or line would be taken for its name. */
static double confusion_of(const ChfFrame *frame, const GArray *strangers, const ChfText *text) {
    double reach = NAME_ELBOW_ROOM * frame->em;
    for (guint i = 0; i < strangers->len; i++) {
        ChfPlace dot = g_array_index(strangers, ChfPlace, i);
        if (dot.x > text->x - 2 * reach && dot.x < text->x + text->width + 2 * reach &&
            dot.y > text->y - reach && dot.y < text->y + text->height + reach)
            return CONFUSION;
    }
    return 0;
}

/* For a line that runs to the right edge. Without the room, it notes how much it would take. */
static gboolean place_in_margin(Naming *naming, const char *name, const GArray *dots) {
    const ChfBox *area = &naming->frame->area;
    double em = naming->frame->em;
    ChfPlace end = {-INFINITY, 0};
    for (guint i = 0; dots->len > 1 && i < dots->len; i++)
        end = g_array_index(dots, ChfPlace, i).x > end.x ? g_array_index(dots, ChfPlace, i) : end;
    if (end.x < area->right - NEAR_EDGE * chf_box_width(area))
        return FALSE;
    ChfText text = chf_text_make(
        name,
        (ChfTextStyle){.size = NAME_FONT * em, .max_width = MARGIN_WIDTH * em, .max_lines = 2});
    double width = text.width + 2 * NAME_GAP * em;
    text.x = area->right + 2 * NAME_GAP * em;
    text.y =
        CLAMP(end.y - text.height / 2, area->top - NAME_FONT * em / 2, area->bottom - text.height);
    naming->wanted = text.shortened ? naming->wanted : fmax(naming->wanted, width);
    gboolean fits = !text.shortened && width <= naming->margin && !meets_name(naming, &text);
    if (fits)
        g_array_append_val(naming->names, text);
    else
        chf_text_clear(&text);
    return fits;
}

/* Of equally clear places, it takes the one nearest to the line's end, and above it. */
static void place_name(Naming *naming, guint index) {
    static const ChfPlace sides[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1},
                                     {1, 0},   {-1, 0}, {0, -1}, {0, 1}};
    const ChfFrame *frame = naming->frame;
    g_autoptr(GArray) dots = g_array_new(FALSE, FALSE, sizeof(ChfPlace));
    g_autoptr(GArray) strangers = g_array_new(FALSE, FALSE, sizeof(ChfPlace));
    for (guint i = 0; i < frame->plot->references->len; i++)
        append_reference(i == index ? dots : strangers, frame, i);
    for (guint i = dots->len; chf_frame_is_cropped(frame) && i-- > 0;) {
        if (!chf_box_contains(&frame->area, g_array_index(dots, ChfPlace, i)))
            g_array_remove_index(dots, i);
    }
    for (guint i = 0; frame->points <= FEW_POINTS && i < frame->plot->series->len; i++) {
        const ChfSeries *series = chf_frame_series(frame, i);
        for (gsize j = 0; series->mark == CHF_MARK_POINTS && j < series->n; j++) {
            ChfPlace place = chf_frame_locate(frame, i, j);
            g_array_append_val(strangers, place);
        }
    }
    ChfText text = chf_text_make(
        reference_at(frame, index)->name,
        (ChfTextStyle){.size = NAME_FONT * frame->em, .max_width = chf_box_width(&frame->area)});
    ChfText best = text;
    double least = INFINITY;
    double gap = (dots->len == 1 ? MARK_RADIUS : NAME_GAP / 2) * frame->em;
    for (int i = (int)dots->len - 1; i >= 0 && least > 0; i -= 1 + (int)dots->len / NAME_PLACES) {
        ChfPlace dot = g_array_index(dots, ChfPlace, i);
        for (const ChfPlace *side = sides; side < sides + G_N_ELEMENTS(sides); side++) {
            text.x =
                dot.x + side->x * gap * (side->y == 0 ? 1.6 : 1) + (side->x - 1) * text.width / 2;
            text.y = dot.y + side->y * gap + (side->y - 1) * text.height / 2;
            double cost = cost_of(naming, &text) + confusion_of(frame, strangers, &text);
            best = cost < least ? text : best;
            least = fmin(least, cost);
        }
    }
    gboolean is_outside = (!isfinite(least) || cost_of(naming, &best) > 0) &&
                          place_in_margin(naming, reference_at(frame, index)->name, dots);
    if (isfinite(least) && !is_outside)
        g_array_append_val(naming->names, best);
    else
        chf_text_clear(&text);
}

GArray *chf_references_place_names(const ChfFrame *frame, double *margin) {
    Naming naming = {frame, NULL, chf_text_array_new(), *margin};
    /* A mark has fewer places to choose from than a line. */
    for (int of_lines = FALSE; of_lines <= TRUE && frame->has_data; of_lines++) {
        for (guint index = 0; index < frame->plot->references->len; index++) {
            const ChfReference *reference = reference_at(frame, index);
            if (reference->name != NULL && (reference->n > 1) == of_lines) {
                naming.obstacles =
                    naming.obstacles != NULL ? naming.obstacles : list_obstacles(frame);
                place_name(&naming, index);
            }
        }
    }
    g_clear_pointer(&naming.obstacles, g_array_unref);
    *margin = naming.wanted;
    return naming.names;
}

gboolean chf_references_name_is_clear(const ChfFrame *frame, const ChfText *name) {
    g_autoptr(GArray) obstacles = list_obstacles(frame);
    g_autoptr(GArray) none = chf_text_array_new();
    return cost_of(&(Naming){frame, obstacles, none}, name) == 0;
}

void chf_references_use_dashes(const ChfFrame *frame, guint pattern, cairo_t *cr) {
    chf_palette_use_dashes(cr, pattern, 1.3 * LINE_WIDTH * frame->em);
    cairo_set_line_width(cr, LINE_WIDTH * frame->em);
}

static void use_shade(const ChfFrame *frame, guint colour, cairo_t *cr) {
    ChfColour own = chf_palette_colour(colour, frame->colours, frame->dark);
    double ink = frame->dark ? SHADE : 0;
    cairo_set_source_rgb(cr, ink + (1 - SHADE) * own.red, ink + (1 - SHADE) * own.green,
                         ink + (1 - SHADE) * own.blue);
}

/* Strokes only every `count`th repeat of the pen's dashes, from the one at `turn`. */
static void stroke_in_turn(guint turn, guint count, cairo_t *cr) {
    double dashes[8] = {4 * cairo_get_line_width(cr), 0};
    int n = MAX(cairo_get_dash_count(cr), 2);
    cairo_get_dash(cr, dashes, NULL);
    double period = 0;
    for (int i = 0; i < n; i++)
        period += dashes[i];
    dashes[n - 1] += (count - 1) * period;
    cairo_save(cr);
    cairo_set_dash(cr, dashes, n, turn * period);
    cairo_stroke_preserve(cr);
    cairo_restore(cr);
}

static void trace_mark(const ChfFrame *frame, guint pattern, ChfPlace place, cairo_t *cr) {
    chf_references_use_dashes(frame, 0, cr);
    chf_palette_trace_marker(cr, pattern, place.x, place.y, MARK_RADIUS * frame->em);
}

void chf_references_paint_mark(const ChfFrame *frame, guint pattern, ChfPlace place, cairo_t *cr) {
    trace_mark(frame, pattern, place, cr);
    cairo_stroke(cr);
}

static void paint_reference(const ChfFrame *frame, guint index, cairo_t *cr) {
    const ChfReference *reference = reference_at(frame, index);
    g_autoptr(GArray) places = map_reference(frame, index);
    chf_references_use_dashes(frame, reference->pattern, cr);
    ChfPen pen = chf_pen_make(frame, cr);
    for (guint i = 0; i < places->len; i++) {
        ChfPlace place = g_array_index(places, ChfPlace, i);
        if (places->len > 1)
            chf_pen_to(&pen, place);
        else if (chf_frame_shows(frame, reference->x[0], reference->y[0]))
            trace_mark(frame, reference->pattern, place, cr);
    }
    /* Among points of its own colour, only pale gaps let the dashes show. */
    if (frame->points > FEW_POINTS && reference->pattern > 0 && places->len > 1) {
        cairo_save(cr);
        cairo_set_dash(cr, NULL, 0, 0);
        chf_palette_use_ink(cr, CHF_INK_GROUND, frame->dark);
        cairo_stroke_preserve(cr);
        cairo_restore(cr);
    }
    guint count = reference->colours->len <= MOST_COLOURS ? reference->colours->len : 0;
    for (guint turn = 0; turn < count; turn++) {
        use_shade(frame, g_array_index(reference->colours, guint, turn), cr);
        stroke_in_turn(turn, count, cr);
    }
    chf_palette_use_ink(cr, reference->is_quiet && places->len > 1 ? CHF_INK_QUIET : CHF_INK_TEXT,
                        frame->dark);
    (count == 0 ? cairo_stroke : cairo_new_path)(cr);
}

void chf_references_paint(const GArray *names, const ChfFrame *frame, cairo_t *cr) {
    for (guint index = 0; frame->has_data && index < frame->plot->references->len; index++) {
        const ChfReference *reference = reference_at(frame, index);
        gboolean is_cut = chf_frame_is_cropped(frame) && reference->n > 1 && !reference->is_upright;
        cairo_save(cr);
        chf_frame_clip(frame,
                       (is_cut                                      ? LINE_WIDTH
                        : reference->is_upright || reference->n > 1 ? OVERSHOOT
                                                                    : 2 * MARK_RADIUS) *
                           frame->em,
                       cr);
        paint_reference(frame, index, cr);
        cairo_restore(cr);
    }
    chf_palette_use_ink(cr, CHF_INK_PAPER, frame->dark);
    for (guint i = 0; i < names->len; i++)
        chf_text_paint_halo(&g_array_index(names, ChfText, i), cr);
    chf_palette_use_ink(cr, CHF_INK_QUIET, frame->dark);
    chf_text_array_paint(names, cr);
}

/* Moves `place` to the reference's nearest point, and returns how far that is. */
static double approach(const ChfFrame *frame, guint index, ChfPlace *place) {
    g_autoptr(GArray) places = map_reference(frame, index);
    ChfPlace pointer = *place;
    double least = INFINITY;
    for (guint i = 0; i < places->len; i++) {
        ChfPlace from = g_array_index(places, ChfPlace, MAX(i, 1) - 1);
        ChfPlace to = g_array_index(places, ChfPlace, i);
        ChfPlace nearest = chf_place_between(from, to, chf_place_share_along(pointer, from, to));
        double distance = hypot(nearest.x - pointer.x, nearest.y - pointer.y);
        if (distance < least) {
            least = distance;
            *place = nearest;
        }
    }
    return least;
}

gboolean chf_references_find(const ChfFrame *frame, ChfPlace place, double reach, ChfHit *hit) {
    guint count = frame->has_data ? frame->plot->references->len : 0;
    double least = reach;
    for (guint index = 0; index < count; index++) {
        ChfPlace nearest = place;
        double distance = approach(frame, index, &nearest);
        if (distance < least) {
            least = distance;
            *hit = (ChfHit){.x = nearest.x, .y = nearest.y};
        }
    }
    if (least == reach)
        return FALSE;
    GString *text = g_string_new(NULL);
    for (guint index = 0, read = 0; index < count && read < MOST_READ; index++) {
        ChfPlace nearest = place;
        if (approach(frame, index, &nearest) <= least + 2.2 * SIDE_BY_SIDE * frame->em) {
            g_autofree char *reading =
                chf_reading_of_reference(frame, reference_at(frame, index), nearest);
            g_string_append(g_string_append(text, read++ > 0 ? "\n\n" : ""), reading);
        }
    }
    hit->text = g_string_free(text, FALSE);
    return TRUE;
}
