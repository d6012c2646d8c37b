#include "analysis/chf-stats.h"

#include <glib/gi18n.h>
#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>

#define UPPER_TAIL 0.025

const char chf_no_variance[] = N_("no variance");

double chf_normal_quantile(void) {
    return gsl_cdf_ugaussian_Qinv(UPPER_TAIL);
}

ChfEstimate chf_estimate_missing(gint64 n, const char *note) {
    return (ChfEstimate){n, NAN, NAN, NAN, note};
}

ChfEstimate chf_estimate_within(ChfEstimate estimate, double low, double high) {
    estimate.low = estimate.low < low ? low : estimate.low;
    estimate.high = estimate.high > high ? high : estimate.high;
    return estimate;
}

void chf_moments_merge(ChfMoments *self, const ChfMoments *other) {
    if (self->n > 0 && other->n > 0) {
        double n = (double)self->n;
        double m = (double)other->n;
        double dx = other->sum_x / m - self->sum_x / n;
        double dy = other->sum_y / m - self->sum_y / n;
        double weight = n * m / (n + m);
        self->xx += dx * dx * weight;
        self->xy += dx * dy * weight;
        self->yy += dy * dy * weight;
    }
    self->xx += other->xx;
    self->xy += other->xy;
    self->yy += other->yy;
    self->sum_x += other->sum_x;
    self->sum_y += other->sum_y;
    self->n += other->n;
}

void chf_moments_add(ChfMoments *self, double x, double y) {
    chf_moments_merge(self, &(ChfMoments){1, x, y});
}

double chf_moments_residuals(const ChfMoments *self, double ratio) {
    double residuals = self->xx - 2 * ratio * self->xy + ratio * ratio * self->yy;
    return residuals > CHF_NEGLIGIBLE * self->xx ? residuals : 0;
}

/* The standard error is `spread` over `divisor`. With no spread the interval would claim certainty,
 * so there is none. */
static ChfEstimate with_spread(gint64 n, double estimate, double spread, double divisor,
                               double freedom) {
    if (!(spread > CHF_NEGLIGIBLE * fabs(estimate) && isfinite(freedom))) {
        return (ChfEstimate){n, estimate, NAN, NAN, n > 1 ? chf_no_variance : N_("only one run")};
    }
    double margin = gsl_cdf_tdist_Qinv(UPPER_TAIL, freedom) * spread / divisor;
    return (ChfEstimate){n, estimate, estimate - margin, estimate + margin};
}

ChfEstimate chf_estimate_from_error(gint64 n, double estimate, double error, double freedom) {
    return with_spread(n, estimate, error, 1, freedom);
}

static ChfEstimate with_t_interval(gint64 n, double estimate, double squared_deviations) {
    double deviation = n > 1 ? sqrt(fmax(0, squared_deviations) / (double)(n - 1)) : 0;
    return with_spread(n, estimate, deviation, sqrt((double)n), (double)(n - 1));
}

ChfEstimate chf_estimate_mean(const ChfMoments *moments) {
    return moments->n > 0
               ? with_t_interval(moments->n, moments->sum_x / (double)moments->n, moments->xx)
               : chf_estimate_missing(0, N_("no runs to estimate from"));
}

ChfEstimate chf_estimate_proportion(gint64 successes, gint64 n) {
    if (n == 0) {
        return chf_estimate_missing(0, N_("no runs to estimate from"));
    }
    double z = chf_normal_quantile();
    double share = (double)successes / (double)n;
    double centre = ((double)successes + z * z / 2) / ((double)n + z * z);
    double margin = z * sqrt((double)n * share * (1 - share) + z * z / 4) / ((double)n + z * z);
    return (ChfEstimate){n, share, successes == 0 ? 0 : centre - margin,
                         successes == n ? 1 : centre + margin};
}

ChfEstimate chf_estimate_ratio(const ChfMoments *m) {
    if (m->sum_y == 0) {
        return chf_estimate_missing(m->n, m->n > 0 ? N_("its denominator is zero")
                                                   : N_("no runs to estimate from"));
    }
    double ratio = m->sum_x / m->sum_y;
    double mean_y = m->sum_y / (double)m->n;
    return with_t_interval(m->n, ratio, chf_moments_residuals(m, ratio) / (mean_y * mean_y));
}

static int compare_times(const void *a, const void *b) {
    double difference = ((const ChfDuration *)a)->time - ((const ChfDuration *)b)->time;
    return (difference > 0) - (difference < 0);
}

static void note_crossing(double *first_time, double surviving, double time) {
    /* A product that is one half exactly can round to just above it. */
    if (isnan(*first_time) && surviving <= 0.5 + 1e-10) {
        *first_time = time;
    }
}

ChfEstimate chf_estimate_median_time(ChfDuration *durations, gsize n) {
    if (n == 0) {
        return chf_estimate_missing(0, N_("no runs to estimate from"));
    }
    qsort(durations, n, sizeof *durations, compare_times);
    double z = chf_normal_quantile();
    ChfEstimate median = chf_estimate_missing((gint64)n, NULL);
    double surviving = 1;
    double greenwood = 0;
    for (gsize i = 0; i < n;) {
        double time = durations[i].time;
        double at_risk = (double)(n - i);
        double ended = 0;
        do {
            ended += !durations[i++].censored;
        } while (i < n && durations[i].time == time);
        if (ended == 0) {
            continue;
        }
        surviving *= 1 - ended / at_risk;
        note_crossing(&median.estimate, surviving, time);
        if (surviving == 0) {
            /* The band is undefined here, so it bounds nothing from above. */
            note_crossing(&median.low, 0, time);
            break;
        }
        greenwood += ended / (at_risk * (at_risk - ended));
        double spread = exp(z * sqrt(greenwood) / -log(surviving));
        note_crossing(&median.low, pow(surviving, spread), time);
        note_crossing(&median.high, pow(surviving, 1 / spread), time);
    }
    median.note = isnan(median.estimate) ? N_("most runs were cut off first")
                  : isnan(median.high)   ? N_("too few completed runs for an upper limit")
                                         : NULL;
    return median;
}
