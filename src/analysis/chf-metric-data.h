/* What one condition's runs add up to for one metric. */
#pragma once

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

/* The ChfDuration of each run, in any order, of a median time that is not split. */
GArray *chf_metric_data_durations(const ChfMetricData *self);

typedef struct {
    ChfEstimate estimate;
    gint64 censored;
    guint32 example; /* a replication behind it, or 0: of a proportion, one that counts for it */
} ChfReading;

/* `category` is one of the metric's `by`, and `value` one of its shares; either may be NULL. */
ChfReading chf_metric_data_read(const ChfMetricData *self, const char *category, const char *value);
