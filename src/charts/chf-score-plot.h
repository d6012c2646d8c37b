/* The chart of one item of a scoring pass: each label's share, with a series per condition. */
#pragma once

#include "analysis/chf-scores.h"
#include "charts/chf-plot.h"

/* The place of an item that the pass scores, or -1 with an error that lists them. */
int chf_score_plot_find(const ChfPass *pass, const char *key, GError **error);

ChfPlot *chf_score_plot(const ChfScores *scores, guint item);
