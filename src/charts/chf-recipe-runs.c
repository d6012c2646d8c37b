/* Which of a condition's runs are behind a mark. */
#include "charts/chf-recipe-private.h"

static const ChfGame *game_of(const ChfDraft *self) {
    return self->results->design->game;
}

void chf_draft_require_range(const ChfDraft *self, ChfSeries *series, gsize i, int column,
                             ChfBounds range) {
    chf_series_require_range(series, i, game_of(self)->columns[column].key, range);
}

void chf_draft_require_end(const ChfDraft *self, ChfSeries *series, gsize i, int end) {
    chf_series_require_text(series, i, "end", game_of(self)->ends[end].key);
    series->has_invalid |= end == CHF_END_INVALID;
}

void chf_draft_require_measure(const ChfDraft *self, ChfSeries *series, gsize i,
                               const ChfMeasure *measure) {
    const ChfMetric *metric = &game_of(self)->metrics[measure->metric];
    gboolean has_end = metric->end != CHF_END_INVALID;
    if (metric->apportion != NULL) {
        return;
    }
    chf_series_require_text(series, i, metric->by, measure->category);
    if (metric->estimator == CHF_ESTIMATOR_SHARES) {
        chf_series_require_text(series, i, game_of(self)->columns[metric->column].key,
                                measure->value);
    } else if (metric->estimator != CHF_ESTIMATOR_PROPORTION || !has_end) {
        chf_draft_require_range(self, series, i, metric->column, CHF_ANY_VALUE);
    }
    if (metric->estimator == CHF_ESTIMATOR_RATIO_OF_SUMS ||
        metric->estimator == CHF_ESTIMATOR_SLOPE) {
        chf_draft_require_range(self, series, i, metric->denominator, CHF_ANY_VALUE);
    } else if (metric->estimator == CHF_ESTIMATOR_MEAN && has_end) {
        chf_draft_require_end(self, series, i, metric->end);
    }
}
