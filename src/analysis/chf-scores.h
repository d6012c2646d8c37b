/* What a pass's verdicts add up to, over each condition's unbroken prefix of scored runs. The run
 * is the unit: an item about messages or statements is a ratio of sums. */
#pragma once

#include "analysis/chf-strata.h"
#include "scoring/chf-pass.h"

/* What is unscored in one stratum. */
typedef struct {
    gint64 units;
    gint64 runs; /* with nothing but such units */
} ChfLostScores;

typedef struct {
    gint64 scored, unscored; /* units */
    gint64 runs_unscored;    /* with an unscored unit */
    ChfLostScores *lost;     /* for each stratum */
    ChfMoments *moments;     /* for each label and then the mean, one for each stratum */
} ChfItemScores;

typedef struct {
    gint64 runs, invalid, too_long; /* the last two are among the first, and in nothing else */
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

/* The share of an item's scored units that have the label. Its n counts runs. */
ChfEstimate chf_scores_share(const ChfScores *self, guint cell, guint item, guint label);

/* Of an item that is a scale. */
ChfEstimate chf_scores_mean(const ChfScores *self, guint cell, guint item);
