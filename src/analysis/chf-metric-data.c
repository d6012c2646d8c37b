#include "analysis/chf-metric-data.h"

#include "analysis/chf-skew.h"
#include "store/chf-runs.h"

#include <glib/gi18n.h>

typedef struct {
    gint64 censored;
    guint32 example;
    guint32 ends; /* a bit for each that a valid run has had */
    gboolean example_counts, any_negative;
    double largest_denominator;
    ChfPoints points;  /* for a slope */
    GArray *durations; /* ChfDuration, for a median or a restricted mean */
    /* Resampling is slow, and charts ask often. */
    ChfReading last_reading;
    gint64 read_after; /* runs; 0 before the first reading */
} Category;

typedef struct {
    int place, value;
    ChfPoints *points;
} Collector;

typedef struct {
    guint32 runs, first;
} Count;

struct ChfMetricData {
    const ChfMetric *metric;
    const ChfCondition *condition;
    const ChfSampling *sample;
    ChfSplit by, values;
    gint64 runs; /* invalid ones too */
    Category *categories;
    ChfMoments *moments; /* for each slot */
    ChfSkew *skews;      /* for each slot, where the estimate is a mean or ratio */
    gint64 *doubtful;    /* for each slot, the invalid runs that might have been in it */
    gint64 *invalid;     /* for each stratum, and last those of none */
    GArray *collectors;  /* Collector; or NULL */
    Count *counts;       /* of shares: for each slot, each value's */
    double *parts;       /* room for a run's `column`, and then its `denominator`, apportioned */
};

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

static void add_share(ChfMetricData *self, const ChfOutcome *outcome, guint stratum, guint slot) {
    int value = chf_split_category_of(&self->values, outcome, stratum);
    if (value < 0) {
        return;
    }
    Count *count = &self->counts[slot * self->values.n_categories + value];
    count->first = count->runs++ == 0 ? (guint32)outcome->replication : count->first;
    self->moments[slot].n++;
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

ChfReading chf_reading_missing(const char *note) {
    return (ChfReading){chf_estimate_missing(0, note), .bounds = CHF_NO_RATE_BOUNDS,
                        .horizon = NAN};
}

/* The runs of one category. */
typedef struct {
    const ChfMetricData *data;
    const ChfMetric *metric;
    const Category *category;
    const ChfSampling *sample;
    guint first_slot;
    const ChfMoments *moments;
} Part;

static Part find_part(const ChfMetricData *self, guint place) {
    guint slot = chf_split_slot(&self->by, place, 0);
    return (Part){self,
                  self->metric,
                  &self->categories[place],
                  chf_split_sample(&self->by, self->sample),
                  slot,
                  &self->moments[slot]};
}

static ChfRateBounds bound_rate(const Part *part, const ChfMoments *moments, double estimate) {
    const ChfMetricData *data = part->data;
    if (data->invalid[data->sample->n_strata] > 0) {
        return CHF_NO_RATE_BOUNDS;
    }
    gint64 invalid = 0;
    for (guint i = 0; i < part->sample->n_strata; i++) {
        invalid +=
            part->sample->strata != NULL ? data->invalid[i] : data->doubtful[part->first_slot];
    }
    double largest = part->category->largest_denominator;
    return invalid == 0
               ? (ChfRateBounds){estimate, estimate}
               : chf_rate_bounds(part->sample, moments, data->invalid,
                                 &data->doubtful[part->first_slot], largest > 0 ? largest : 1);
}

static void read_share(const Part *part, guint value, ChfReading *reading) {
    const ChfMetricData *data = part->data;
    ChfMoments moments[CHF_MAX_STRATA];
    for (guint i = 0; i < part->sample->n_strata; i++) {
        const Count *count =
            &data->counts[(part->first_slot + i) * data->values.n_categories + value];
        moments[i] = (ChfMoments){part->moments[i].n, count->runs, (double)part->moments[i].n};
        if (count->runs > 0 && (reading->example == 0 || count->first < reading->example)) {
            reading->example = count->first;
        }
    }
    reading->estimate = chf_sampling_proportion(part->sample, moments);
    reading->bounds = bound_rate(part, moments, reading->estimate.estimate);
    if (reading->censored > 0 && reading->estimate.note == NULL) {
        reading->estimate.note = N_("some runs were cut off, so quick outcomes weigh too much");
    }
}

/* The resamples depend on the seed alone, so that equal runs have equal intervals. */
static ChfEstimate correct(const Part *part, ChfEstimate estimate, gboolean of_shares) {
    return chf_skew_correct(estimate, part->sample, part->moments,
                            &part->data->skews[part->first_slot], of_shares,
                            chf_stream_named(part->data->condition->streams.scenario, "bootstrap"));
}

static void read_ratio(const Part *part, ChfReading *reading) {
    const ChfMetric *metric = part->metric;
    gboolean of_shares = !metric->unbounded && !part->category->any_negative;
    gboolean is_rate = of_shares && !metric->net;
    ChfEstimate ratio = correct(part, chf_sampling_ratio(part->sample, part->moments), of_shares);
    if (metric->of_decisions && part->sample->strata == NULL) {
        ratio = chf_estimate_cover_decisions(ratio, part->moments);
    } else if (is_rate) {
        ratio = chf_skew_bound_unanimous(ratio, part->sample, part->moments,
                                         &part->data->skews[part->first_slot]);
    }
    reading->estimate =
        metric->unbounded ? ratio : chf_estimate_within(ratio, is_rate ? 0 : -INFINITY, 1);
    if (is_rate) {
        reading->bounds = bound_rate(part, part->moments, ratio.estimate);
    }
}

static ChfEstimate estimate_mean(const Part *part) {
    const ChfMetric *metric = part->metric;
    gboolean from_zero = metric->range != CHF_RANGE_ANY || metric->estimator != CHF_ESTIMATOR_MEAN;
    gboolean of_shares = metric->range == CHF_RANGE_SHARE;
    return chf_estimate_within(
        correct(part, chf_sampling_mean(part->sample, part->moments), of_shares),
        from_zero && !part->category->any_negative ? 0 : -INFINITY, of_shares ? 1 : INFINITY);
}

ChfEstimate chf_metric_data_mean_time(const ChfMetricData *self) {
    Part part = find_part(self, 0);
    return estimate_mean(&part);
}

static ChfEstimate estimate_uncut_mean(const Part *part) {
    ChfEstimate mean = estimate_mean(part);
    if (part->category->censored > 0 && part->metric->estimator == CHF_ESTIMATOR_MEAN_TIME) {
        return chf_estimate_missing(mean.n,
                                    N_("some runs were cut off, so a mean would be too low"));
    }
    if (part->category->censored > 0) {
        mean.note = N_("some runs were cut off, perhaps before their peak");
    }
    return mean;
}

static ChfEstimate lacks_weights(const GArray *durations) {
    return chf_estimate_missing(durations->len, N_("a Kaplan-Meier curve cannot be reweighted"));
}

/* Played runs are cut off only at the horizon, which leaves a plain mean. Imported ones may be cut
 * off at any time. */
static void read_restricted_mean(const Part *part, ChfReading *reading) {
    const GArray *durations = part->category->durations;
    ChfDuration *runs = (gpointer)durations->data;
    double horizon =
        chf_durations_horizon(runs, durations->len, part->metric->horizon(part->data->condition));
    gboolean is_plain = TRUE;
    for (guint i = 0; i < durations->len; i++) {
        is_plain &= runs[i].censored ? runs[i].time == horizon : runs[i].time <= horizon;
    }
    ChfEstimate mean = is_plain ? estimate_mean(part)
                       : part->sample->strata == NULL
                           ? chf_estimate_restricted_mean(runs, durations->len, horizon, NULL)
                           : lacks_weights(durations);
    if (mean.n > 0 && reading->censored == mean.n) {
        mean.note = N_("every run was cut off");
    }
    reading->estimate = chf_estimate_within(mean, 0, horizon);
    reading->horizon = horizon;
}

static const char *explain_no_runs(const Part *part, const char *note) {
    const ChfMetric *metric = part->metric;
    guint32 ends = part->category->ends;
    return ends != 0 && metric->without_end != NULL && !(ends >> metric->needed_end & 1)
               ? metric->without_end
               : note;
}

static ChfReading read_category(const ChfMetricData *self, guint place, guint value_place) {
    Part part = find_part(self, place);
    GArray *durations = part.category->durations;
    ChfReading reading = chf_reading_missing(NULL);
    reading.censored = part.category->censored;
    reading.example = part.category->example;
    switch (self->metric->estimator) {
    case CHF_ESTIMATOR_PROPORTION:
        reading.estimate = chf_sampling_proportion(part.sample, part.moments);
        reading.bounds = bound_rate(&part, part.moments, reading.estimate.estimate);
        break;
    case CHF_ESTIMATOR_SHARES:
        read_share(&part, value_place, &reading);
        break;
    case CHF_ESTIMATOR_RATIO_OF_SUMS:
        read_ratio(&part, &reading);
        break;
    case CHF_ESTIMATOR_SLOPE:
        reading.estimate = chf_points_fit(&part.category->points, part.sample).slope;
        break;
    case CHF_ESTIMATOR_MEDIAN_TIME:
        reading.estimate = part.sample->strata == NULL
                               ? chf_estimate_median_time((gpointer)durations->data, durations->len)
                               : lacks_weights(durations);
        break;
    case CHF_ESTIMATOR_RESTRICTED_TIME:
        read_restricted_mean(&part, &reading);
        break;
    default:
        reading.estimate = estimate_uncut_mean(&part);
    }
    if (reading.estimate.n == 0) {
        reading.estimate.note = explain_no_runs(&part, reading.estimate.note);
    }
    return reading;
}

ChfReading chf_metric_data_read(const ChfMetricData *self, const char *category,
                                const char *value) {
    int place = chf_split_find(&self->by, category);
    int value_place = chf_split_find(&self->values, value);
    if (place < 0 || value_place < 0) {
        return chf_reading_missing(N_("not in this condition"));
    }
    Category *own = &self->categories[place];
    if (self->counts != NULL || self->runs == 0 || own->read_after != self->runs) {
        own->last_reading = read_category(self, place, value_place);
        own->read_after = self->runs;
    }
    return own->last_reading;
}
