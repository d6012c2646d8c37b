/* A pass's results for one of its items, made ready to show. It never changes. */
#pragma once

#include "analysis/chf-scores.h"
#include "charts/chf-plot.h"

typedef struct {
    gint64 runs, invalid, too_long;
    gint64 scored, unscored; /* units */
} ChfScoreCounts;

typedef struct {
    ChfScoreCounts counts;
    ChfEstimate shares[CHF_ITEM_MAX_LABELS];
    ChfRateBounds bounds[CHF_ITEM_MAX_LABELS];
    ChfEstimate mean; /* of a scale */
} ChfScoreRow;

typedef struct {
    ChfPass *pass;
    guint item;
    ChfPlot *plot;
    ChfScoreRow *rows;    /* by condition */
    ChfScoreCounts total; /* of all conditions and all items */
} ChfScoreReport;

/* If the pass does not score `item`, it is of the first that it does. */
ChfScoreReport *chf_score_report_new(const ChfScores *scores, guint item);
ChfScoreReport *chf_score_report_ref(ChfScoreReport *self);
void chf_score_report_unref(ChfScoreReport *self);
