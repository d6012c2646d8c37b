#include "charts/chf-hits.h"

#include "charts/chf-bars.h"
#include "charts/chf-bubbles.h"
#include "charts/chf-cells.h"
#include "charts/chf-layers.h"
#include "charts/chf-reading.h"
#include "charts/chf-references.h"
#include "charts/chf-stacks.h"

#define REACH 1.0 /* in font sizes */

typedef struct {
    const ChfFrame *frame;
    double x, y, reach;
    double distance; /* to the best mark so far */
    gsize i;
    ChfHit hit;
} Search;

static void offer(Search *search, guint series, gsize i, ChfPlace place, double distance) {
    if (distance >= search->distance)
        return;
    search->distance = distance;
    search->i = i;
    search->hit = (ChfHit){.series = series, .x = place.x, .y = place.y};
}

/* The values in view that are within reach of a place along the scale. */
static ChfBounds find_within_reach(const ChfScale *scale, double place, double reach) {
    double one = chf_scale_unmap(scale, place - reach);
    double other = chf_scale_unmap(scale, place + reach);
    return (ChfBounds){fmax(fmin(one, other), scale->low), fmin(fmax(one, other), scale->high)};
}

static void search_points(Search *search, guint index) {
    const ChfFrame *frame = search->frame;
    const ChfSeries *series = chf_frame_series(frame, index);
    guint32 found[CHF_BATCH];
    for (gsize first = 0; first < series->n; first += CHF_BATCH) {
        guint count = chf_series_gather(
            series, first, find_within_reach(&frame->x, search->x, search->distance),
            find_within_reach(&frame->y, search->y, search->distance), found);
        for (guint i = 0; i < count; i++) {
            ChfPlace place = chf_frame_locate(frame, index, found[i]);
            offer(search, index, found[i], place, hypot(place.x - search->x, place.y - search->y));
        }
    }
}

/* The pointer may be anywhere along the line, but what is reported is the nearer real value. */
static void search_segment(Search *search, guint index, gsize from, gsize to) {
    const ChfSeries *series = chf_frame_series(search->frame, index);
    ChfPlace start = chf_frame_locate(search->frame, index, from);
    ChfPlace end = chf_frame_locate(search->frame, index, to);
    double share = chf_place_share_along((ChfPlace){search->x, search->y}, start, end);
    ChfPlace nearest = chf_place_between(start, end, share);
    gsize i = share <= 0.5 ? from : to;
    if (chf_frame_shows(search->frame, series->x[i], series->y[i]))
        offer(search, index, i, i == from ? start : end,
              hypot(search->x - nearest.x, search->y - nearest.y));
}

static void search_line(Search *search, guint index) {
    const ChfFrame *frame = search->frame;
    const ChfSeries *series = chf_frame_series(frame, index);
    double low = chf_scale_unmap(&frame->x, search->x - search->reach);
    double high = chf_scale_unmap(&frame->x, search->x + search->reach);
    for (gsize i = 0; i < series->n; i++) {
        gsize next = MIN(i + 1, series->n - 1);
        gboolean far = (series->x[i] < low && series->x[next] < low) ||
                       (series->x[i] > high && series->x[next] > high);
        if (far || !chf_frame_has_value(frame, series, i))
            continue;
        gboolean joined =
            chf_frame_is_joined(frame, series, i) && chf_frame_is_joined(frame, series, next);
        search_segment(search, index, i, joined ? next : i);
    }
}

static void search_histogram(Search *search, guint index) {
    const ChfFrame *frame = search->frame;
    const ChfSeries *series = chf_frame_series(frame, index);
    double x = chf_scale_unmap(&frame->x, search->x);
    for (gsize i = 0; i < series->n && chf_scale_contains(&frame->x, x); i++) {
        if (!(x >= series->x[i] && x <= series->x[i + 1] && chf_frame_has_value(frame, series, i)))
            continue;
        ChfPlace top = chf_frame_locate(frame, index, i);
        top.x = CLAMP(top.x, frame->area.left, frame->area.right);
        top.y = CLAMP(top.y, frame->area.top, frame->area.bottom);

        /* All of a bar is within reach, but the nearest top still wins. */
        double distance = fabs(search->y - top.y);
        gboolean within = search->y >= top.y && search->y <= frame->area.bottom;
        if (within || distance < search->reach)
            offer(search, index, i, top, search->reach * distance / (distance + search->reach));
    }
}

/* All of a box is within reach, but the one whose middle is nearest wins. */
static void offer_box(Search *search, guint index, gsize i, ChfBox box, ChfPlace place) {
    double slack = search->reach / 2;
    double across = fabs(search->x - (box.left + box.right) / 2);
    double beyond = fmax(0, fmax(box.top - search->y, search->y - box.bottom));
    if (across <= fmax(chf_box_width(&box) / 2, slack / 2) && beyond <= slack)
        offer(search, index, i, place, slack * (across + beyond) / (across + beyond + slack));
}

static void search_bars(Search *search, guint index) {
    const ChfFrame *frame = search->frame;
    const ChfSeries *series = chf_frame_series(frame, index);
    for (gsize i = 0; i < series->n; i++) {
        gboolean empty = series->mark == CHF_MARK_HISTOGRAM && series->y[i] == 0;
        if (empty || !chf_frame_has_value(frame, series, i))
            continue;
        ChfBox box = chf_bars_box(frame, index, i);
        if (box.left > box.right)
            continue;
        ChfPlace end = {(box.left + box.right) / 2, series->y[i] < 0 ? box.bottom : box.top};
        if (chf_frame_has_interval(frame, series, i)) {
            box.top = fmin(box.top, chf_scale_map_near(&frame->y, series->high[i]));
            box.bottom = fmax(box.bottom, chf_scale_map_near(&frame->y, series->low[i]));
        }
        offer_box(search, index, i, box, end);
    }
}

static void search_cells(Search *search, guint index) {
    const ChfSeries *series = chf_frame_series(search->frame, index);
    double row = round(chf_scale_unmap(&search->frame->y, search->y));
    for (gsize i = 0; i < series->n; i++) {
        if (series->y[i] == row && chf_frame_has_value(search->frame, series, i) &&
            chf_frame_shows(search->frame, series->x[i], row)) {
            ChfBox box = chf_cells_box(search->frame, index, i);
            /* Near the top, the highlight leaves the cell's number to be read. */
            offer_box(search, index, i, box, (ChfPlace){(box.left + box.right) / 2, box.top});
        }
    }
}

/* Within several pies, the one whose centre is nearest wins. */
static void search_slices(Search *search, const GArray *slices) {
    ChfPlace pointer = {search->x, search->y};
    for (guint i = 0; i < slices->len; i++) {
        const ChfSlice *slice = &g_array_index(slices, ChfSlice, i);
        double limit = fmax(slice->radius, search->reach);
        double across = slice->centre.x - pointer.x;
        if (fabs(across) < limit && chf_slice_faces(slice, pointer))
            offer(search, slice->series, slice->i, chf_slice_middle(slice),
                  hypot(across, slice->centre.y - pointer.y) * search->reach / limit);
    }
}

static void search_layer(Search *search, guint index) {
    gsize i = 0;
    ChfPlace place = {search->x, search->y};
    if (chf_layers_find(search->frame, index, &place, &i))
        offer(search, index, i, place, 0);
}

static void search_stack(Search *search, guint index) {
    const ChfSeries *series = chf_frame_series(search->frame, index);
    double row = round(chf_scale_unmap(&search->frame->y, search->y));
    for (gsize i = 0; i < series->n; i++) {
        if (series->y[i] != row || !(series->x[i] > 0))
            continue;
        ChfBox box = chf_stacks_box(search->frame, index, i);
        double beside = fmax(0, fmax(box.left - search->x, search->x - box.right));
        if (box.left < box.right && box.top < box.bottom)
            offer(search, index, i, (ChfPlace){(box.left + box.right) / 2, box.top}, beside);
    }
}

static void search_fit(Search *search, guint index) {
    const ChfFit *fit = &chf_frame_series(search->frame, index)->fit;
    ChfPlace start = chf_frame_map(search->frame, index, fit->x[0], fit->y[0]);
    ChfPlace end = chf_frame_map(search->frame, index, fit->x[1], fit->y[1]);
    ChfPlace nearest = chf_place_between(
        start, end, chf_place_share_along((ChfPlace){search->x, search->y}, start, end));
    offer(search, index, 0, nearest, hypot(nearest.x - search->x, nearest.y - search->y));
}

gboolean chf_hits_find(const ChfFrame *frame, double x, double y, ChfHit *hit) {
    double reach = REACH * frame->em;
    Search search = {.frame = frame, .x = x, .y = y, .reach = reach, .distance = reach};
    ChfBox near = chf_frame_cut(frame, (ChfBox){x - reach, y - reach, x + reach, y + reach});
    if (near.left > near.right || near.top > near.bottom)
        return FALSE;
    g_autoptr(GArray) slices = chf_bubbles_lay_out(frame);
    search_slices(&search, slices);
    guint count = frame->plot->series->len;
    guint with_cells = frame->has_cells ? chf_cells_series_at(frame, x) : 0;
    for (guint index = 0; index < count; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        if (chf_bars_include(frame, series))
            search_bars(&search, index);
        else if (series->mark == CHF_MARK_POINTS)
            search_points(&search, index);
        else if (series->mark == CHF_MARK_LINE || series->mark == CHF_MARK_ESTIMATES)
            search_line(&search, index);
        else if (series->mark == CHF_MARK_HISTOGRAM)
            search_histogram(&search, index);
        else if (series->mark == CHF_MARK_LAYER)
            search_layer(&search, index);
        else if (series->mark == CHF_MARK_STACK)
            search_stack(&search, index);
        else if (series->mark == CHF_MARK_CELLS && index == with_cells)
            search_cells(&search, index);
    }
    /* A fitted line runs through its marks, and must not take their clicks. */
    gboolean on_mark = search.distance < reach;
    for (guint index = 0; index < count && !on_mark; index++) {
        if (chf_frame_series(frame, index)->fit.text != NULL)
            search_fit(&search, index);
    }
    /* Nor must a reference, but one that crosses a bar can still be pointed at. */
    double off_mark = hypot(search.hit.x - x, search.hit.y - y);
    if ((search.distance == reach || off_mark > reach) &&
        chf_references_find(frame, (ChfPlace){x, y}, fmin(search.distance, 0.7 * reach), hit))
        return TRUE;
    if (search.distance == reach)
        return FALSE;

    const ChfSeries *series = chf_frame_series(frame, search.hit.series);
    *hit = search.hit;
    if (on_mark)
        hit->runs = chf_plot_runs_behind(frame->plot, series, search.i);
    hit->condition = on_mark ? hit->runs.condition : series->condition;
    hit->id = hit->runs.replication;
    hit->text =
        on_mark ? chf_reading_of_value(frame, series, search.i) : chf_reading_of_fit(series);
    return TRUE;
}
