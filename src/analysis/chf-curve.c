#include "analysis/chf-curve.h"

#include "core/chf-series.h"

/* A later step can only be damage. */
#define LONGEST_PATH 100000

typedef struct {
    ChfMoments running; /* the runs that went on past this step */
    ChfMoments ended;   /* the last values of those that ended since the sample before */
} Sample;

void chf_curve_clear(ChfCurve *self) {
    g_clear_pointer(&self->samples, g_array_unref);
}

static void add_value(ChfCurve *self, const ChfOutcome *outcome, guint place, double value,
                      gboolean last) {
    if (self->samples == NULL) {
        self->samples = g_array_new(FALSE, TRUE, sizeof(Sample));
        self->first_replication = (guint32)outcome->replication;
    }
    if (self->samples->len <= place) {
        g_array_set_size(self->samples, place + 1);
    }
    Sample *sample = &g_array_index(self->samples, Sample, place);
    if (!isnan(value)) {
        chf_moments_add(last ? &sample->ended : &sample->running, value, 0);
    }
}

/* Every row but a run's last is at the sampled step of the same rank. */
void chf_curve_add(ChfCurve *self, const ChfOutcome *outcome, guint n_columns, int column) {
    ChfBlob series = outcome->series;
    guint n_rows = (guint)chf_series_length(series, n_columns);
    for (guint row = 0; row < n_rows; row++) {
        add_value(self, outcome, row, chf_series_at(series, n_columns, row, column),
                  row + 1 == n_rows);
    }
    if (n_rows > 0) {
        self->last_step =
            fmax(self->last_step, chf_series_at(series, n_columns, n_rows - 1, CHF_SERIES_STEP));
    }
}

void chf_curve_add_path(ChfCurve *self, const ChfOutcome *outcome, guint n_columns, int column) {
    ChfBlob series = outcome->series;
    double value = NAN;
    guint step = 0;
    for (gsize row = 0; row < chf_series_length(series, n_columns); row++) {
        double next = chf_series_at(series, n_columns, row, column);
        double from = chf_series_at(series, n_columns, row, CHF_SERIES_STEP);
        if (!isnan(next) && from <= LONGEST_PATH) {
            for (; step < from; step++) {
                add_value(self, outcome, step, value, FALSE);
            }
            value = next;
        }
    }
    if (!isnan(value)) {
        add_value(self, outcome, step, value, TRUE);
        self->last_step = fmax(self->last_step, step);
    }
}

static guint count_samples(const ChfCurve *self) {
    return self->samples != NULL ? self->samples->len : 0;
}

/* `ended` holds each stratum's runs that ended before `place`, and gains those that end there. */
static ChfEstimate advance(const ChfCurve *curves, const ChfSampling *sample, guint place,
                           ChfMoments *ended) {
    ChfMoments all[CHF_MAX_STRATA];
    for (guint i = 0; i < sample->n_strata; i++) {
        Sample here = place < count_samples(&curves[i])
                          ? g_array_index(curves[i].samples, Sample, place)
                          : (Sample){0};
        chf_moments_merge(&ended[i], &here.ended);
        all[i] = ended[i];
        chf_moments_merge(&all[i], &here.running);
    }
    return chf_sampling_mean(sample, all);
}

GArray *chf_curve_points(const ChfCurve *curves, const ChfSampling *sample) {
    guint length = 0;
    double last_step = 1;
    for (guint i = 0; i < sample->n_strata; i++) {
        length = MAX(length, count_samples(&curves[i]));
        last_step = fmax(last_step, curves[i].last_step);
    }
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ChfCurvePoint));
    ChfMoments ended[CHF_MAX_STRATA] = {0};
    gint64 step = 1;
    for (guint place = 0; place < length && step < G_MAXINT64 / 2; place++) {
        ChfCurvePoint point = {fmin((double)step, last_step),
                               advance(curves, sample, place, ended)};
        g_array_append_val(points, point);
        step = chf_series_next_step(step);
    }
    return points;
}

GArray *chf_curve_path_points(const ChfCurve *curves, const ChfSampling *sample, double last_step) {
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ChfCurvePoint));
    ChfMoments ended[CHF_MAX_STRATA] = {0};
    for (guint step = 0; step <= last_step; step++) {
        ChfCurvePoint point = {step, advance(curves, sample, step, ended)};
        g_array_append_val(points, point);
    }
    return points;
}
