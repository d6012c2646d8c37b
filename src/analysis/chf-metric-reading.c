#include "analysis/chf-metric-data-private.h"

#include <glib/gi18n.h>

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
    guint place, first_slot;
    const ChfMoments *moments;
} Part;

static Part find_part(const ChfMetricData *self, guint place) {
    guint slot = chf_split_slot(&self->by, place, 0);
    return (Part){
        self,  self->metric, &self->categories[place], chf_split_sample(&self->by, self->sample),
        place, slot,         &self->moments[slot]};
}

static ChfEstimate widen(const Part *part, ChfEstimate of_games) {
    return chf_policy_sums_widen(part->data->by_policy, part->place, part->sample, of_games);
}

static ChfEstimate estimate_share(const Part *part, guint value, const ChfMoments *moments) {
    return chf_policy_sums_widen_share(
        part->data->by_policy, part->place * part->data->values.n_categories + value, part->sample,
        chf_sampling_proportion(part->sample, moments));
}

static ChfRateBounds bound_rate(const Part *part, const ChfMoments *moments, double estimate) {
    const ChfMetricData *data = part->data;
    if (data->invalid[data->sample->n_strata] > 0) {
        return CHF_NO_RATE_BOUNDS;
    }
    double largest = part->category->largest_denominator;
    double doubts[CHF_MAX_STRATA];
    gint64 invalid = 0;
    for (guint i = 0; i < part->sample->n_strata; i++) {
        gint64 doubtful = data->doubtful[part->first_slot + i];
        doubts[i] = (double)doubtful * (largest > 0 ? largest : 1);
        invalid += part->sample->strata != NULL ? data->invalid[i] : doubtful;
    }
    return invalid == 0 ? (ChfRateBounds){estimate, estimate}
                        : chf_rate_bounds(part->sample, moments, data->invalid, doubts);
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
    reading->estimate = estimate_share(part, value, moments);
    reading->bounds = bound_rate(part, moments, reading->estimate.estimate);
    if (reading->censored > 0 && reading->estimate.note == NULL) {
        reading->estimate.note = N_("some runs were cut off, so quick outcomes weigh too much");
    }
}

static ChfEstimate correct(const Part *part, ChfEstimate estimate, gboolean of_shares) {
    return chf_skew_correct(estimate, part->sample, part->moments,
                            &part->data->skews[part->first_slot], of_shares,
                            chf_skew_stream(part->data->condition));
}

static void read_ratio(const Part *part, ChfReading *reading) {
    const ChfMetric *metric = part->metric;
    gboolean of_shares = !metric->unbounded && !part->category->any_negative;
    gboolean is_rate = of_shares && !metric->net;
    gboolean of_decisions = metric->of_decisions && part->sample->strata == NULL;
    ChfEstimate ratio =
        is_rate && !of_decisions
            ? chf_skew_estimate_share(part->sample, part->moments,
                                      &part->data->skews[part->first_slot],
                                      chf_skew_stream(part->data->condition))
            : correct(part, chf_sampling_ratio(part->sample, part->moments), of_shares);
    if (of_decisions) {
        ratio = chf_estimate_cover_decisions(ratio, part->moments);
    }
    ratio = widen(part, ratio);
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
        widen(part, correct(part, chf_sampling_mean(part->sample, part->moments), of_shares)),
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
 * off at any time, and may outlast a limit that was never theirs. */
static void read_restricted_mean(const Part *part, ChfReading *reading) {
    const GArray *durations = part->category->durations;
    ChfDuration *runs = (gpointer)durations->data;
    double limit = part->metric->horizon(part->data->condition);
    for (guint i = 0; i < durations->len; i++) {
        limit = fmax(limit, runs[i].time);
    }
    double horizon = chf_durations_horizon(runs, durations->len, limit);
    gboolean is_plain = TRUE;
    for (guint i = 0; i < durations->len; i++) {
        is_plain &= !runs[i].censored || runs[i].time == horizon;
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
        reading.estimate = estimate_share(&part, 0, part.moments);
        reading.bounds = bound_rate(&part, part.moments, reading.estimate.estimate);
        break;
    case CHF_ESTIMATOR_SHARES:
        read_share(&part, value_place, &reading);
        break;
    case CHF_ESTIMATOR_RATIO_OF_SUMS:
        read_ratio(&part, &reading);
        break;
    case CHF_ESTIMATOR_SLOPE:
        reading.estimate = widen(&part, chf_points_fit(&part.category->points, part.sample).slope);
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
    if (self->metric->estimator == CHF_ESTIMATOR_SHARES || self->runs == 0 ||
        own->read_after != self->runs) {
        own->last_reading = read_category(self, place, value_place);
        own->read_after = self->runs;
    }
    return own->last_reading;
}
