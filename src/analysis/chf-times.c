#include "analysis/chf-times.h"

#include <glib/gi18n.h>

static ChfTime read_time(const ChfMetricData *data, gboolean median) {
    ChfTime time = {chf_metric_data_read(data, NULL, NULL), NAN, NAN};
    ChfEstimate *estimate = &time.reading.estimate;
    const GArray *durations = chf_metric_data_durations(data);
    ChfMoments moments = {0};
    double longest = NAN;
    for (guint i = 0; i < durations->len; i++) {
        chf_moments_add(&moments, g_array_index(durations, ChfDuration, i).time, 0);
        longest = fmax(longest, g_array_index(durations, ChfDuration, i).time);
    }
    if (median) {
        time.at_least = isnan(estimate->estimate) ? longest : NAN;
        time.log_error = log(estimate->high / estimate->low) / (2 * chf_normal_quantile());
    } else {
        double n = (double)moments.n;
        *estimate = chf_metric_data_mean_time(data);
        time.log_error = n > 1 ? sqrt(moments.xx / (n - 1) / n) / estimate->estimate : NAN;
    }
    return time;
}

ChfTimes chf_times_make(const ChfResults *results, const ChfTrend *trend, const char *metric) {
    guint n_cells = results->design->conditions->len;
    ChfMeasure measure = {chf_metric_find(results->design->game, metric)};
    ChfTimes self = {.cells = g_new(ChfTime, n_cells)};
    for (guint cell = 0; cell < n_cells; cell++) {
        self.medians |=
            !isnan(trend->x[cell]) && chf_results_read(results, cell, &measure).censored > 0;
    }
    for (guint cell = 0; cell < n_cells; cell++) {
        self.cells[cell] =
            isnan(trend->x[cell])
                ? (ChfTime){chf_reading_missing(NULL), NAN, NAN}
                : read_time(results->cells[cell].metrics[measure.metric], self.medians);
    }
    return self;
}

void chf_times_clear(ChfTimes *self) {
    g_clear_pointer(&self->cells, g_free);
}

ChfLine chf_times_fit(const ChfTimes *self, const ChfTrend *trend, const GArray *line) {
    ChfLine fit = {.low_x = INFINITY, .high_x = -INFINITY};
    ChfMoments moments = {0};
    g_autoptr(GArray) fitted = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < line->len; i++) {
        guint cell = g_array_index(line, guint, i);
        double time = self->cells[cell].reading.estimate.estimate;
        if (time > 0) {
            g_array_append_val(fitted, cell);
            chf_moments_add(&moments, log(trend->x[cell]), log(time));
            fit.low_x = fmin(fit.low_x, log(trend->x[cell]));
            fit.high_x = fmax(fit.high_x, log(trend->x[cell]));
        }
    }
    if (moments.n < 2) {
        fit.slope = chf_estimate_missing(moments.n, N_("fewer than two points to fit"));
        return fit;
    }
    fit.mean_x = moments.sum_x / (double)moments.n;
    fit.mean_y = moments.sum_y / (double)moments.n;
    double variance = 0;
    double satterthwaite = 0;
    for (guint i = 0; i < fitted->len; i++) {
        guint cell = g_array_index(fitted, guint, i);
        const ChfTime *time = &self->cells[cell];
        double part = pow(time->log_error * (log(trend->x[cell]) - fit.mean_x) / moments.xx, 2);
        variance += part;
        satterthwaite += part * part / (double)(time->reading.estimate.n - 1);
    }
    double slope = moments.xy / moments.xx;
    fit.slope = isnan(variance)
                    ? (ChfEstimate){moments.n, slope, NAN, NAN, N_("too few runs for an interval")}
                    : chf_estimate_from_error(moments.n, slope, sqrt(variance),
                                              variance * variance / satterthwaite);
    return fit;
}
