#include "analysis/chf-arms.h"

#include "store/chf-runs.h"

typedef struct {
    const ChfArmBatch *batch;
    ChfSampling sample;
    ChfMetricData **data; /* by measure; NULL where the metric has no meaning */
    GByteArray *strata;
    gint64 invalid;
} Reader;

/* A metric's measures follow one another, and share its data. */
static gboolean begins_metric(const ChfArmBatch *batch, guint measure) {
    return measure == 0 || batch->measures[measure].metric != batch->measures[measure - 1].metric;
}

static gboolean add_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    Reader *reader = data;
    if (outcome->replication != reader->strata->len + 1) {
        return TRUE;
    }
    int stratum = outcome->end != CHF_END_INVALID ? chf_sampling_add(&reader->sample, outcome) : -1;
    g_byte_array_append(reader->strata, &(guint8){stratum >= 0 ? (guint8)stratum : CHF_NO_STRATUM},
                        1);
    reader->invalid += stratum < 0;
    for (guint i = 0; i < reader->batch->n_measures; i++) {
        if (reader->data[i] == NULL || !begins_metric(reader->batch, i)) {
            continue;
        }
        if (stratum >= 0) {
            chf_metric_data_add(reader->data[i], outcome, stratum);
        } else {
            chf_metric_data_add_invalid(reader->data[i], outcome);
        }
    }
    return !g_cancellable_set_error_if_cancelled(reader->batch->cancellable, error);
}

static gboolean is_share(const ChfMetric *metric) {
    ChfEffectKind kind = chf_effect_kind_of(metric);
    return kind == CHF_EFFECT_PROPORTION || (kind == CHF_EFFECT_RATIO && !metric->unbounded) ||
           metric->range == CHF_RANGE_SHARE;
}

GArray *chf_arms_read_runs(const ChfArmBatch *batch, const ChfDesign *design, guint cell,
                           GError **error) {
    const ChfCondition *condition = design->conditions->pdata[cell];
    g_autoptr(GByteArray) strata = g_byte_array_new();
    g_autofree ChfMetricData **data = g_new0(ChfMetricData *, batch->n_measures);
    g_autofree ChfPoints *values = g_new0(ChfPoints, batch->n_measures);
    g_autoptr(GPtrArray) owned =
        g_ptr_array_new_with_free_func((GDestroyNotify)chf_metric_data_free);
    Reader reader = {batch, chf_sampling_make(condition), data, strata};
    guint64 parts = chf_sampling_parts(&reader.sample);
    for (guint i = 0; i < batch->n_measures; i++) {
        const ChfMeasure *measure = &batch->measures[i];
        const ChfMetric *metric = &design->game->metrics[measure->metric];
        if (chf_metric_why_not_in(metric, condition) != NULL) {
            continue;
        }
        if (begins_metric(batch, i)) {
            g_ptr_array_add(owned, chf_metric_data_new(metric, condition, &reader.sample));
        }
        data[i] = owned->pdata[owned->len - 1];
        chf_metric_data_collect(data[i], measure->category, measure->value, &values[i]);
        parts |= chf_metric_parts(design->game, metric);
    }
    gboolean sound = chf_runs_read(batch->project, condition, (ChfRange){1, design->replications},
                                   parts, add_run, &reader, error);
    g_autoptr(GArray) arms = chf_arms_new(batch->n_measures);
    for (guint i = 0; i < batch->n_measures; i++) {
        const ChfMeasure *measure = &batch->measures[i];
        if (sound && data[i] != NULL) {
            ChfReading reading = chf_metric_data_read(data[i], measure->category, measure->value);
            ChfArm *arm = &g_array_index(arms, ChfArm, i);
            const ChfMetric *metric = &design->game->metrics[measure->metric];
            *arm = (ChfArm){
                chf_effect_kind_of(metric),
                {reading.estimate, strata->len, reader.invalid, reading.censored, reading.bounds},
                is_share(metric)};
            chf_arm_fill(arm, &values[i], &reader.sample, strata->data);
            if (batch->has_policies) {
                chf_arm_keep_runs(arm, chf_condition_sampled_policies(condition), &values[i],
                                  &reader.sample, strata->data);
            }
        }
        chf_points_clear(&values[i]);
    }
    return sound ? g_steal_pointer(&arms) : NULL;
}
