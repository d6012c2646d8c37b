/* What one condition's runs add up to for one metric. */
#pragma once

#include "analysis/chf-bounds.h"
#include "analysis/chf-points.h"
#include "analysis/chf-split.h"

typedef struct ChfMetricData ChfMetricData;

/* It borrows all three. */
ChfMetricData *chf_metric_data_new(const ChfMetric *metric, const ChfCondition *condition,
                                   const ChfSampling *sample);
void chf_metric_data_free(ChfMetricData *self);

/* What chf_runs_read() must read for chf_metric_data_add(). */
guint64 chf_metric_parts(const ChfGame *game, const ChfMetric *metric);

void chf_metric_data_add(ChfMetricData *self, const ChfOutcome *outcome, guint stratum);

/* For a run that is in no estimate, but in the bounds of rates. */
void chf_metric_data_add_invalid(ChfMetricData *self, const ChfOutcome *outcome);

/* From now on, each run that counts for this estimate is also added to `points`: its value as x,
 * which is 0 or 1 for a proportion or share; and as y its denominator, or for a time 1 if it was
 * cut off and 0 if not, or else 1. Where the categories are the strata, its stratum is 0. */
void chf_metric_data_collect(ChfMetricData *self, const char *category, const char *value,
                             ChfPoints *points);

/* The ChfDuration of each run, in any order, of a median time that is not split. */
GArray *chf_metric_data_durations(const ChfMetricData *self);

/* Of such a metric, the mean time, as a metric of that would give it if no run were cut off. */
ChfEstimate chf_metric_data_mean_time(const ChfMetricData *self);

typedef struct {
    ChfEstimate estimate;
    gint64 censored;
    guint32 example; /* a replication behind it, or 0: of a proportion, one that counts for it */
    ChfRateBounds bounds;
    double horizon; /* of a restricted mean; else NAN */
} ChfReading;

ChfReading chf_reading_missing(const char *note);

/* `category` is one of the metric's `by`, and `value` one of its shares; either may be NULL.
 * It remembers and sorts, so two threads must not read at once. */
ChfReading chf_metric_data_read(const ChfMetricData *self, const char *category, const char *value);
