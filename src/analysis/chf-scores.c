#include "analysis/chf-scores.h"

#include "scoring/chf-scoring-game.h"
#include "scoring/chf-verdicts.h"

static ChfMoments *moments_of(const ChfCellScores *cell, guint item, guint label) {
    return cell->items[item].moments + label * cell->sampling.n_strata;
}

ChfScores *chf_scores_new(ChfPass *pass) {
    GPtrArray *conditions = pass->subject->design->conditions;
    ChfScores self = {chf_pass_ref(pass), g_new0(ChfCellScores, conditions->len)};
    for (guint i = 0; i < conditions->len; i++) {
        ChfCellScores *cell = &self.cells[i];
        cell->sampling = chf_sampling_make(conditions->pdata[i]);
        for (guint item = 0; item < pass->rubric->n_items; item++) {
            cell->items[item].lost = g_new0(ChfLostScores, cell->sampling.n_strata);
            cell->items[item].moments = g_new0(
                ChfMoments, (pass->rubric->items[item].n_labels + 1) * cell->sampling.n_strata);
        }
    }
    return g_memdup2(&self, sizeof self);
}

void chf_scores_free(ChfScores *self) {
    for (guint i = 0; i < self->pass->subject->design->conditions->len; i++) {
        for (guint item = 0; item < self->pass->rubric->n_items; item++) {
            g_free(self->cells[i].items[item].lost);
            g_free(self->cells[i].items[item].moments);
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
    scores->runs_unscored += counts->unscored > 0;
    scores->lost[stratum].units += counts->unscored;
    if (counts->scored == 0) {
        scores->lost[stratum].runs += counts->unscored > 0;
        return;
    }
    for (guint label = 0; label <= item->n_labels; label++) {
        chf_moments_add(moments_of(cell, index, label) + stratum, counts->by_label[label],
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
    self->stratum = chf_sampling_add(&self->cell->sampling, played);
    return TRUE;
}

/* Only a stratified run needs to be looked up. */
static gboolean count_in_stratum(Update *self, const ChfOutcome *scoring, GError **error) {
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
    if (scoring->end != CHF_END_INVALID && scoring->end != CHF_SCORING_TOO_LONG &&
        !count_in_stratum(self, scoring, error)) {
        return FALSE;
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

ChfEstimate chf_scores_share(const ChfScores *self, guint cell, guint item, guint label) {
    ChfStrata strata;
    ChfSampling sampling = chf_scores_sampling(&self->cells[cell], item, &strata);
    const ChfMoments *moments = moments_of(&self->cells[cell], item, label);
    return self->pass->rubric->items[item].unit == CHF_UNIT_RUN
               ? chf_sampling_proportion(&sampling, moments)
               : chf_estimate_within(chf_sampling_ratio(&sampling, moments), 0, 1);
}

ChfEstimate chf_scores_mean(const ChfScores *self, guint cell, guint item) {
    const ChfItem *scale = &self->pass->rubric->items[item];
    const ChfMoments *moments = moments_of(&self->cells[cell], item, scale->n_labels);
    ChfStrata strata;
    ChfSampling sampling = chf_scores_sampling(&self->cells[cell], item, &strata);
    return chf_estimate_within(chf_sampling_ratio(&sampling, moments), scale->lowest,
                               scale->lowest + scale->n_labels - 1);
}
