#include "analysis/chf-metric-data-private.h"

#include "store/chf-runs.h"

typedef struct {
    int place, value;
    ChfPoints *points;
} Collector;

static gboolean has_durations(const ChfMetric *metric) {
    return metric->estimator == CHF_ESTIMATOR_MEDIAN_TIME ||
           metric->estimator == CHF_ESTIMATOR_RESTRICTED_TIME;
}

ChfMetricData *chf_metric_data_new(const ChfMetric *metric, const ChfCondition *condition,
                                   const ChfSampling *sample) {
    gboolean of_shares = metric->estimator == CHF_ESTIMATOR_SHARES;
    ChfMetricData *self = g_new0(ChfMetricData, 1);
    self->metric = metric;
    self->condition = condition;
    self->sample = sample;
    self->by = chf_split_make(condition, sample, chf_split_column(condition->game, metric->by));
    self->values = chf_split_make(condition, sample, of_shares ? metric->column : -1);
    gsize n_slots = chf_split_count_slots(&self->by);
    self->categories = g_new0(Category, self->by.n_categories);
    self->moments = g_new0(ChfMoments, n_slots);
    gboolean averages = !of_shares && metric->estimator != CHF_ESTIMATOR_PROPORTION &&
                        metric->estimator != CHF_ESTIMATOR_SLOPE;
    self->skews = averages ? g_new0(ChfSkew, n_slots) : NULL;
    self->doubtful = g_new0(gint64, n_slots);
    self->invalid = g_new0(gint64, sample->n_strata + 1);
    self->counts = of_shares ? g_new0(Count, n_slots * self->values.n_categories) : NULL;
    self->parts =
        metric->apportion != NULL ? g_new(double, 2 * (gsize)self->by.n_categories) : NULL;
    self->by_policy = chf_policy_sums_new(
        condition, self->by.slots_per_category,
        metric->estimator == CHF_ESTIMATOR_SLOPE ? CHF_SUMS_OF_SLOPE : CHF_SUMS_OF_RATIO);
    for (guint i = 0; has_durations(metric) && i < self->by.n_categories; i++) {
        self->categories[i].durations = g_array_new(FALSE, FALSE, sizeof(ChfDuration));
    }
    return self;
}

void chf_metric_data_free(ChfMetricData *self) {
    for (guint i = 0; i < self->by.n_categories; i++) {
        chf_points_clear(&self->categories[i].points);
        g_clear_pointer(&self->categories[i].durations, g_array_unref);
    }
    for (guint i = 0; self->skews != NULL && i < chf_split_count_slots(&self->by); i++) {
        chf_skew_clear(&self->skews[i]);
    }
    g_clear_pointer(&self->collectors, g_array_unref);
    chf_policy_sums_free(self->by_policy);
    g_free(self->skews);
    g_free(self->doubtful);
    g_free(self->invalid);
    g_free(self->categories);
    g_free(self->moments);
    g_free(self->counts);
    g_free(self->parts);
    g_free(self);
}

static gboolean has_denominator(const ChfMetric *metric) {
    return metric->estimator == CHF_ESTIMATOR_RATIO_OF_SUMS ||
           metric->estimator == CHF_ESTIMATOR_SLOPE;
}

static gboolean counts_an_end(const ChfMetric *metric) {
    return metric->estimator == CHF_ESTIMATOR_PROPORTION && metric->end != CHF_END_INVALID;
}

guint64 chf_metric_parts(const ChfGame *game, const ChfMetric *metric) {
    if (metric->apportion != NULL) {
        return CHF_READ_COLUMNS | CHF_READ_MOVES;
    }
    guint64 by = metric->by != NULL ? CHF_READ_COLUMN(chf_split_column(game, metric->by)) : 0;
    return by | (counts_an_end(metric) ? 0 : CHF_READ_COLUMN(metric->column)) |
           (has_denominator(metric) ? CHF_READ_COLUMN(metric->denominator) : 0);
}

void chf_metric_data_collect(ChfMetricData *self, const char *category, const char *value,
                             ChfPoints *points) {
    if (self->collectors == NULL) {
        self->collectors = g_array_new(FALSE, FALSE, sizeof(Collector));
    }
    Collector collector = {chf_split_find(&self->by, category),
                           chf_split_find(&self->values, value), points};
    if (collector.value >= 0) {
        g_array_append_val(self->collectors, collector);
    }
}

/* For shares, `x` is the place of the run's value. */
static void collect(const ChfMetricData *self, const ChfOutcome *outcome, guint slot, double x,
                    double y) {
    guint width = self->by.slots_per_category;
    for (guint i = 0; i < self->collectors->len; i++) {
        const Collector *own = &g_array_index(self->collectors, Collector, i);
        if (own->place == (int)(slot / width)) {
            chf_points_add(own->points, self->counts != NULL ? x == own->value : x, y,
                           outcome->replication, slot % width);
        }
    }
}

static void add_share(ChfMetricData *self, const ChfOutcome *outcome, guint place, guint stratum) {
    guint slot = chf_split_slot(&self->by, place, stratum);
    int value = chf_split_category_of(&self->values, outcome, stratum);
    if (value < 0) {
        return;
    }
    Count *count = &self->counts[slot * self->values.n_categories + value];
    count->first = count->runs++ == 0 ? (guint32)outcome->replication : count->first;
    self->moments[slot].n++;
    for (guint i = 0; self->by_policy != NULL && i < self->values.n_categories; i++) {
        chf_policy_sums_add(self->by_policy, place * self->values.n_categories + i,
                            outcome->replication, chf_split_stratum(&self->by, stratum),
                            (int)i == value, 1);
    }
    if (self->collectors != NULL) {
        collect(self, outcome, slot, value, 1);
    }
}

static gboolean is_of_times(const ChfMetric *metric) {
    return has_durations(metric) || metric->estimator == CHF_ESTIMATOR_MEAN_TIME;
}

static gboolean has_other_end(const ChfMetric *metric, const ChfOutcome *outcome) {
    return metric->end != CHF_END_INVALID && outcome->end != metric->end;
}

static void add_value(ChfMetricData *self, const ChfOutcome *outcome, guint place, guint stratum,
                      double value, double denominator) {
    const ChfMetric *metric = self->metric;
    guint slot = chf_split_slot(&self->by, place, stratum);
    gboolean other_end = has_other_end(metric, outcome);
    gboolean of_proportion = metric->estimator == CHF_ESTIMATOR_PROPORTION;
    gboolean of_ratio = metric->estimator == CHF_ESTIMATOR_RATIO_OF_SUMS;
    Category *category = &self->categories[place];
    category->ends |= 1U << outcome->end;
    if (isnan(value + denominator) || (metric->estimator == CHF_ESTIMATOR_MEAN && other_end) ||
        (of_ratio && !metric->net && value == 0 && denominator == 0)) {
        return;
    }
    chf_moments_add(&self->moments[slot], value, denominator);
    if (self->by_policy != NULL) {
        chf_policy_sums_add(self->by_policy, place, outcome->replication,
                            chf_split_stratum(&self->by, stratum), value, denominator);
    }
    if (self->skews != NULL) {
        chf_skew_add(&self->skews[slot], value, denominator);
    }
    if (self->collectors != NULL) {
        collect(self, outcome, slot, value, is_of_times(metric) ? other_end : denominator);
    }
    category->largest_denominator = MAX(category->largest_denominator, denominator);
    category->censored += other_end && !of_proportion;
    category->any_negative |= value < 0;
    if (!category->example_counts) {
        category->example_counts = !of_proportion || value == 1;
        if (category->example_counts || category->example == 0) {
            category->example = (guint32)outcome->replication;
        }
    }
    if (metric->estimator == CHF_ESTIMATOR_SLOPE) {
        chf_points_add(&category->points, denominator, value, outcome->replication,
                       slot % self->by.slots_per_category);
    } else if (category->durations != NULL) {
        ChfDuration duration = {value, other_end, (guint32)outcome->replication};
        g_array_append_val(category->durations, duration);
    }
}

static void add_parts(ChfMetricData *self, const ChfOutcome *outcome, guint stratum) {
    const ChfMetric *metric = self->metric;
    guint n = self->by.n_categories;
    memset(self->parts, 0, 2 * sizeof(double) * n);
    metric->apportion(self->condition, outcome, metric->column, self->parts);
    if (has_denominator(metric)) {
        metric->apportion(self->condition, outcome, metric->denominator, self->parts + n);
    }
    for (guint place = 0; place < n; place++) {
        add_value(self, outcome, place, stratum, self->parts[place],
                  has_denominator(metric) ? self->parts[n + place] : 1);
    }
}

void chf_metric_data_add(ChfMetricData *self, const ChfOutcome *outcome, guint stratum) {
    const ChfMetric *metric = self->metric;
    self->runs++;
    if (self->by_policy != NULL) {
        chf_policy_sums_count(self->by_policy, outcome->replication,
                              chf_split_stratum(&self->by, stratum));
    }
    if (metric->apportion != NULL) {
        add_parts(self, outcome, stratum);
        return;
    }
    int place = chf_split_category_of(&self->by, outcome, stratum);
    if (place < 0) {
        return;
    }
    gboolean other_end = has_other_end(metric, outcome);
    if (metric->estimator == CHF_ESTIMATOR_SHARES) {
        self->categories[place].censored += other_end;
        add_share(self, outcome, place, stratum);
        return;
    }
    add_value(self, outcome, place, stratum,
              counts_an_end(metric) ? !other_end : outcome->values[metric->column].number,
              has_denominator(metric) ? outcome->values[metric->denominator].number : 1);
}

/* A category that is settled before play, such as a car's type, is known for invalid runs too. */
void chf_metric_data_add_invalid(ChfMetricData *self, const ChfOutcome *outcome) {
    self->runs++;
    int stratum = chf_sampling_find(self->sample, outcome);
    self->invalid[stratum >= 0 ? (guint)stratum : self->sample->n_strata]++;
    if (stratum < 0) {
        return;
    }
    int known =
        self->metric->apportion == NULL ? chf_split_category_of(&self->by, outcome, stratum) : -1;
    for (guint place = 0; place < self->by.n_categories; place++) {
        self->doubtful[chf_split_slot(&self->by, place, stratum)] +=
            known < 0 || known == (int)place;
    }
}

GArray *chf_metric_data_durations(const ChfMetricData *self) {
    return self->categories[0].durations;
}
