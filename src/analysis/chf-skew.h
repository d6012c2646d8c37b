/* Intervals for means and ratios whose runs are too skewed for Student's t alone. A mean is a ratio
 * in which every y is 1. docs/statistics.md has the rule, and the coverage that it was chosen by.
 */
#pragma once

#include "analysis/chf-strata.h"

/* t stands alone while the skewness of the estimate, not of the runs, is within this. */
#define CHF_SKEW_TOLERATED 0.1
/* Each stratum is resampled up to this many runs, which bounds time and memory. */
#define CHF_SKEW_MOST_RESAMPLED 100
#define CHF_SKEW_RESAMPLES 999

typedef struct {
    double x, y;
} ChfPair;

/* What a stratum's runs add to their ChfMoments. All zeros is empty. */
typedef struct {
    gint64 n;
    gint64 nothing, partial, all; /* runs by how much of y their x is */
    ChfPair *kept;                /* every run, until there are too many; then NULL */
    /* From then on: the sums of d³, d²y, dy² and y³, where d = x - `centre` y. */
    double centre, cubes[4];
} ChfSkew;

void chf_skew_add(ChfSkew *self, double x, double y);
void chf_skew_clear(ChfSkew *self);

/* Corrects the t interval that `sample` and `moments` gave, where the runs are skewed. There is a
 * ChfMoments and a ChfSkew for each stratum. `of_shares` says that each x lies from 0 to its y. */
ChfEstimate chf_skew_correct(ChfEstimate estimate, const ChfSampling *sample,
                             const ChfMoments *moments, const ChfSkew *skews, gboolean of_shares,
                             ChfStream stream);

/* The ratio of sums, where each x lies from 0 to its y, corrected likewise. One that is 0 in every
 * run, or 1 in every run, has Wilson's interval on the effective number of runs. */
ChfEstimate chf_skew_estimate_share(const ChfSampling *sample, const ChfMoments *moments,
                                    const ChfSkew *skews, ChfStream stream);

/* The resamples depend on the seed alone, so that equal runs have equal intervals. */
ChfStream chf_skew_stream(const ChfCondition *condition);

/* How an estimate varies, from each run's influence on it. */
typedef struct {
    double error;         /* as its t interval has it */
    double second, third; /* the influences' sums of squares and cubes, within strata */
} ChfShape;

/* Corrects a t interval without resampling. */
ChfEstimate chf_skew_correct_shape(ChfEstimate estimate, ChfShape shape);
