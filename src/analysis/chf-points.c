#include "analysis/chf-points.h"

#include "analysis/chf-skew.h"

#include <glib/gi18n.h>

/* With fewer runs off the predictor's commonest value, a sample too often has none of those that
 * respond, and nothing in it shows that they are missing. */
#define LEAST_CARRIERS 15

void chf_points_clear(ChfPoints *self) {
    g_free(self->x);
    g_free(self->y);
    g_free(self->replications);
    g_free(self->strata);
}

void chf_points_add(ChfPoints *self, double x, double y, gint64 replication, guint stratum) {
    if (self->n == self->room) {
        self->room += self->room / 2 + 8;
        self->x = g_renew(double, self->x, self->room);
        self->y = isnan(y) ? NULL : g_renew(double, self->y, self->room);
        self->replications = g_renew(guint32, self->replications, self->room);
        self->strata = g_renew(guint8, self->strata, self->room);
    }
    if (self->y != NULL) {
        self->y[self->n] = y;
    }
    self->x[self->n] = x;
    self->replications[self->n] = (guint32)replication;
    self->strata[self->n++] = (guint8)stratum;
}

typedef struct {
    ChfLine line;
    double weights[CHF_MAX_STRATA];
    double total_weight;
    double xx, xy, yy; /* weighted, about the means */
} Fit;

static Fit weigh(const ChfPoints *self, const ChfSampling *sample) {
    Fit fit = {.line = {.low_x = INFINITY, .high_x = -INFINITY}};
    chf_sampling_weigh(sample, fit.weights);
    for (guint i = 0; i < self->n; i++) {
        double weight = fit.weights[self->strata[i]];
        double dx = self->x[i] - fit.line.mean_x;
        double dy = self->y[i] - fit.line.mean_y;
        double before = fit.total_weight;
        fit.total_weight += weight;
        double pull = weight / fit.total_weight;
        fit.line.mean_x += pull * dx;
        fit.line.mean_y += pull * dy;
        fit.xx += before * pull * dx * dx;
        fit.xy += before * pull * dx * dy;
        fit.yy += before * pull * dy * dy;
        fit.line.low_x = MIN(fit.line.low_x, self->x[i]);
        fit.line.high_x = MAX(fit.line.high_x, self->x[i]);
    }
    return fit;
}

static double leverage_of(const ChfPoints *self, const Fit *fit, guint i) {
    double dx = self->x[i] - fit->line.mean_x;
    return fit->weights[self->strata[i]] * (1 / fit->total_weight + dx * dx / fit->xx);
}

static double influence_of(const ChfPoints *self, const Fit *fit, guint i) {
    double dx = self->x[i] - fit->line.mean_x;
    double residual = self->y[i] - fit->line.mean_y - fit->xy / fit->xx * dx;
    return dx * residual / (1 - leverage_of(self, fit, i)) / fit->xx;
}

/* The variance is a quadratic form in the errors, MAM, where M makes residuals and A is diagonal.
 * Bell and McCaffrey (2002) take its trace squared over the trace of its square. */
static double count_freedom(const ChfPoints *self, const Fit *fit) {
    double trace = 0;
    double diagonal = 0;
    double level = 0, cross = 0, tilt = 0; /* A, in an orthonormal basis of the fitted values */
    for (guint i = 0; i < self->n; i++) {
        double weight = fit->weights[self->strata[i]];
        double dx = self->x[i] - fit->line.mean_x;
        double leverage = leverage_of(self, fit, i);
        double a = pow(weight * dx / (1 - leverage), 2);
        trace += a * (1 - leverage);
        diagonal += a * a * (1 - 2 * leverage);
        level += a * weight / fit->total_weight;
        cross += a * weight * dx / sqrt(fit->total_weight * fit->xx);
        tilt += a * weight * dx * dx / fit->xx;
    }
    /* With a leverage near 1, the sum is lost in rounding, and the true figure is near 1. */
    double freedom = trace * trace / (diagonal + level * level + 2 * cross * cross + tilt * tilt);
    return fmin(fmax(freedom, 1), self->n - 2.0);
}

static ChfShape find_shape(const ChfPoints *self, const Fit *fit, const ChfMoments *influences) {
    ChfShape shape = {0};
    for (guint i = 0; i < self->n; i++) {
        guint stratum = self->strata[i];
        double pull =
            fit->weights[stratum] * (influence_of(self, fit, i) -
                                     influences[stratum].sum_x / (double)influences[stratum].n);
        shape.second += pull * pull;
        shape.third += pull * pull * pull;
    }
    return shape;
}

/* If all but a few runs share a value, one of the first few has it. */
static gboolean has_few_carriers(const ChfPoints *self) {
    for (guint common = 0; common < MIN(self->n, LEAST_CARRIERS); common++) {
        guint others = 0;
        for (guint i = 0; i < self->n && others < LEAST_CARRIERS; i++) {
            others += fabs(self->x[i] - self->x[common]) > CHF_NEGLIGIBLE * fabs(self->x[common]);
        }
        if (others < LEAST_CARRIERS) {
            return TRUE;
        }
    }
    return FALSE;
}

static ChfEstimate estimate_slope(const ChfPoints *self, const ChfSampling *sample, const Fit *fit,
                                  double *freedom) {
    double size = fit->total_weight * fit->line.mean_y * fit->line.mean_y;
    if (fit->yy <= CHF_NEGLIGIBLE * CHF_NEGLIGIBLE * size) {
        return chf_estimate_from_error(self->n, 0, 0, 0);
    }
    double slope = fit->xy / fit->xx;
    ChfMoments influences[CHF_MAX_STRATA] = {0};
    double squares = 0;
    for (guint i = 0; i < self->n; i++) {
        if (leverage_of(self, fit, i) > 1 - CHF_NEGLIGIBLE) {
            return (ChfEstimate){self->n, slope, NAN, NAN, N_("one run decides the slope")};
        }
        double influence = influence_of(self, fit, i);
        chf_moments_add(&influences[self->strata[i]], influence, 0);
        squares += influence * influence;
    }
    *freedom = count_freedom(self, fit);
    ChfEstimate estimate = sample->strata != NULL
                               ? chf_sampling_interval_within(sample, slope, influences, freedom)
                               : chf_estimate_from_error(self->n, slope, sqrt(squares), *freedom);
    if (isnan(estimate.low)) {
        return estimate;
    }
    if (has_few_carriers(self)) {
        return (ChfEstimate){self->n, slope, NAN, NAN, N_("too few runs differ in its predictor")};
    }
    estimate.interval = CHF_INTERVAL_ROBUST_T;
    ChfShape shape = find_shape(self, fit, influences);
    shape.error = (estimate.high - slope) / chf_t_quantile(*freedom);
    return chf_skew_correct_shape(estimate, shape);
}

double *chf_points_influences(const ChfPoints *self, const ChfSampling *sample) {
    Fit fit = weigh(self, sample);
    double *influences = g_new(double, self->n);
    for (guint i = 0; i < self->n; i++) {
        influences[i] = influence_of(self, &fit, i);
    }
    return influences;
}

ChfLine chf_points_fit(const ChfPoints *self, const ChfSampling *sample) {
    Fit fit = weigh(self, sample);
    ChfLine line = fit.line;
    gboolean varies = line.high_x - line.low_x > CHF_NEGLIGIBLE * fabs(line.mean_x);
    line.slope = !chf_sampling_is_whole(sample) ? chf_sampling_lacks_stratum(self->n)
                 : self->n == 0 ? chf_estimate_missing(0, N_("no runs to estimate from"))
                 : !varies      ? chf_estimate_missing(self->n, N_("its predictor never varies"))
                                : estimate_slope(self, sample, &fit, &line.freedom);
    return line;
}
