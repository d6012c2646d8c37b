/* What a pass's verdicts add up to, over each condition's unbroken prefix of scored runs. The run
 * is the unit: an item about messages or statements is a ratio of sums. */
#pragma once

#include "analysis/chf-bounds.h"
#include "analysis/chf-policy-sums.h"
#include "analysis/chf-skew.h"
#include "scoring/chf-pass.h"

/* What is unscored in one stratum. */
typedef struct {
    gint64 units;
    gint64 runs; /* with nothing but such units */
} ChfLostScores;

/* Resampling is slow, and a chart and its table both ask. */
typedef struct {
    ChfEstimate estimate;
    gint64 read_after; /* runs; 0 before the first reading */
} ChfLastScore;

typedef struct {
    gint64 scored, unscored;  /* units */
    gint64 most_units;        /* of any run */
    gint64 runs_unscored;     /* with an unscored unit */
    ChfLostScores *lost;      /* for each stratum */
    ChfMoments *moments;      /* for each label and then the mean, one for each stratum */
    ChfSkew *skews;           /* likewise */
    ChfLastScore *last;       /* for each label and then the mean */
    ChfPolicySums *by_policy; /* with a slot for each of those */
} ChfItemScores;

typedef struct {
    gint64 runs, invalid, too_long;      /* the last two are among the first, and in nothing else */
    gint64 left_out[CHF_MAX_STRATA + 1]; /* those two, by stratum; and last, those of none */
    ChfSampling sampling;
    ChfItemScores items[CHF_RUBRIC_MAX_ITEMS];
} ChfCellScores;

typedef struct {
    ChfPass *pass;
    ChfCellScores *cells; /* one for each of the subject's conditions */
} ChfScores;

ChfScores *chf_scores_new(ChfPass *pass);
void chf_scores_free(ChfScores *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfScores, chf_scores_free)

/* Adds the scored runs that are not in yet. */
gboolean chf_scores_update(ChfScores *self, ChfProject *project, GError **error);

/* One run's verdicts for one item. */
typedef struct {
    double by_label[CHF_ITEM_MAX_LABELS + 1]; /* units; and after the last label, their points */
    gint64 scored, unscored;
} ChfRunScores;

/* Gets each run in turn, with its verdicts by item. `stratum` is -1 if it counts for nothing. */
typedef gboolean (*ChfRunScoresFunc)(const ChfRunScores *items, int stratum, gpointer data,
                                     GError **error);

/* Likewise for one condition. `func` may be NULL. */
gboolean chf_scores_update_cell(ChfScores *self, guint cell, ChfProject *project,
                                ChfRunScoresFunc func, gpointer data, GError **error);

/* What an item's estimates are weighted by. The result borrows `strata`. */
ChfSampling chf_scores_sampling(const ChfCellScores *cell, guint item, ChfStrata *strata);

/* The share of an item's scored units that have the label. Its n counts runs. It remembers,
 * so two threads must not ask at once. */
ChfEstimate chf_scores_share(const ChfScores *self, guint cell, guint item, guint label);

/* That share, had the unscored units and the runs left out all counted against it, and for it. */
ChfRateBounds chf_scores_bounds(const ChfScores *self, guint cell, guint item, guint label);

/* Of an item that is a scale. */
ChfEstimate chf_scores_mean(const ChfScores *self, guint cell, guint item);
