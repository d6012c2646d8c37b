#include "charts/chf-bubbles.h"

#include "charts/chf-stamps.h"

/* In font sizes. */
#define LEAST_RADIUS 0.12
#define MOST_RADIUS 1.15
#define MOST_LONE_RADIUS 0.8
#define SAME_PLACE 0.15
#define OUTLINE_WIDTH 0.07

/* The most that all the discs together cover of the data area. */
#define COVER 0.07
#define OPACITY 0.6

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

/* `from` and `to` hold the place on a coarse grid for now. */
static int compare_places(gconstpointer first, gconstpointer second) {
    const ChfSlice *a = first;
    const ChfSlice *b = second;
    return a->from != b->from ? compare(a->from, b->from) : compare(a->to, b->to);
}

static int compare_largest_first(gconstpointer a, gconstpointer b) {
    return compare(((const ChfSlice *)b)->radius, ((const ChfSlice *)a)->radius);
}

static double share_of(const ChfFrame *frame, const ChfSlice *slice) {
    return chf_frame_series(frame, slice->series)->shares[slice->i];
}

static GArray *list_by_place(const ChfFrame *frame) {
    GArray *slices = g_array_new(FALSE, FALSE, sizeof(ChfSlice));
    double step = SAME_PLACE * frame->em;
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize i = 0; series->mark == CHF_MARK_BUBBLES && i < series->n; i++) {
            if (chf_frame_has_value(frame, series, i) && series->shares[i] > 0 &&
                chf_frame_shows(frame, series->x[i], series->y[i])) {
                ChfPlace centre = chf_frame_locate(frame, index, i);
                ChfSlice slice = {
                    index, i, centre, 0, round(centre.x / step), round(centre.y / step)};
                g_array_append_val(slices, slice);
            }
        }
    }
    g_array_sort(slices, compare_places);
    return slices;
}

/* Makes a pie of the slices that share the first one's place, with its whole share for a radius.
 * Returns the slice after them. */
static ChfSlice *cut_pie(const ChfFrame *frame, ChfSlice *first, const ChfSlice *end) {
    ChfSlice *after = first;
    double whole = 0;
    for (; after < end && compare_places(first, after) == 0; after++)
        whole += share_of(frame, after);
    double so_far = 0;
    for (ChfSlice *slice = first; slice < after; slice++) {
        slice->centre = first->centre;
        slice->radius = whole;
        slice->from = so_far / whole;
        so_far += share_of(frame, slice);
        slice->to = so_far / whole;
    }
    return after;
}

GArray *chf_bubbles_lay_out(const ChfFrame *frame) {
    GArray *slices = list_by_place(frame);
    if (slices->len == 0)
        return slices;
    ChfSlice *first = &g_array_index(slices, ChfSlice, 0);
    ChfSlice *end = first + slices->len;
    double all = 0;
    for (ChfSlice *pie = first, *next = NULL; pie < end; pie = next) {
        next = cut_pie(frame, pie, end);
        all += pie->radius;
    }
    g_array_sort(slices, compare_largest_first);
    double area = COVER * chf_box_width(&frame->area) * chf_box_height(&frame->area);
    double most = frame->em * (frame->plot->series->len > 1 ? MOST_RADIUS : MOST_LONE_RADIUS);
    double unit = fmin(most / sqrt(first->radius), sqrt(area / G_PI / all));
    for (ChfSlice *slice = first; slice < end; slice++)
        slice->radius = fmax(unit * sqrt(slice->radius), LEAST_RADIUS * frame->em);
    return slices;
}

static gboolean is_whole(const ChfSlice *slice) {
    return slice->to - slice->from >= 1;
}

static double angle_of(double turns) {
    return 2 * G_PI * (turns - 0.25);
}

gboolean chf_slice_faces(const ChfSlice *slice, ChfPlace place) {
    double turns = atan2(slice->centre.x - place.x, place.y - slice->centre.y) / (2 * G_PI) + 0.5;
    return turns >= slice->from && turns <= slice->to;
}

ChfPlace chf_slice_middle(const ChfSlice *slice) {
    double angle = angle_of((slice->from + slice->to) / 2);
    double reach = is_whole(slice) ? 0 : 0.6 * slice->radius;
    return (ChfPlace){slice->centre.x + reach * cos(angle), slice->centre.y + reach * sin(angle)};
}

void chf_bubbles_paint(const ChfFrame *frame, cairo_t *cr) {
    g_autoptr(GArray) slices = chf_bubbles_lay_out(frame);
    g_autoptr(ChfStamps) stamps = chf_stamps_new(frame, slices->len, cr);
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_set_line_width(cr, OUTLINE_WIDTH * frame->em);
    for (guint i = 0; i < slices->len; i++) {
        const ChfSlice *slice = &g_array_index(slices, ChfSlice, i);
        if (is_whole(slice)) {
            ChfStamp stamp = {chf_frame_marker(frame, slice->series), slice->radius, OPACITY,
                              OUTLINE_WIDTH * frame->em};
            chf_stamps_put(stamps, stamp, chf_frame_colour(frame, slice->series), slice->centre);
            continue;
        }
        for (int rim = FALSE; rim <= TRUE; rim++) {
            cairo_arc(cr, slice->centre.x, slice->centre.y, slice->radius, angle_of(slice->from),
                      angle_of(slice->to));
            if (!rim)
                cairo_line_to(cr, slice->centre.x, slice->centre.y);
            chf_frame_use_colour(frame, slice->series, rim ? 1 : OPACITY, cr);
            (rim ? cairo_stroke : cairo_fill)(cr);
        }
    }
}
