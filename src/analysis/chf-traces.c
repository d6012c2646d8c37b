#include "analysis/chf-traces.h"

/* What a chart may take in all, and what each condition gets however many there are. */
#define MOST_RUNS 40000
#define LEAST_RUNS 100
#define MOST_CLOUD_POINTS 8000
#define LEAST_CLOUD_POINTS 100
#define MOST_COURSE_POINTS 4000000
#define LEAST_COURSE_POINTS 20000

typedef struct {
    guint track;
    double x, y;
} Point;

ChfTraces *chf_traces_new(const ChfChartRecipe *recipe, const ChfCondition *condition,
                          guint n_conditions) {
    ChfTraces *self = g_new(ChfTraces, 1);
    *self = (ChfTraces){recipe,
                        condition,
                        chf_sampling_make(condition),
                        .most_offered = MAX(MOST_RUNS / n_conditions, LEAST_RUNS),
                        .most_points = 1,
                        .pending = g_array_new(FALSE, FALSE, sizeof(Point))};
    if (recipe->kind == CHF_CHART_CLOUD) {
        self->most_points = MAX(MOST_CLOUD_POINTS / n_conditions, LEAST_CLOUD_POINTS);
    } else if (recipe->kind == CHF_CHART_COURSE) {
        self->most_points = MAX(MOST_COURSE_POINTS / n_conditions, LEAST_COURSE_POINTS);
        self->by_policy = chf_policy_sums_new(condition, self->sample.n_strata, CHF_SUMS_OF_RATIO);
    }
    while (recipe->tracks[self->n_tracks].label != NULL) {
        self->n_tracks++;
    }
    self->tracks = g_new(ChfTrackData, self->n_tracks);
    for (guint i = 0; i < self->n_tracks; i++) {
        self->tracks[i] = (ChfTrackData){.moments = g_array_new(FALSE, TRUE, sizeof(ChfMoments)),
                                         .examples = g_array_new(FALSE, TRUE, sizeof(guint32)),
                                         .low = INFINITY,
                                         .high = -INFINITY};
    }
    return self;
}

void chf_traces_free(ChfTraces *self) {
    for (guint i = 0; i < self->n_tracks; i++) {
        chf_points_clear(&self->tracks[i].points);
        g_array_unref(self->tracks[i].moments);
        g_array_unref(self->tracks[i].examples);
    }
    chf_policy_sums_free(self->by_policy);
    g_array_unref(self->pending);
    g_free(self->tracks);
    g_free(self);
}

gboolean chf_traces_are_full(const ChfTraces *self) {
    return self->offered >= self->most_offered || self->n_points >= self->most_points;
}

static void hold_point(gpointer data, guint track, double x, double y) {
    ChfTraces *self = data;
    g_return_if_fail(track < self->n_tracks);
    if (!isfinite(x + y)) {
        return;
    }
    if (self->recipe->kind == CHF_CHART_COURSE) {
        x = round(x);
        if (x < 0 || x > CHF_LONGEST_COURSE) {
            self->is_cut |= self->recipe->tracks[track].style != CHF_TRACK_REFERENCE;
            return;
        }
    }
    g_array_append_vals(self->pending, &(Point){track, x, y}, 1);
}

static void keep_points(ChfTraces *self, guint32 replication, guint stratum) {
    for (guint i = 0; i < self->pending->len; i++) {
        const Point *point = &g_array_index(self->pending, Point, i);
        if (self->runs == 0 || self->recipe->tracks[point->track].style != CHF_TRACK_REFERENCE) {
            chf_points_add(&self->tracks[point->track].points, point->x, point->y, replication,
                           stratum);
        }
    }
}

static int compare_places(gconstpointer first, gconstpointer second) {
    const Point *a = first;
    const Point *b = second;
    return a->track != b->track ? (int)a->track - (int)b->track : (int)(a->x - b->x);
}

static void add_to_course(ChfTraces *self, Point point, guint32 replication, guint stratum) {
    ChfTrackData *track = &self->tracks[point.track];
    guint x = (guint)point.x;
    if (track->examples->len <= x) {
        g_array_set_size(track->examples, x + 1);
        g_array_set_size(track->moments, (x + 1) * self->sample.n_strata);
    }
    if (g_array_index(track->examples, guint32, x) == 0) {
        g_array_index(track->examples, guint32, x) = replication;
    }
    chf_moments_add(&g_array_index(track->moments, ChfMoments, x * self->sample.n_strata + stratum),
                    point.y, 0);
    chf_policy_sums_add(self->by_policy, x * self->n_tracks + point.track, replication, stratum,
                        point.y, 1);
    track->low = MIN(track->low, point.y);
    track->high = MAX(track->high, point.y);
}

static void average_points(ChfTraces *self, guint32 replication, guint stratum) {
    g_array_sort(self->pending, compare_places);
    const Point *next = &g_array_index(self->pending, Point, 0);
    const Point *end = next + self->pending->len;
    while (next < end) {
        const Point *first = next;
        double sum = 0;
        for (; next < end && compare_places(first, next) == 0; next++) {
            sum += next->y;
        }
        add_to_course(self, (Point){first->track, first->x, sum / (double)(next - first)},
                      replication, stratum);
    }
}

void chf_traces_add(ChfTraces *self, const ChfOutcome *outcome) {
    if (chf_traces_are_full(self)) {
        return;
    }
    self->offered++;
    g_array_set_size(self->pending, 0);
    if (!self->recipe->trace(self->condition, outcome, &(ChfTracer){hold_point, self})) {
        self->damaged++;
        return;
    }
    int stratum = chf_sampling_add(&self->sample, outcome);
    if (stratum < 0) {
        return;
    }
    chf_policy_sums_count(self->by_policy, outcome->replication, stratum);
    if (self->pending->len == 0) {
        return;
    }
    (self->recipe->kind == CHF_CHART_COURSE ? average_points : keep_points)(
        self, (guint32)outcome->replication, stratum);
    self->n_points += self->pending->len;
    if (self->runs++ == 0) {
        self->first_replication = (guint32)outcome->replication;
        self->first_end = outcome->end;
    }
}

ChfEstimate chf_traces_mean(const ChfTraces *self, guint track, guint x) {
    ChfEstimate mean =
        chf_sampling_mean(&self->sample, &g_array_index(self->tracks[track].moments, ChfMoments,
                                                        (gsize)x * self->sample.n_strata));
    return chf_policy_sums_widen(self->by_policy, x * self->n_tracks + track, &self->sample, mean);
}
