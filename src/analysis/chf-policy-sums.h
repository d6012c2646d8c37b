/* A condition's runs added up for each of its learners' policies, for intervals across those. The
 * games of one policy hide how far another training would differ.
 *
 * It is kept beside the moments of chf-strata.h, with a slot for each estimate. Where no learner
 * plays it is NULL, which the functions for gathering and widening accept. */
#pragma once

#include "analysis/chf-strata.h"

/* An estimate is the sum of x over the sum of y, where y is 1 for a mean or proportion; or else
 * the slope of x on y. */
typedef enum { CHF_SUMS_OF_RATIO, CHF_SUMS_OF_SLOPE } ChfSumsKind;

typedef struct ChfPolicySums ChfPolicySums;

/* How many policies stand for the ways that training can end. 0 where no learner plays, and for a
 * single stored policy, which is as fixed as a script. */
guint chf_condition_sampled_policies(const ChfCondition *condition);

ChfPolicySums *chf_policy_sums_new(const ChfCondition *condition, guint n_strata, ChfSumsKind kind);

/* For runs that are set against those of `n_policies`, whoever played them: each goes with the
 * policy that met its scenario. */
ChfPolicySums *chf_policy_sums_new_for(guint n_policies, guint n_strata, ChfSumsKind kind);

void chf_policy_sums_free(ChfPolicySums *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfPolicySums, chf_policy_sums_free)

/* Counts a valid run, whether or not it has values. */
void chf_policy_sums_count(ChfPolicySums *self, gint64 replication, guint stratum);

void chf_policy_sums_add(ChfPolicySums *self, guint slot, gint64 replication, guint stratum,
                         double x, double y);

/* For values that last from a step on: a run adds each change to the slot of its step, and a y of 1
 * with its first value. This returns the running totals of `count` slots, `stride` apart. */
ChfPolicySums *chf_policy_sums_accumulate(const ChfPolicySums *self, guint first, guint stride,
                                          guint count);

/* Makes the interval from the games alone one across policies, and never narrower. The caller cuts
 * it off at what is possible. */
ChfEstimate chf_policy_sums_widen(const ChfPolicySums *self, guint slot, const ChfSampling *sample,
                                  ChfEstimate estimate);

/* Likewise for a share, which it keeps from 0 to 1. */
ChfEstimate chf_policy_sums_widen_share(const ChfPolicySums *self, guint slot,
                                        const ChfSampling *sample, ChfEstimate share);

/* The jackknife of a weighted sum of estimates: how it moves as each policy is left out in turn.
 * Estimates with equally many policies lose the same scenarios together, and so are paired; others
 * are taken as independent. All zeros is an empty one. */
typedef struct {
    /* The others may have policies in common after all, so their standard errors are added. */
    gboolean may_share_policies;
    GPtrArray *parts;
    guint fewest;     /* policies with a value, in any of the estimates */
    const char *lack; /* why there can be no interval, untranslated; or NULL */
} ChfJackknife;

void chf_jackknife_clear(ChfJackknife *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfJackknife, chf_jackknife_clear)

/* `weights` has that of a run of each stratum. */
void chf_jackknife_add(ChfJackknife *self, const ChfPolicySums *sums, guint slot,
                       const double *weights, double factor);

/* Only without a `lack`. */
ChfVariance chf_jackknife_variance(const ChfJackknife *self);

/* As chf_policy_sums_widen(). */
ChfEstimate chf_jackknife_widen(const ChfJackknife *self, ChfEstimate estimate);
