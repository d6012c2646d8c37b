/* One condition's runs for one measure, made ready to be set against another's. */
#pragma once

#include "analysis/chf-bounds.h"
#include "analysis/chf-points.h"
#include "analysis/chf-policy-sums.h"
#include "core/chf-param.h"

typedef enum {
    CHF_EFFECT_MEAN,
    CHF_EFFECT_PROPORTION,
    CHF_EFFECT_RATIO,
    CHF_EFFECT_SLOPE,
    CHF_EFFECT_RESTRICTED_MEAN,
    CHF_EFFECT_MEDIAN,
} ChfEffectKind;

/* By ChfEffectKind. The labels name the difference. */
extern const ChfChoice chf_effect_kinds[];

ChfEffectKind chf_effect_kind_of(const ChfMetric *metric);

#define CHF_NO_STRATUM G_MAXUINT8 /* an invalid run's */

typedef struct {
    /* How far it moves the estimate, scaled so that the squares add up to the estimate's variance.
     */
    double pull;
    guint8 stratum;
    guint8 has_value, is_yes;
} ChfArmRun;

/* What the summary says of a condition. */
typedef struct {
    ChfEstimate estimate;
    gint64 runs, invalid, censored;
    ChfRateBounds bounds;
    gint64 too_long, unscored; /* a scoring pass's runs, and units */
} ChfSide;

/* The runs as they were, to be left out a policy at a time. */
typedef struct {
    guint n_policies; /* as chf_condition_sampled_policies() */
    ChfPoints values;
    guint8 *strata; /* of every run */
    guint n_strata;
    double weights[CHF_MAX_STRATA];
} ChfArmRuns;

typedef struct {
    ChfEffectKind kind;
    ChfSide side;
    gboolean is_share; /* it runs up to 1, and might be taken for a percentage */
    gboolean is_weighted;
    ChfArmRun *by_replication;      /* from 1, for `runs`; NULL for times */
    double freedom[CHF_MAX_STRATA]; /* that each run with a pull adds to the variance */
    GArray *durations;              /* of times: ChfDuration, shortest first */
    ChfArmRuns *kept;               /* NULL unless learners are compared */
} ChfArm;

/* Completes an arm that has its first three fields. `values` is from
 * chf_metric_data_collect(), and loses its strata if they weigh nothing. `strata` has every run's.
 */
void chf_arm_fill(ChfArm *self, ChfPoints *values, const ChfSampling *sample, const guint8 *strata);

/* Has a filled arm take `values`, so that it can be compared where learners play. */
void chf_arm_keep_runs(ChfArm *self, guint n_policies, ChfPoints *values, const ChfSampling *sample,
                       const guint8 *strata);

/* Adds its estimate. If it has no policies, its runs go with those of the `other` side. */
void chf_arm_add_to_jackknife(const ChfArm *self, const ChfArm *other, double factor,
                              ChfJackknife *jackknife);

void chf_arm_clear(ChfArm *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfArm, chf_arm_clear)

/* So many empty ChfArms, which the array clears. */
GArray *chf_arms_new(guint count);
