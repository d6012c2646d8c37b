/* One condition's runs for one measure, made ready to be set against another's. */
#pragma once

#include "analysis/chf-points.h"
#include "core/chf-param.h"

typedef enum {
    CHF_EFFECT_MEAN,
    CHF_EFFECT_PROPORTION,
    CHF_EFFECT_RATIO,
    CHF_EFFECT_SLOPE,
    CHF_EFFECT_RESTRICTED_MEAN,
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

typedef struct {
    ChfEffectKind kind;
    ChfEstimate estimate; /* the summary's */
    gint64 runs, invalid, censored;
    gboolean is_weighted;
    ChfArmRun *by_replication;      /* from 1, for `runs`; NULL for times */
    double freedom[CHF_MAX_STRATA]; /* that each run with a pull adds to the variance */
    GArray *durations;              /* of times: ChfDuration, which a contrast sorts */
} ChfArm;

/* Completes an arm that has its kind, estimate and counts. `values` is from
 * chf_metric_data_collect(), and loses its strata if they weigh nothing. `strata` has every run's.
 */
void chf_arm_fill(ChfArm *self, ChfPoints *values, const ChfSampling *sample, const guint8 *strata);
void chf_arm_clear(ChfArm *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfArm, chf_arm_clear)
