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

double chf_t_quantile(double freedom) {
    return gsl_cdf_tdist_Qinv(UPPER_TAIL, freedom);
}

ChfEstimate chf_estimate_missing(gint64 n, const char *note) {
    return (ChfEstimate){n, NAN, NAN, NAN, note};
}

char *chf_estimate_explain(const ChfEstimate *estimate, gboolean translated) {
    if (estimate->note == NULL) {
        return NULL;
    }
    const char *note = translated ? _(estimate->note) : estimate->note;
    const char *lack = isnan(estimate->estimate) ? N_("not available")
                       : isnan(estimate->low)    ? N_("interval not available")
                                                 : NULL;
    return lack == NULL ? g_strdup(note)
           : translated ? g_strdup_printf(_("%s: %s"), _(lack), note)
                        : g_strconcat(lack, ": ", note, NULL);
}

char *chf_estimate_name_interval(const ChfEstimate *estimate) {
    return estimate->interval == CHF_INTERVAL_NONE ? NULL
           : estimate->interval == CHF_INTERVAL_ACROSS_POLICIES
               ? g_strdup_printf(_("95%% interval across %u policies"), estimate->policies)
               : g_strdup_printf(_("95%% %s interval"), _(chf_intervals[estimate->interval].label));
}

void chf_interval_set_add(ChfIntervalSet *self, const ChfEstimate *estimate) {
    self->kinds |= estimate->interval != CHF_INTERVAL_NONE ? 1U << estimate->interval : 0;
    if (estimate->interval == CHF_INTERVAL_ACROSS_POLICIES) {
        self->fewest = self->most > 0 ? MIN(self->fewest, estimate->policies) : estimate->policies;
        self->most = MAX(self->most, estimate->policies);
    }
}

ChfEstimate chf_estimate_cover(ChfEstimate estimate, double low, double high, ChfInterval kind) {
    estimate.low = fmin(estimate.low, low);
    estimate.high = fmax(estimate.high, high);
    estimate.interval = kind;
    return estimate;
}

ChfEstimate chf_estimate_within(ChfEstimate estimate, double low, double high) {
    estimate.low = estimate.low < low ? low : estimate.low;
    estimate.high = estimate.high > high ? high : estimate.high;
    return estimate;
}

ChfVariance chf_variances_join(const ChfVariance *parts, gsize n, ChfVariance joined) {
    double spread = joined.squares > 0 ? joined.squares * joined.squares / joined.freedom : 0;
    for (const ChfVariance *part = parts; part < parts + n; part++) {
        joined.squares += part->squares;
        spread += part->squares > 0 ? part->squares * part->squares / part->freedom : 0;
    }
    joined.freedom = joined.squares * joined.squares / spread;
    return joined;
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
    double margin = chf_t_quantile(freedom) * spread / divisor;
    return (ChfEstimate){n, estimate, estimate - margin, estimate + margin, NULL, CHF_INTERVAL_T};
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

ChfEstimate chf_estimate_wilson(double share, double n) {
    double z = chf_normal_quantile();
    double centre = (share * n + z * z / 2) / (n + z * z);
    double margin = z * sqrt(n * share * (1 - share) + z * z / 4) / (n + z * z);
    return (ChfEstimate){(gint64)n,
                         share,
                         share == 0 ? 0 : centre - margin,
                         share == 1 ? 1 : centre + margin,
                         NULL,
                         CHF_INTERVAL_WILSON};
}

ChfEstimate chf_estimate_proportion(gint64 successes, gint64 n) {
    return n > 0 ? chf_estimate_wilson((double)successes / (double)n, (double)n)
                 : chf_estimate_missing(0, N_("no runs to estimate from"));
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

ChfEstimate chf_estimate_cover_decisions(ChfEstimate over_runs, const ChfMoments *m) {
    if (isnan(over_runs.estimate)) {
        return over_runs;
    }
    gboolean alone = isnan(over_runs.low);
    over_runs.note = alone ? chf_from_decisions : over_runs.note;
    ChfEstimate pooled = chf_estimate_proportion((gint64)m->sum_x, (gint64)m->sum_y);
    return chf_estimate_cover(over_runs, pooled.low, pooled.high,
                              alone ? CHF_INTERVAL_WILSON : CHF_INTERVAL_RUNS_AND_DECISIONS);
}

ChfEstimate chf_estimate_rate(const ChfMoments *m) {
    return chf_estimate_cover_decisions(chf_estimate_within(chf_estimate_ratio(m), 0, 1), m);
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
        point.greenwood = surviving > 0 ? ended / (at_risk * (at_risk - ended)) : 0;
        point.share.estimate = 1 - surviving;
        if (surviving > 0) {
            greenwood += point.greenwood;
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
    median.interval = isnan(median.low) ? CHF_INTERVAL_NONE : CHF_INTERVAL_BROOKMEYER_CROWLEY;
    median.note = isnan(median.estimate) ? N_("most runs were cut off first")
                  : isnan(median.high)   ? N_("too few completed runs for an upper limit")
                                         : NULL;
    return median;
}

double chf_durations_horizon(const ChfDuration *durations, gsize n, double limit) {
    double last_ended = -INFINITY;
    double last_cut = -INFINITY;
    for (gsize i = 0; i < n; i++) {
        double *last = durations[i].censored ? &last_cut : &last_ended;
        *last = fmax(*last, durations[i].time);
    }
    return n > 0 && last_cut >= last_ended ? fmin(last_cut, limit) : limit;
}

ChfEstimate chf_estimate_restricted_mean(ChfDuration *durations, gsize n, double horizon,
                                         double *error) {
    g_autoptr(GArray) points = chf_estimate_ended(durations, n);
    double area = 0; /* from `until` to the horizon */
    double until = horizon;
    double variance = 0;
    for (guint i = points->len; i-- > 0;) {
        const ChfEnded *point = &g_array_index(points, ChfEnded, i);
        if (point->time < horizon) {
            area += (until - point->time) * (1 - point->share.estimate);
            variance += area * area * point->greenwood;
            until = point->time;
        }
    }
    double spread = n > 1 ? sqrt(variance * (double)n / (double)(n - 1)) : NAN;
    if (error != NULL) {
        *error = spread;
    }
    return n > 0 ? chf_estimate_from_error((gint64)n, until + area, spread, (double)n - 1)
                 : chf_estimate_missing(0, N_("no runs to estimate from"));
}
