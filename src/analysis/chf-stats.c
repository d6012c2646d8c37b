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

ChfEstimate chf_estimate_none_of(gint64 n) {
    return (ChfEstimate){n, 0, 0, 1 - pow(UPPER_TAIL, 1 / (double)n)};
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

const char chf_from_decisions[] = N_("interval takes decisions as independent");

ChfEstimate chf_estimate_rate(const ChfMoments *m) {
    ChfEstimate rate = chf_estimate_within(chf_estimate_ratio(m), 0, 1);
    if (!isnan(rate.estimate)) {
        ChfEstimate pooled = chf_estimate_proportion((gint64)m->sum_x, (gint64)m->sum_y);
        rate.note = isnan(rate.low) ? chf_from_decisions : rate.note;
        rate.low = fmin(rate.low, pooled.low);
        rate.high = fmax(rate.high, pooled.high);
    }
    return rate;
}

static int compare_times(const void *a, const void *b) {
    const ChfDuration *one = a;
    const ChfDuration *other = b;
    return one->time != other->time
               ? (one->time > other->time) - (one->time < other->time)
               : (one->replication > other->replication) - (one->replication < other->replication);
}

GArray *chf_estimate_ended(ChfDuration *durations, gsize n) {
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ChfEnded));
    if (n > 0) {
        qsort(durations, n, sizeof *durations, compare_times);
    }
    double z = chf_normal_quantile();
    double surviving = 1;
    double greenwood = 0;
    for (gsize i = 0; i < n;) {
        ChfEnded point = {durations[i].time, chf_estimate_missing((gint64)n, NULL)};
        double at_risk = (double)(n - i);
        double ended = 0;
        do {
            if (!durations[i].censored && ended++ == 0) {
                point.replication = durations[i].replication;
            }
        } while (++i < n && durations[i].time == point.time);
        if (ended == 0) {
            continue;
        }
        surviving *= 1 - ended / at_risk;
        point.share.estimate = 1 - surviving;
        if (surviving > 0) {
            greenwood += ended / (at_risk * (at_risk - ended));
            double spread = exp(z * sqrt(greenwood) / -log(surviving));
            point.share.low = 1 - pow(surviving, 1 / spread);
            point.share.high = 1 - pow(surviving, spread);
        }
        g_array_append_val(points, point);
    }
    return points;
}

static void note_crossing(double *first_time, double share, double time) {
    /* A product that is one half exactly can round to either side of it. */
    if (isnan(*first_time) && share >= 0.5 - 1e-10) {
        *first_time = time;
    }
}

ChfEstimate chf_estimate_median_time(ChfDuration *durations, gsize n) {
    if (n == 0) {
        return chf_estimate_missing(0, N_("no runs to estimate from"));
    }
    g_autoptr(GArray) points = chf_estimate_ended(durations, n);
    ChfEstimate median = chf_estimate_missing((gint64)n, NULL);
    for (guint i = 0; i < points->len; i++) {
        const ChfEnded *point = &g_array_index(points, ChfEnded, i);
        note_crossing(&median.estimate, point->share.estimate, point->time);
        /* Where all have ended the band is undefined, so it bounds nothing from above. */
        note_crossing(&median.low, fmax(point->share.high, point->share.estimate), point->time);
        note_crossing(&median.high, point->share.low, point->time);
    }
    median.note = isnan(median.estimate) ? N_("most runs were cut off first")
                  : isnan(median.high)   ? N_("too few completed runs for an upper limit")
                                         : NULL;
    return median;
}
