#include "analysis/chf-arm.h"

#include <glib/gi18n.h>

const ChfChoice chf_effect_kinds[] = {
    [CHF_EFFECT_MEAN] = {"mean", N_("Difference in means")},
    [CHF_EFFECT_PROPORTION] = {"proportion", N_("Difference in proportions")},
    [CHF_EFFECT_RATIO] = {"ratio", N_("Difference in ratios")},
    [CHF_EFFECT_SLOPE] = {"slope", N_("Difference in slopes")},
    [CHF_EFFECT_RESTRICTED_MEAN] = {"restricted-mean", N_("Difference in restricted means")},
    [CHF_EFFECT_MEDIAN] = {"median", N_("Difference in medians")},
    {NULL},
};

ChfEffectKind chf_effect_kind_of(const ChfMetric *metric) {
    switch (metric->estimator) {
    case CHF_ESTIMATOR_PROPORTION:
    case CHF_ESTIMATOR_SHARES:
        return CHF_EFFECT_PROPORTION;
    case CHF_ESTIMATOR_RATIO_OF_SUMS:
        return CHF_EFFECT_RATIO;
    case CHF_ESTIMATOR_SLOPE:
        return CHF_EFFECT_SLOPE;
    case CHF_ESTIMATOR_MEDIAN_TIME:
        return CHF_EFFECT_MEDIAN;
    case CHF_ESTIMATOR_RESTRICTED_TIME:
        return CHF_EFFECT_RESTRICTED_MEAN;
    default:
        return CHF_EFFECT_MEAN;
    }
}

static ChfArmRun *run_of(const ChfArm *self, const ChfPoints *values, guint i) {
    return &self->by_replication[values->replications[i] - 1];
}

/* A mean is a ratio whose denominators are all 1. */
static void pull_ratio(ChfArm *self, const ChfPoints *values, const ChfSampling *sample) {
    const double *y = self->kind == CHF_EFFECT_RATIO ? values->y : NULL;
    double total = 0;
    for (guint i = 0; i < values->n; i++) {
        total += chf_sampling_weight(sample, values->strata[i]) * (y != NULL ? y[i] : 1);
    }
    for (guint i = 0; i < values->n; i++) {
        double residual = values->x[i] - self->side.estimate.estimate * (y != NULL ? y[i] : 1);
        run_of(self, values, i)->pull =
            chf_sampling_weight(sample, values->strata[i]) * residual / total;
    }
}

/* Returns the slope's degrees of freedom. */
static double pull_slope(ChfArm *self, const ChfPoints *values, const ChfSampling *sample) {
    ChfPoints line = {values->n,     values->n, values->y, values->x, values->replications,
                      values->strata};
    g_autofree double *influences = chf_points_influences(&line, sample);
    for (guint i = 0; i < values->n; i++) {
        run_of(self, values, i)->pull =
            chf_sampling_weight(sample, values->strata[i]) * influences[i];
    }
    return chf_points_fit(&line, sample).freedom;
}

/* The strata's sizes were fixed, so only what varies within one is chance. A valid run without a
 * value then has a pull too: it might have had one. */
static void centre_in_strata(ChfArm *self, const ChfSampling *sample, const guint8 *strata) {
    double sums[CHF_MAX_STRATA] = {0};
    gint64 counted[CHF_MAX_STRATA] = {0};
    for (gint64 i = 0; i < self->side.runs; i++) {
        if (strata[i] != CHF_NO_STRATUM) {
            sums[strata[i]] += self->by_replication[i].pull;
            counted[strata[i]] += self->by_replication[i].has_value;
        }
    }
    for (gint64 i = 0; i < self->side.runs; i++) {
        guint8 stratum = strata[i];
        if (stratum != CHF_NO_STRATUM) {
            ChfArmRun *run = &self->by_replication[i];
            double runs = (double)sample->runs[stratum];
            run->stratum = stratum;
            run->pull = runs > 1 ? (run->pull - sums[stratum] / runs) * sqrt(runs / (runs - 1)) : 0;
            self->freedom[stratum] = (double)MAX(counted[stratum] - 1, 1) / runs;
        }
    }
}

static int order_by_time(gconstpointer a, gconstpointer b) {
    double one = ((const ChfDuration *)a)->time;
    double other = ((const ChfDuration *)b)->time;
    return (one > other) - (one < other);
}

static void list_durations(ChfArm *self, const ChfPoints *values) {
    self->durations = g_array_sized_new(FALSE, FALSE, sizeof(ChfDuration), values->n);
    for (guint i = 0; i < values->n; i++) {
        ChfDuration duration = {values->x[i], values->y[i] != 0, values->replications[i]};
        g_array_append_val(self->durations, duration);
    }
    g_array_sort(self->durations, order_by_time);
}

void chf_arm_fill(ChfArm *self, ChfPoints *values, const ChfSampling *sample,
                  const guint8 *strata) {
    for (guint i = 0; i < values->n; i++) {
        self->is_weighted |= values->strata[i] != values->strata[0];
    }
    if (self->kind == CHF_EFFECT_RESTRICTED_MEAN || self->kind == CHF_EFFECT_MEDIAN) {
        list_durations(self, values);
        return;
    }
    /* Within a single stratum the weights cancel. */
    const ChfSampling *weights = self->is_weighted ? sample : &CHF_PLAIN_SAMPLING;
    self->by_replication = g_new0(ChfArmRun, self->side.runs);
    for (guint i = 0; i < values->n; i++) {
        values->strata[i] = self->is_weighted ? values->strata[i] : 0;
        *run_of(self, values, i) = (ChfArmRun){.has_value = TRUE, .is_yes = values->x[i] == 1};
    }
    double n = values->n;
    double freedom = n - 1;
    if (isnan(self->side.estimate.low) || n < 2) {
        /* It has no variance, or else is compared without an interval. */
    } else if (self->kind == CHF_EFFECT_SLOPE) {
        freedom = pull_slope(self, values, weights);
    } else {
        pull_ratio(self, values, weights);
        for (guint i = 0; !self->is_weighted && i < values->n; i++) {
            run_of(self, values, i)->pull *= sqrt(n / (n - 1));
        }
    }
    self->freedom[0] = freedom / n;
    if (self->is_weighted) {
        centre_in_strata(self, sample, strata);
        for (guint i = 0; self->kind == CHF_EFFECT_SLOPE && i < sample->n_strata; i++) {
            self->freedom[i] *= freedom / (n - 1);
        }
    }
}

void chf_arm_keep_runs(ChfArm *self, guint n_policies, ChfPoints *values, const ChfSampling *sample,
                       const guint8 *strata) {
    const ChfSampling *own = self->is_weighted ? sample : &CHF_PLAIN_SAMPLING;
    ChfArmRuns kept = {n_policies, *values, g_memdup2(strata, self->side.runs), own->n_strata};
    chf_sampling_weigh(own, kept.weights);
    self->kept = g_memdup2(&kept, sizeof kept);
    *values = (ChfPoints){0};
}

void chf_arm_add_to_jackknife(const ChfArm *self, const ChfArm *other, double factor,
                              ChfJackknife *jackknife) {
    const ChfArmRuns *kept = self->kept;
    g_autoptr(ChfPolicySums) sums = chf_policy_sums_new_for(
        kept->n_policies > 0 ? kept->n_policies : other->kept->n_policies, kept->n_strata,
        self->kind == CHF_EFFECT_SLOPE ? CHF_SUMS_OF_SLOPE : CHF_SUMS_OF_RATIO);
    for (gint64 i = 0; i < self->side.runs; i++) {
        if (kept->strata[i] != CHF_NO_STRATUM) {
            chf_policy_sums_count(sums, i + 1, self->is_weighted ? kept->strata[i] : 0);
        }
    }
    const ChfPoints *values = &kept->values;
    for (guint i = 0; i < values->n; i++) {
        chf_policy_sums_add(sums, 0, values->replications[i], values->strata[i], values->x[i],
                            values->y[i]);
    }
    chf_jackknife_add(jackknife, sums, 0, kept->weights, factor);
}

void chf_arm_clear(ChfArm *self) {
    if (self->kept != NULL) {
        chf_points_clear(&self->kept->values);
        g_free(self->kept->strata);
        g_free(self->kept);
    }
    g_free(self->by_replication);
    g_clear_pointer(&self->durations, g_array_unref);
}

GArray *chf_arms_new(guint count) {
    GArray *arms = g_array_new(FALSE, TRUE, sizeof(ChfArm));
    g_array_set_clear_func(arms, (GDestroyNotify)chf_arm_clear);
    return g_array_set_size(arms, count);
}
