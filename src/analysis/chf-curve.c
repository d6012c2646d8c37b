#include "analysis/chf-curve.h"

#include "core/chf-series.h"

/* A later step can only be damage. */
#define LONGEST_PATH 100000
#define LATEST_STEP 1e18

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

/* Before the first row is step 0. */
static double step_of(ChfBlob series, guint n_columns, int row) {
    return row >= 0 ? chf_series_at(series, n_columns, row, CHF_SERIES_STEP) : 0;
}

/* Every row but a run's last is at the sampled step of the same rank. Returns the last's, or -1. */
static int add_all_but_last(ChfCurve *self, const ChfOutcome *outcome, guint n_columns,
                            int column) {
    int last = (int)chf_series_length(outcome->series, n_columns) - 1;
    for (int row = 0; row < last; row++) {
        add_value(self, outcome, row, chf_series_at(outcome->series, n_columns, row, column),
                  FALSE);
    }
    self->last_step = fmax(self->last_step, step_of(outcome->series, n_columns, last));
    return last;
}

void chf_curve_add(ChfCurve *self, const ChfOutcome *outcome, guint n_columns, int column) {
    int last = add_all_but_last(self, outcome, n_columns, column);
    if (last >= 0) {
        add_value(self, outcome, last, chf_series_at(outcome->series, n_columns, last, column),
                  TRUE);
    }
}

void chf_curve_add_cut_off(ChfCurve *self, const ChfOutcome *outcome, guint n_columns, int column) {
    chf_curve_add(self, outcome, n_columns, column);
    double step =
        step_of(outcome->series, n_columns, (int)chf_series_length(outcome->series, n_columns) - 1);
    self->first_cut = self->first_cut > 0 ? fmin(self->first_cut, step) : step;
}

/* The rate over the steps of the rows from `first` to `last`. */
static double pool_rates(ChfBlob series, guint n_columns, int column, int first, int last) {
    double events = 0;
    double steps = 0;
    for (int row = MAX(first, 0); row <= last; row++) {
        double rate = chf_series_at(series, n_columns, row, column);
        if (!isnan(rate)) {
            double width = step_of(series, n_columns, row) - step_of(series, n_columns, row - 1);
            events += rate * width;
            steps += width;
        }
    }
    return events / steps;
}

void chf_curve_add_rate(ChfCurve *self, const ChfOutcome *outcome, guint n_columns, int column,
                        double settled) {
    ChfBlob series = outcome->series;
    int last = add_all_but_last(self, outcome, n_columns, column);
    double before = step_of(series, n_columns, last - 1);
    if (last < 0 || !(before >= 0 && before < LATEST_STEP)) {
        return;
    }
    if (isnan(settled)) {
        settled = pool_rates(series, n_columns, column, last - 1, last);
        self->unsettled++;
    }
    /* The run ended partway to a sample, and the rest of the way is at the settled rate. */
    double played = (step_of(series, n_columns, last) - before) /
                    ((double)chf_series_next_step((gint64)before) - before);
    double rate = chf_series_at(series, n_columns, last, column);
    add_value(self, outcome, last, settled + played * (rate - settled), FALSE);
    add_value(self, outcome, last + 1, settled, TRUE);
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

void chf_path_list_changes(ChfBlob series, guint n_columns, int column, ChfChangeFunc func,
                           gpointer data) {
    double value = NAN;
    guint step = 0;
    for (gsize row = 0; row < chf_series_length(series, n_columns); row++) {
        double next = chf_series_at(series, n_columns, row, column);
        double from = chf_series_at(series, n_columns, row, CHF_SERIES_STEP);
        if (!isnan(next) && from <= LONGEST_PATH) {
            step = (guint)fmax(step, ceil(from));
            func(data, step, isnan(value) ? next : next - value, isnan(value));
            value = next;
        }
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
    double first_cut = INFINITY;
    for (guint i = 0; i < sample->n_strata; i++) {
        length = MAX(length, count_samples(&curves[i]));
        last_step = fmax(last_step, curves[i].last_step);
        first_cut = curves[i].first_cut > 0 ? fmin(first_cut, curves[i].first_cut) : first_cut;
    }
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ChfCurvePoint));
    ChfMoments ended[CHF_MAX_STRATA] = {0};
    gint64 step = 1;
    for (guint place = 0; place < length && (double)step < LATEST_STEP; place++) {
        ChfCurvePoint point = {fmin((double)step, last_step),
                               advance(curves, sample, place, ended)};
        if (point.step > first_cut) {
            break;
        }
        g_array_append_val(points, point);
        if (point.step == last_step) {
            break;
        }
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
