#include "analysis/chf-curve.h"

#include "core/chf-series.h"

typedef struct {
    ChfMoments running; /* the runs that went on past this step */
    ChfMoments ended;   /* the last values of those that ended since the sample before */
} Sample;

void chf_curve_init(ChfCurve *self) {
    *self = (ChfCurve){.samples = g_array_new(FALSE, TRUE, sizeof(Sample)), .last_step = 1};
}

void chf_curve_clear(ChfCurve *self) {
    g_clear_pointer(&self->samples, g_array_unref);
}

/* Every row but a run's last is at the sampled step of the same rank. */
void chf_curve_add(ChfCurve *self, ChfBlob series, guint n_columns, int column) {
    guint n_rows = (guint)chf_series_length(series, n_columns);
    if (self->samples->len < n_rows) {
        g_array_set_size(self->samples, n_rows);
    }
    for (guint row = 0; row < n_rows; row++) {
        Sample *sample = &g_array_index(self->samples, Sample, row);
        double value = chf_series_at(series, n_columns, row, column);
        if (!isnan(value)) {
            chf_moments_add(row + 1 < n_rows ? &sample->running : &sample->ended, value, 0);
        }
    }
    if (n_rows > 0) {
        self->last_step =
            fmax(self->last_step, chf_series_at(series, n_columns, n_rows - 1, CHF_SERIES_STEP));
    }
}

GArray *chf_curve_points(const ChfCurve *self) {
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ChfCurvePoint));
    ChfMoments ended = {0};
    gint64 step = 1;
    for (guint i = 0; i < self->samples->len && step < G_MAXINT64 / 2; i++) {
        const Sample *sample = &g_array_index(self->samples, Sample, i);
        chf_moments_merge(&ended, &sample->ended);
        ChfMoments all = ended;
        chf_moments_merge(&all, &sample->running);
        ChfCurvePoint point = {fmin((double)step, self->last_step), chf_estimate_mean(&all)};
        g_array_append_val(points, point);
        step = chf_series_next_step(step);
    }
    return points;
}
