#include "analysis/chf-scores.h"

#include "scoring/chf-scoring-game.h"
#include "scoring/chf-verdicts.h"

static ChfMoments *moments_of(const ChfCellScores *cell, guint item, guint label) {
    return cell->items[item].moments + label * cell->sampling.n_strata;
}

static ChfSkew *skews_of(const ChfCellScores *cell, guint item, guint label) {
    return cell->items[item].skews + label * cell->sampling.n_strata;
}

ChfScores *chf_scores_new(ChfPass *pass) {
    GPtrArray *conditions = pass->subject->design->conditions;
    ChfScores self = {chf_pass_ref(pass), g_new0(ChfCellScores, conditions->len)};
    for (guint i = 0; i < conditions->len; i++) {
        ChfCellScores *cell = &self.cells[i];
        cell->sampling = chf_sampling_make(conditions->pdata[i]);
        for (guint item = 0; item < pass->rubric->n_items; item++) {
            cell->items[item].lost = g_new0(ChfLostScores, cell->sampling.n_strata);
            gsize n_estimates = pass->rubric->items[item].n_labels + 1;
            cell->items[item].moments = g_new0(ChfMoments, n_estimates * cell->sampling.n_strata);
            cell->items[item].skews = g_new0(ChfSkew, n_estimates * cell->sampling.n_strata);
            cell->items[item].last = g_new0(ChfLastScore, n_estimates);
            cell->items[item].by_policy = chf_policy_sums_new(
                conditions->pdata[i], cell->sampling.n_strata, CHF_SUMS_OF_RATIO);
        }
    }
    return g_memdup2(&self, sizeof self);
}

static void clear_item(ChfItemScores *self, guint n_slots) {
    for (guint i = 0; i < n_slots; i++) {
        chf_skew_clear(&self->skews[i]);
    }
    chf_policy_sums_free(self->by_policy);
    g_free(self->lost);
    g_free(self->moments);
    g_free(self->skews);
    g_free(self->last);
}

void chf_scores_free(ChfScores *self) {
    for (guint i = 0; i < self->pass->subject->design->conditions->len; i++) {
        for (guint item = 0; item < self->pass->rubric->n_items; item++) {
            clear_item(&self->cells[i].items[item], (self->pass->rubric->items[item].n_labels + 1) *
                                                        self->cells[i].sampling.n_strata);
        }
    }
    g_free(self->cells);
    chf_pass_unref(self->pass);
    g_free(self);
}

static void add_item(ChfCellScores *cell, int stratum, guint index, const ChfItem *item,
                     const ChfRunScores *counts) {
    ChfItemScores *scores = &cell->items[index];
    scores->scored += counts->scored;
    scores->unscored += counts->unscored;
    scores->most_units = MAX(scores->most_units, counts->scored + counts->unscored);
    scores->runs_unscored += counts->unscored > 0;
    scores->lost[stratum].units += counts->unscored;
    gint64 replication = cell->runs;
    if (counts->scored > 0 || counts->unscored == 0) {
        chf_policy_sums_count(scores->by_policy, replication, stratum);
    }
    if (counts->scored == 0) {
        scores->lost[stratum].runs += counts->unscored > 0;
        return;
    }
    for (guint label = 0; label <= item->n_labels; label++) {
        chf_moments_add(moments_of(cell, index, label) + stratum, counts->by_label[label],
                        (double)counts->scored);
        chf_policy_sums_add(scores->by_policy, label, replication, stratum, counts->by_label[label],
                            (double)counts->scored);
        chf_skew_add(skews_of(cell, index, label) + stratum, counts->by_label[label],
                     (double)counts->scored);
    }
}

typedef struct {
    ChfProject *project;
    const ChfPass *pass;
    const ChfCondition *condition;
    ChfCellScores *cell;
    ChfRunScoresFunc func;
    gpointer data;
    int stratum;
} Update;

static gboolean note_stratum(const ChfOutcome *played, gpointer data, GError **error) {
    Update *self = data;
    self->stratum = chf_sampling_find(&self->cell->sampling, played);
    return TRUE;
}

/* Only a stratified run needs to be looked up. */
static gboolean find_stratum(Update *self, const ChfOutcome *scoring, GError **error) {
    ChfSampling *sampling = &self->cell->sampling;
    ChfRange run = {scoring->replication, scoring->replication};
    return sampling->strata == NULL
               ? note_stratum(scoring, self, error)
               : chf_runs_read(self->project, self->condition, run, chf_sampling_parts(sampling),
                               note_stratum, self, error);
}

static gboolean add_run(const ChfOutcome *scoring, JsonObject *labels, gpointer data,
                        GError **error) {
    Update *self = data;
    ChfCellScores *cell = self->cell;
    const ChfRubric *rubric = self->pass->rubric;
    if (scoring->replication != cell->runs + 1) {
        return TRUE;
    }
    self->stratum = -1;
    if (!find_stratum(self, scoring, error)) {
        return FALSE;
    }
    if (scoring->end == CHF_END_INVALID || scoring->end == CHF_SCORING_TOO_LONG) {
        cell->left_out[self->stratum >= 0 ? (guint)self->stratum : cell->sampling.n_strata]++;
        self->stratum = -1;
    } else if (self->stratum >= 0) {
        cell->sampling.runs[self->stratum]++;
    }
    cell->runs++;
    cell->invalid += scoring->end == CHF_END_INVALID;
    cell->too_long += scoring->end == CHF_SCORING_TOO_LONG;
    ChfRunScores counts[CHF_RUBRIC_MAX_ITEMS] = {0};
    CHF_JSON_FOREACH(labels, key, node) {
        guint item = 0;
        int label = 0;
        chf_label_read(rubric, key, node, &item, &label);
        if (label >= 0) {
            counts[item].by_label[label]++;
            counts[item].by_label[rubric->items[item].n_labels] +=
                rubric->items[item].lowest + label;
        }
        counts[item].scored += label >= 0;
        counts[item].unscored += label < 0;
    }
    for (guint item = 0; self->stratum >= 0 && item < rubric->n_items; item++) {
        add_item(cell, self->stratum, item, &rubric->items[item], &counts[item]);
    }
    return self->func == NULL || self->func(counts, self->stratum, self->data, error);
}

gboolean chf_scores_update_cell(ChfScores *self, guint cell, ChfProject *project,
                                ChfRunScoresFunc func, gpointer data, GError **error) {
    const ChfDesign *design = self->pass->subject->design;
    Update update = {project, self->pass, design->conditions->pdata[cell], &self->cells[cell],
                     func,    data};
    ChfRange unread = {self->cells[cell].runs + 1, design->replications};
    return chf_verdicts_read(project, self->pass, cell, unread, add_run, &update, error);
}

gboolean chf_scores_update(ChfScores *self, ChfProject *project, GError **error) {
    gboolean sound = TRUE;
    for (guint i = 0; sound && i < self->pass->subject->design->conditions->len; i++) {
        sound = chf_scores_update_cell(self, i, project, NULL, NULL, error);
    }
    return sound;
}

/* A stratum's scored units stand in for its unscored ones, so that a judge that fails more often on
 * one stratum does not tilt the mix. */
ChfSampling chf_scores_sampling(const ChfCellScores *cell, guint item, ChfStrata *strata) {
    ChfSampling sampling = cell->sampling;
    if (sampling.strata == NULL) {
        return sampling;
    }
    *strata = *sampling.strata;
    sampling.strata = strata;
    for (guint i = 0; i < sampling.n_strata; i++) {
        ChfLostScores lost = cell->items[item].lost[i];
        double scored = moments_of(cell, item, 0)[i].sum_y;
        double played = (double)sampling.runs[i];
        if (lost.units > 0 && scored == 0) {
            sampling.runs[i] = 0;
        } else if (lost.units > 0) {
            sampling.runs[i] -= lost.runs;
            strata->weights[i] *=
                (double)sampling.runs[i] / played * (1 + (double)lost.units / scored);
        }
    }
    return sampling;
}

static ChfEstimate estimate(const ChfScores *self, guint cell, guint index, guint label) {
    const ChfItem *item = &self->pass->rubric->items[index];
    ChfStrata strata;
    ChfSampling sampling = chf_scores_sampling(&self->cells[cell], index, &strata);
    const ChfMoments *moments = moments_of(&self->cells[cell], index, label);
    const ChfSkew *skews = skews_of(&self->cells[cell], index, label);
    ChfStream stream = chf_skew_stream(self->pass->subject->design->conditions->pdata[cell]);
    const ChfPolicySums *by_policy = self->cells[cell].items[index].by_policy;
    if (label == item->n_labels) {
        ChfEstimate mean = chf_skew_correct(chf_sampling_ratio(&sampling, moments), &sampling,
                                            moments, skews, FALSE, stream);
        return chf_estimate_within(chf_policy_sums_widen(by_policy, label, &sampling, mean),
                                   item->lowest, item->lowest + (int)item->n_labels - 1);
    }
    ChfEstimate share = item->unit == CHF_UNIT_RUN
                            ? chf_sampling_proportion(&sampling, moments)
                            : chf_skew_estimate_share(&sampling, moments, skews, stream);
    return chf_policy_sums_widen_share(by_policy, label, &sampling, share);
}

static ChfEstimate recall(const ChfScores *self, guint cell, guint item, guint label) {
    gint64 runs = self->cells[cell].runs;
    ChfLastScore *last = &self->cells[cell].items[item].last[label];
    if (runs == 0 || last->read_after != runs) {
        *last = (ChfLastScore){estimate(self, cell, item, label), runs};
    }
    return last->estimate;
}

ChfEstimate chf_scores_share(const ChfScores *self, guint cell, guint item, guint label) {
    return recall(self, cell, item, label);
}

ChfEstimate chf_scores_mean(const ChfScores *self, guint cell, guint item) {
    return recall(self, cell, item, self->pass->rubric->items[item].n_labels);
}

ChfRateBounds chf_scores_bounds(const ChfScores *self, guint cell, guint item, guint label) {
    const ChfCellScores *counts = &self->cells[cell];
    const ChfItemScores *scores = &counts->items[item];
    if (counts->invalid + counts->too_long + scores->unscored == 0) {
        double share = chf_scores_share(self, cell, item, label).estimate;
        return (ChfRateBounds){share, share};
    }
    /* A run that was too long may well have more units than any other. */
    if (counts->left_out[counts->sampling.n_strata] > 0 ||
        (counts->too_long > 0 && self->pass->rubric->items[item].unit != CHF_UNIT_RUN)) {
        return CHF_NO_RATE_BOUNDS;
    }
    double doubts[CHF_MAX_STRATA];
    for (guint i = 0; i < counts->sampling.n_strata; i++) {
        doubts[i] =
            (double)(scores->lost[i].units + counts->left_out[i] * MAX(scores->most_units, 1));
    }
    return chf_rate_bounds(&counts->sampling, moments_of(counts, item, label), counts->left_out,
                           doubts);
}
