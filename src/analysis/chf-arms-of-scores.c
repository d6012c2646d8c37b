#include "analysis/chf-arms.h"

#include "analysis/chf-scores.h"

typedef struct {
    guint label; /* after the last is a scale's mean */
    ChfPoints values;
    GByteArray *strata;
} Collector;

typedef struct {
    const ChfArmBatch *batch;
    Collector *collectors; /* by measure */
} Reader;

/* A run with nothing but unscored units is lost, as an invalid one is. */
static gboolean add_run(const ChfRunScores *items, int stratum, gpointer data, GError **error) {
    const Reader *reader = data;
    for (guint i = 0; i < reader->batch->n_measures; i++) {
        Collector *own = &reader->collectors[i];
        const ChfRunScores *run = &items[reader->batch->measures[i].metric];
        gboolean is_lost = stratum < 0 || (run->scored == 0 && run->unscored > 0);
        g_byte_array_append(own->strata, &(guint8){is_lost ? CHF_NO_STRATUM : (guint8)stratum}, 1);
        if (!is_lost && run->scored > 0) {
            chf_points_add(&own->values, run->by_label[own->label], (double)run->scored,
                           own->strata->len, stratum);
        }
    }
    return !g_cancellable_set_error_if_cancelled(reader->batch->cancellable, error);
}

static ChfArm make_arm(const ChfScores *scores, guint cell, guint index, Collector *collector,
                       gboolean keeps_runs) {
    const ChfItem *item = &scores->pass->rubric->items[index];
    const ChfCellScores *counts = &scores->cells[cell];
    gboolean is_share = collector->label < item->n_labels;
    ChfArm arm = {item->unit != CHF_UNIT_RUN ? CHF_EFFECT_RATIO
                  : is_share                 ? CHF_EFFECT_PROPORTION
                                             : CHF_EFFECT_MEAN,
                  {is_share ? chf_scores_share(scores, cell, index, collector->label)
                            : chf_scores_mean(scores, cell, index),
                   counts->runs, counts->invalid, 0, CHF_NO_RATE_BOUNDS, counts->too_long,
                   counts->items[index].unscored},
                  is_share};
    ChfStrata strata;
    ChfSampling sampling = chf_scores_sampling(counts, index, &strata);
    chf_arm_fill(&arm, &collector->values, &sampling, collector->strata->data);
    if (keeps_runs) {
        const ChfCondition *condition = scores->pass->subject->design->conditions->pdata[cell];
        chf_arm_keep_runs(&arm, chf_condition_sampled_policies(condition), &collector->values,
                          &sampling, collector->strata->data);
    }
    return arm;
}

GArray *chf_arms_read_scores(const ChfArmBatch *batch, ChfPass *pass, guint cell, GError **error) {
    g_autofree Collector *collectors = g_new0(Collector, batch->n_measures);
    for (guint i = 0; i < batch->n_measures; i++) {
        const ChfMeasure *measure = &batch->measures[i];
        const ChfItem *item = &pass->rubric->items[measure->metric];
        int label = chf_category_find((const char *const *)item->labels, measure->value);
        collectors[i] =
            (Collector){label >= 0 ? (guint)label : item->n_labels, .strata = g_byte_array_new()};
    }
    g_autoptr(ChfScores) scores = chf_scores_new(pass);
    gboolean sound = chf_scores_update_cell(scores, cell, batch->project, add_run,
                                            &(Reader){batch, collectors}, error);
    g_autoptr(GArray) arms = chf_arms_new(batch->n_measures);
    for (guint i = 0; i < batch->n_measures; i++) {
        if (sound) {
            g_array_index(arms, ChfArm, i) = make_arm(scores, cell, batch->measures[i].metric,
                                                      &collectors[i], batch->has_policies);
        }
        chf_points_clear(&collectors[i].values);
        g_byte_array_unref(collectors[i].strata);
    }
    return sound ? g_steal_pointer(&arms) : NULL;
}
