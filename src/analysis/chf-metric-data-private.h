/* What chf-metric-data.c gathers, and chf-metric-reading.c estimates from. */
#pragma once

#include "analysis/chf-metric-data.h"
#include "analysis/chf-policy-sums.h"
#include "analysis/chf-skew.h"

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
    ChfPolicySums *by_policy; /* a slot for each category, or of shares for each one's values */
};
