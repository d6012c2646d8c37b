#include "analysis/chf-results.h"

#include "store/chf-runs.h"

#include <glib/gi18n.h>

ChfResults *chf_results_new(ChfDesign *design, guint wanted) {
    const ChfGame *game = design->game;
    ChfResults *self = g_new0(ChfResults, 1);
    self->design = chf_design_ref(design);
    self->wanted = wanted;
    while ((wanted & CHF_WANT_SUMMARY) && game->metrics[self->n_metrics].key != NULL) {
        self->n_metrics++;
    }
    while (game->charts[self->n_charts].key != NULL) {
        self->n_charts++;
    }
    self->cells = g_new0(ChfCell, design->conditions->len);
    for (ChfCell *cell = self->cells; cell < self->cells + design->conditions->len; cell++) {
        cell->metrics = g_new0(ChfMetricData, self->n_metrics);
        for (guint i = 0; i < self->n_metrics; i++) {
            cell->metrics[i].durations = g_array_new(FALSE, FALSE, sizeof(ChfDuration));
        }
        cell->charts = g_new0(ChfChartData, self->n_charts);
        for (ChfChartData *chart = cell->charts; chart < cell->charts + self->n_charts; chart++) {
            chart->x = g_array_new(FALSE, FALSE, sizeof(double));
            chart->y = g_array_new(FALSE, FALSE, sizeof(double));
            chart->replications = g_array_new(FALSE, FALSE, sizeof(guint32));
            chf_curve_init(&chart->curve);
        }
    }
    return self;
}

void chf_results_free(ChfResults *self) {
    for (ChfCell *cell = self->cells; cell < self->cells + self->design->conditions->len; cell++) {
        for (guint i = 0; i < self->n_metrics; i++) {
            g_array_unref(cell->metrics[i].durations);
        }
        for (ChfChartData *chart = cell->charts; chart < cell->charts + self->n_charts; chart++) {
            g_array_unref(chart->x);
            g_array_unref(chart->y);
            g_array_unref(chart->replications);
            chf_curve_clear(&chart->curve);
        }
        g_free(cell->metrics);
        g_free(cell->charts);
    }
    g_free(self->cells);
    chf_design_unref(self->design);
    g_free(self);
}

static void add_to_metric(ChfMetricData *data, const ChfMetric *metric, const ChfOutcome *outcome) {
    gboolean has_end = metric->end != CHF_END_INVALID;
    gboolean other_end = has_end && outcome->end != metric->end;
    double value = metric->estimator == CHF_ESTIMATOR_PROPORTION && has_end
                       ? !other_end
                       : outcome->values[metric->column].number;
    double denominator = metric->estimator == CHF_ESTIMATOR_RATIO_OF_SUMS
                             ? outcome->values[metric->denominator].number
                             : 0;
    if (isnan(value + denominator) || (metric->estimator == CHF_ESTIMATOR_MEAN && other_end)) {
        return;
    }
    chf_moments_add(&data->moments, value, denominator);
    data->successes += value == 1;
    data->censored += other_end && metric->estimator != CHF_ESTIMATOR_PROPORTION;
    if (metric->estimator == CHF_ESTIMATOR_MEDIAN_TIME) {
        g_array_append_vals(data->durations, &(ChfDuration){value, other_end}, 1);
    }
}

static void add_to_chart(ChfChartData *data, const ChfGame *game, const ChfChartRecipe *recipe,
                         const ChfOutcome *outcome) {
    if (recipe->kind == CHF_CHART_CURVE) {
        chf_curve_add(&data->curve, outcome->series, chf_columns_count(game->series_columns),
                      recipe->y);
        return;
    }
    double x = outcome->values[recipe->x].number;
    double y = recipe->kind == CHF_CHART_SCATTER ? outcome->values[recipe->y].number : 0;
    if (isnan(x + y)) {
        return;
    }
    g_array_append_val(data->x, x);
    if (recipe->kind == CHF_CHART_SCATTER) {
        guint32 replication = (guint32)outcome->replication;
        g_array_append_val(data->y, y);
        g_array_append_val(data->replications, replication);
    }
}

gboolean chf_results_add(ChfResults *self, guint index, const ChfOutcome *outcome) {
    const ChfGame *game = self->design->game;
    ChfCell *cell = &self->cells[index];
    if (outcome->replication != cell->runs + 1) {
        return FALSE;
    }
    cell->runs++;
    if (outcome->end == CHF_END_INVALID) {
        cell->invalid++;
        return TRUE;
    }
    for (guint i = 0; i < self->n_metrics; i++) {
        add_to_metric(&cell->metrics[i], &game->metrics[i], outcome);
    }
    for (guint i = 0; i < self->n_charts; i++) {
        if (self->wanted >> i & 1) {
            add_to_chart(&cell->charts[i], game, &game->charts[i], outcome);
        }
    }
    return TRUE;
}

static guint64 needed_parts(const ChfResults *self) {
    const ChfGame *game = self->design->game;
    guint64 parts = 0;
    for (guint i = 0; i < self->n_metrics; i++) {
        parts |= 1ULL << game->metrics[i].column | 1ULL << game->metrics[i].denominator;
    }
    for (guint i = 0; i < self->n_charts; i++) {
        const ChfChartRecipe *recipe = &game->charts[i];
        if (self->wanted >> i & 1) {
            parts |= recipe->kind == CHF_CHART_CURVE ? CHF_READ_SERIES
                                                     : 1ULL << recipe->x | 1ULL << recipe->y;
        }
    }
    return parts;
}

typedef struct {
    ChfResults *results;
    guint cell;
} Destination;

static gboolean add_stored(const ChfOutcome *outcome, gpointer data, GError **error) {
    const Destination *destination = data;
    chf_results_add(destination->results, destination->cell, outcome);
    return TRUE;
}

gboolean chf_results_update(ChfResults *self, ChfProject *project, GError **error) {
    for (guint i = 0; i < self->design->conditions->len; i++) {
        ChfRange unread = {self->cells[i].runs + 1, self->design->replications};
        if (!chf_runs_read(project, self->design->conditions->pdata[i], unread, needed_parts(self),
                           add_stored, &(Destination){self, i}, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

ChfEstimate chf_results_estimate(ChfResults *self, guint cell, guint metric) {
    ChfMetricData *data = &self->cells[cell].metrics[metric];
    ChfEstimator estimator = self->design->game->metrics[metric].estimator;
    if (estimator == CHF_ESTIMATOR_PROPORTION) {
        return chf_estimate_proportion(data->successes, data->moments.n);
    }
    if (estimator == CHF_ESTIMATOR_MEDIAN_TIME) {
        return chf_estimate_median_time((gpointer)data->durations->data, data->durations->len);
    }
    if (estimator == CHF_ESTIMATOR_RATIO_OF_SUMS) {
        ChfEstimate ratio = chf_estimate_ratio(&data->moments);
        ratio.high = ratio.high > 1 ? 1 : ratio.high;
        return ratio;
    }
    if (data->censored > 0 && estimator == CHF_ESTIMATOR_MEAN_TIME) {
        return (ChfEstimate){data->moments.n, NAN, NAN, NAN,
                             N_("some runs were cut off, so a mean would be too low")};
    }
    ChfEstimate mean = chf_estimate_mean(&data->moments);
    mean.note =
        data->censored > 0 ? N_("some runs were cut off, perhaps before their peak") : mean.note;
    return mean;
}
