#include "charts/chf-hits.h"

#include "charts/chf-numerals.h"

#include <glib/gi18n.h>

/* In font sizes. A cell is about a pixel, so the points within one cannot be pointed at apart. */
#define REACH 1.0
#define CELL_SIZE (1.0 / 14)

#define MOST_CELLS_ACROSS 2048

typedef struct {
    guint32 series_number; /* counts from 1; 0 in an empty cell */
    guint32 i;
} Cell;

struct ChfHits {
    const ChfFrame *frame;
    double cells_per_unit;
    int columns, rows;
    Cell *cells; /* one point for each; NULL without points */
};

typedef struct {
    const ChfFrame *frame;
    double x, y, reach;
    double distance; /* to the best mark so far */
    gsize i;
    ChfHit hit;
} Search;

static inline int cell_along(const ChfHits *hits, double offset, int count) {
    double cell = offset * hits->cells_per_unit;
    return (int)CLAMP(cell, 0, count - 1);
}

static inline int column_at(const ChfHits *hits, double x) {
    return cell_along(hits, x - hits->frame->area.left, hits->columns);
}

static inline int row_at(const ChfHits *hits, double y) {
    return cell_along(hits, y - hits->frame->area.top, hits->rows);
}

ChfHits *chf_hits_new(const ChfFrame *frame) {
    ChfHits *hits = g_new0(ChfHits, 1);
    hits->frame = frame;
    if (frame->points == 0)
        return hits;

    double width = chf_box_width(&frame->area);
    double height = chf_box_height(&frame->area);
    hits->cells_per_unit =
        fmin(1 / (CELL_SIZE * frame->em), MOST_CELLS_ACROSS / fmax(width, height));
    hits->columns = (int)ceil(width * hits->cells_per_unit);
    hits->rows = (int)ceil(height * hits->cells_per_unit);
    hits->cells = g_new0(Cell, (gsize)hits->columns * hits->rows);
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize i = 0; series->mark == CHF_MARK_POINTS && i < series->n; i++) {
            if (!chf_frame_shows(frame, series->x[i], series->y[i]))
                continue;
            int column = column_at(hits, chf_scale_map(&frame->x, series->x[i]));
            int row = row_at(hits, chf_scale_map(&frame->y, series->y[i]));
            hits->cells[row * hits->columns + column] = (Cell){index + 1, (guint32)i};
        }
    }
    return hits;
}

void chf_hits_free(ChfHits *hits) {
    g_free(hits->cells);
    g_free(hits);
}

typedef struct {
    double x, y;
} Place;

static Place place_of(const ChfFrame *frame, const ChfSeries *series, gsize i) {
    return (Place){chf_scale_map(&frame->x, series->x[i]), chf_scale_map(&frame->y, series->y[i])};
}

static void offer(Search *search, guint series, gsize i, Place place, double distance) {
    if (distance >= search->distance)
        return;
    search->distance = distance;
    search->i = i;
    search->hit = (ChfHit){.series = series, .x = place.x, .y = place.y};
}

static void search_points(Search *search, const ChfHits *hits) {
    int last_row = row_at(hits, search->y + search->reach);
    int last_column = column_at(hits, search->x + search->reach);
    for (int row = row_at(hits, search->y - search->reach); row <= last_row; row++) {
        for (int column = column_at(hits, search->x - search->reach); column <= last_column;
             column++) {
            Cell cell = hits->cells[row * hits->columns + column];
            if (cell.series_number == 0)
                continue;
            guint index = cell.series_number - 1;
            Place place = place_of(search->frame, chf_frame_series(search->frame, index), cell.i);
            offer(search, index, cell.i, place, hypot(place.x - search->x, place.y - search->y));
        }
    }
}

/* The pointer may be anywhere along the line, but what is reported is the nearer real value. */
static void search_segment(Search *search, guint index, gsize from, gsize to) {
    const ChfSeries *series = chf_frame_series(search->frame, index);
    Place start = place_of(search->frame, series, from);
    Place end = place_of(search->frame, series, to);
    Place along = {end.x - start.x, end.y - start.y};
    Place pointer = {search->x - start.x, search->y - start.y};
    double squared = along.x * along.x + along.y * along.y;
    double share = squared > 0 ? (pointer.x * along.x + pointer.y * along.y) / squared : 0;
    share = CLAMP(share, 0, 1);
    gsize i = share <= 0.5 ? from : to;
    if (chf_frame_shows(search->frame, series->x[i], series->y[i]))
        offer(search, index, i, i == from ? start : end,
              hypot(pointer.x - share * along.x, pointer.y - share * along.y));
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
        if (!far && chf_frame_has_value(frame, series, i))
            search_segment(search, index, i, chf_frame_has_value(frame, series, next) ? next : i);
    }
}

static void search_histogram(Search *search, guint index) {
    const ChfFrame *frame = search->frame;
    const ChfSeries *series = chf_frame_series(frame, index);
    double x = chf_scale_unmap(&frame->x, search->x);
    for (gsize i = 0; i < series->n && chf_scale_contains(&frame->x, x); i++) {
        if (!(x >= series->x[i] && x <= series->x[i + 1] && chf_frame_has_value(frame, series, i)))
            continue;
        Place top = place_of(frame, series, i);
        top.x = (top.x + chf_scale_map(&frame->x, series->x[i + 1])) / 2;
        top.y = CLAMP(top.y, frame->area.top, frame->area.bottom);

        /* All of a bar is within reach, but the nearest top still wins. */
        double distance = fabs(search->y - top.y);
        gboolean within = search->y >= top.y && search->y <= frame->area.bottom;
        if (within || distance < search->reach)
            offer(search, index, i, top, search->reach * distance / (distance + search->reach));
    }
}

static char *describe_value(const ChfScale *scale, double value) {
    return chf_numerals_describe(value, scale->high - scale->low, scale->percent);
}

static char *describe_range(const ChfScale *scale, double low, double high) {
    g_autofree char *from = describe_value(scale, low);
    g_autofree char *to = describe_value(scale, high);
    /* Translators: a range of numbers, as in "10% to 15%". */
    return g_strdup_printf(_("%s to %s"), from, to);
}

static void append_reading(GString *text, const ChfAxis *axis, const char *value) {
    if (text->len > 0)
        g_string_append_c(text, '\n');
    if (axis->label == NULL)
        g_string_append(text, value);
    else
        /* Translators: the label of an axis, then a value on it. */
        g_string_append_printf(text, _("%s: %s"), axis->label, value);
}

static char *describe(const ChfFrame *frame, const ChfSeries *series, gsize i) {
    g_autofree char *x = series->mark == CHF_MARK_HISTOGRAM
                             ? describe_range(&frame->x, series->x[i], series->x[i + 1])
                             : describe_value(&frame->x, series->x[i]);
    g_autofree char *y = describe_value(&frame->y, series->y[i]);
    GString *text = g_string_new(series->label);
    append_reading(text, &frame->plot->x, x);
    append_reading(text, &frame->plot->y, y);
    if (chf_frame_has_interval(frame, series, i)) {
        g_autofree char *interval = describe_range(&frame->y, series->low[i], series->high[i]);
        g_string_append_printf(text, " (%s)", interval);
    }
    return g_string_free(text, FALSE);
}

gboolean chf_hits_find(const ChfHits *hits, double x, double y, ChfHit *hit) {
    const ChfFrame *frame = hits->frame;
    double reach = REACH * frame->em;
    Search search = {.frame = frame, .x = x, .y = y, .reach = reach, .distance = reach};
    if (hits->cells != NULL)
        search_points(&search, hits);
    for (guint index = 0; index < frame->plot->series->len; index++) {
        ChfMark mark = chf_frame_series(frame, index)->mark;
        if (mark == CHF_MARK_LINE)
            search_line(&search, index);
        else if (mark == CHF_MARK_HISTOGRAM)
            search_histogram(&search, index);
    }
    if (search.distance == reach)
        return FALSE;

    const ChfSeries *series = chf_frame_series(frame, search.hit.series);
    *hit = search.hit;
    hit->id = series->ids == NULL ? 0 : series->ids[search.i];
    hit->text = describe(frame, series, search.i);
    return TRUE;
}
