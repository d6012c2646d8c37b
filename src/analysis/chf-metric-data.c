#include "analysis/chf-metric-data.h"

#include "store/chf-runs.h"
#include <glib/gi18n.h>

typedef struct {
    gint64 censored;
    guint32 example;
    gboolean example_counts, any_negative;
    ChfPoints points;  /* for a slope */
    GArray *durations; /* ChfDuration, for a median */
} Category;

typedef struct {
    guint32 runs, first;
} Count;

struct ChfMetricData {
    const ChfMetric *metric;
    const ChfCondition *condition;
    const ChfSampling *sample;
    ChfSplit by, values;
    Category *categories;
    ChfMoments *moments; /* for each slot */
    Count *counts;       /* of shares: for each slot, each value's */
    double *parts;       /* room for a run's `column`, and then its `denominator`, apportioned */
};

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
    self->counts = of_shares ? g_new0(Count, n_slots * self->values.n_categories) : NULL;
    self->parts =
        metric->apportion != NULL ? g_new(double, 2 * (gsize)self->by.n_categories) : NULL;
    for (guint i = 0; metric->estimator == CHF_ESTIMATOR_MEDIAN_TIME && i < self->by.n_categories;
         i++) {
        self->categories[i].durations = g_array_new(FALSE, FALSE, sizeof(ChfDuration));
    }
    return self;
}

void chf_metric_data_free(ChfMetricData *self) {
    for (guint i = 0; i < self->by.n_categories; i++) {
        chf_points_clear(&self->categories[i].points);
        g_clear_pointer(&self->categories[i].durations, g_array_unref);
    }
    g_free(self->categories);
    g_free(self->moments);
    g_free(self->counts);
    g_free(self->parts);
    g_free(self);
}

guint64 chf_metric_parts(const ChfGame *game, const ChfMetric *metric) {
    if (metric->apportion != NULL) {
        return CHF_READ_COLUMNS | CHF_READ_MOVES;
    }
    guint64 by = metric->by != NULL ? CHF_READ_COLUMN(chf_split_column(game, metric->by)) : 0;
    return by | CHF_READ_COLUMN(metric->column) | CHF_READ_COLUMN(metric->denominator);
}

static void add_share(ChfMetricData *self, const ChfOutcome *outcome, guint stratum, guint slot) {
    int value = chf_split_category_of(&self->values, outcome, stratum);
    if (value >= 0) {
        Count *count = &self->counts[slot * self->values.n_categories + value];
        count->first = count->runs++ == 0 ? (guint32)outcome->replication : count->first;
        self->moments[slot].n++;
    }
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
    if (isnan(value + denominator) || (metric->estimator == CHF_ESTIMATOR_MEAN && other_end) ||
        (of_ratio && !metric->net && value == 0 && denominator == 0)) {
        return;
    }
    chf_moments_add(&self->moments[slot], value, denominator);
    Category *category = &self->categories[place];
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
    } else if (metric->estimator == CHF_ESTIMATOR_MEDIAN_TIME) {
        ChfDuration duration = {value, other_end, (guint32)outcome->replication};
        g_array_append_val(category->durations, duration);
    }
}

static gboolean has_denominator(const ChfMetric *metric) {
    return metric->estimator == CHF_ESTIMATOR_RATIO_OF_SUMS ||
           metric->estimator == CHF_ESTIMATOR_SLOPE;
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
        add_value(self, outcome, place, stratum, self->parts[place], self->parts[n + place]);
    }
}

void chf_metric_data_add(ChfMetricData *self, const ChfOutcome *outcome, guint stratum) {
    const ChfMetric *metric = self->metric;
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
        add_share(self, outcome, stratum, chf_split_slot(&self->by, place, stratum));
        return;
    }
    gboolean of_end =
        metric->estimator == CHF_ESTIMATOR_PROPORTION && metric->end != CHF_END_INVALID;
    add_value(self, outcome, place, stratum,
              of_end ? !other_end : outcome->values[metric->column].number,
              has_denominator(metric) ? outcome->values[metric->denominator].number : 0);
}

GArray *chf_metric_data_durations(const ChfMetricData *self) {
    return self->categories[0].durations;
}

static ChfReading read_share(const ChfMetricData *self, const ChfSampling *sample, guint first_slot,
                             guint value) {
    ChfReading reading = {0};
    ChfMoments moments[CHF_MAX_STRATA];
    for (guint i = 0; i < sample->n_strata; i++) {
        const Count *count = &self->counts[(first_slot + i) * self->values.n_categories + value];
        moments[i] = (ChfMoments){self->moments[first_slot + i].n, count->runs};
        if (count->runs > 0 && (reading.example == 0 || count->first < reading.example)) {
            reading.example = count->first;
        }
    }
    reading.estimate = chf_sampling_proportion(sample, moments);
    return reading;
}

static ChfEstimate estimate_ratio(const ChfMetric *metric, const ChfSampling *sample,
                                  const Category *category, const ChfMoments *moments) {
    if (metric->of_decisions && sample->strata == NULL) {
        return chf_estimate_rate(moments);
    }
    ChfEstimate ratio = chf_sampling_ratio(sample, moments);
    double least = metric->net || category->any_negative ? -INFINITY : 0;
    return metric->unbounded ? ratio : chf_estimate_within(ratio, least, 1);
}

static ChfEstimate estimate(const ChfMetric *metric, const ChfSampling *sample,
                            const Category *category, const ChfMoments *moments) {
    GArray *durations = category->durations;
    switch (metric->estimator) {
    case CHF_ESTIMATOR_PROPORTION:
        return chf_sampling_proportion(sample, moments);
    case CHF_ESTIMATOR_SLOPE:
        return chf_points_fit(&category->points, sample).slope;
    case CHF_ESTIMATOR_MEDIAN_TIME:
        return sample->strata == NULL
                   ? chf_estimate_median_time((gpointer)durations->data, durations->len)
                   : chf_estimate_missing(durations->len, N_("a median cannot be reweighted"));
    case CHF_ESTIMATOR_RATIO_OF_SUMS:
        return estimate_ratio(metric, sample, category, moments);
    default:
        break;
    }
    ChfEstimate mean = chf_sampling_mean(sample, moments);
    if (category->censored > 0 && metric->estimator == CHF_ESTIMATOR_MEAN_TIME) {
        return chf_estimate_missing(mean.n,
                                    N_("some runs were cut off, so a mean would be too low"));
    }
    mean.note = category->censored > 0 ? N_("some runs were cut off, perhaps before their peak")
                                       : mean.note;
    return mean;
}

ChfReading chf_metric_data_read(const ChfMetricData *self, const char *category,
                                const char *value) {
    int place = chf_split_find(&self->by, category);
    int value_place = chf_split_find(&self->values, value);
    if (place < 0 || value_place < 0) {
        return (ChfReading){chf_estimate_missing(0, N_("not in this condition"))};
    }
    const ChfSampling *sample = chf_split_sample(&self->by, self->sample);
    guint first_slot = chf_split_slot(&self->by, place, 0);
    const Category *own = &self->categories[place];
    if (self->metric->estimator == CHF_ESTIMATOR_SHARES) {
        ChfReading share = read_share(self, sample, first_slot, value_place);
        share.censored = own->censored;
        if (share.censored > 0 && share.estimate.note == NULL) {
            share.estimate.note = N_("some runs were cut off, so quick outcomes weigh too much");
        }
        return share;
    }
    return (ChfReading){estimate(self->metric, sample, own, &self->moments[first_slot]),
                        own->censored, own->example};
}
