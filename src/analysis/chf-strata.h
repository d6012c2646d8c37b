/* Estimates about a population, from runs that were played in other proportions than its own.
 *
 * Count each valid run with chf_sampling_add(), and add its values, if it has any, to the moments
 * of its stratum. A run that is counted but has no value is outside the estimate's domain, as a
 * game without a deal is for the price. A plain sample is a single stratum, and gets the estimates
 * of chf-stats.h. */
#pragma once

#include "analysis/chf-stats.h"
#include "core/chf-condition.h"

typedef struct {
    const ChfStrata *strata; /* NULL in a plain sample */
    const char *const *names;
    guint n_strata;
    gint64 runs[CHF_MAX_STRATA];
} ChfSampling;

#define CHF_PLAIN_SAMPLING ((ChfSampling){.n_strata = 1})

/* The place of `text` among `categories`, or -1. */
int chf_category_find(const char *const *categories, const char *text);

/* It borrows from the condition. */
ChfSampling chf_sampling_make(const ChfCondition *condition);

/* What chf_runs_read() must read for chf_sampling_add(). */
guint64 chf_sampling_parts(const ChfSampling *self);

/* The run's stratum, or -1. */
int chf_sampling_find(const ChfSampling *self, const ChfOutcome *outcome);

/* Returns the run's stratum; or -1, without counting it, if it is in none. */
int chf_sampling_add(ChfSampling *self, const ChfOutcome *outcome);

/* Whether each stratum that has weight has a run. Until then, every estimate is missing. */
gboolean chf_sampling_is_whole(const ChfSampling *self);

/* The weight of each of the stratum's runs, relative to those of other strata. */
double chf_sampling_weight(const ChfSampling *self, guint stratum);

/* Stores that for each stratum. */
void chf_sampling_weigh(const ChfSampling *self, double *weights);

/* These take a ChfMoments for each stratum. A proportion's x is 0 or 1. */
ChfEstimate chf_sampling_mean(const ChfSampling *self, const ChfMoments *moments);
ChfEstimate chf_sampling_proportion(const ChfSampling *self, const ChfMoments *moments);
ChfEstimate chf_sampling_ratio(const ChfSampling *self, const ChfMoments *moments);

/* Gives `estimate` a t interval. The x of `influences` is how far each run moves the estimate for
 * each unit of its weight. */
ChfEstimate chf_sampling_interval(const ChfSampling *self, double estimate,
                                  const ChfMoments *influences);

/* Likewise, with at most `*freedom` degrees of freedom; it stores how many there were. */
ChfEstimate chf_sampling_interval_within(const ChfSampling *self, double estimate,
                                         const ChfMoments *influences, double *freedom);

/* The missing estimate of a sample that is not whole. */
ChfEstimate chf_sampling_lacks_stratum(gint64 n);
