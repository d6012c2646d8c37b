/* Estimates with 95% intervals. What is undefined is NAN, with the reason in `note`. */
#pragma once

#include "analysis/chf-interval.h"

typedef struct {
    gint64 n;
    double estimate, low, high;
    const char *note; /* untranslated, or NULL */
    ChfInterval interval;
    guint policies; /* that played its `n` runs; 0 where no learner did */
} ChfEstimate;

void chf_interval_set_add(ChfIntervalSet *self, const ChfEstimate *estimate);

/* A spread this far below the estimate is rounding error, not variance. */
#define CHF_NEGLIGIBLE 1e-9

/* The note of an estimate on which all runs agree. */
extern const char chf_no_variance[];

/* How many standard errors a normal interval reaches on each side. */
double chf_normal_quantile(void);
double chf_t_quantile(double freedom);

ChfEstimate chf_estimate_missing(gint64 n, const char *note);

/* Its note, after "not available" where it or its interval is missing; NULL if it has none. */
char *chf_estimate_explain(const ChfEstimate *estimate, gboolean translated);

/* "95% Wilson interval" or "95% interval across 5 policies", translated; NULL if it has none. */
char *chf_estimate_name_interval(const ChfEstimate *estimate);

/* With Student's t interval. */
ChfEstimate chf_estimate_from_error(gint64 n, double estimate, double error, double freedom);

/* Cuts the interval off at what is possible. */
ChfEstimate chf_estimate_within(ChfEstimate estimate, double low, double high);

/* Widens the interval, which may be missing, to cover another of that `kind`. */
ChfEstimate chf_estimate_cover(ChfEstimate estimate, double low, double high, ChfInterval kind);

typedef struct {
    double squares, freedom;
} ChfVariance;

/* Adds independent `parts` to `joined`, with Satterthwaite's degrees of freedom. */
ChfVariance chf_variances_join(const ChfVariance *parts, gsize n, ChfVariance joined);

/* Running sums, and sums of squared deviations by Welford's method, of pairs (x, y). A single
 * variable leaves y at 0. */
typedef struct {
    gint64 n;
    double sum_x, sum_y;
    double xx, xy, yy;
} ChfMoments;

static inline void chf_moments_add(ChfMoments *self, double x, double y) {
    if (self->n > 0) {
        double n = (double)self->n;
        double dx = n * x - self->sum_x;
        double dy = n * y - self->sum_y;
        double weight = 1 / (n * (n + 1));
        self->xx += dx * dx * weight;
        self->xy += dx * dy * weight;
        self->yy += dy * dy * weight;
    }
    self->sum_x += x;
    self->sum_y += y;
    self->n++;
}

void chf_moments_merge(ChfMoments *self, const ChfMoments *other);

/* The sum of the squared deviations of x - `ratio` y. */
double chf_moments_residuals(const ChfMoments *self, double ratio);

/* The mean of x, with Student's t interval. */
ChfEstimate chf_estimate_mean(const ChfMoments *moments);

/* With Wilson's score interval. */
ChfEstimate chf_estimate_proportion(gint64 successes, gint64 n);

/* Likewise, where `n` need not be whole. */
ChfEstimate chf_estimate_wilson(double share, double n);

/* A share of 0 among `n` runs, with the exact binomial interval. */
ChfEstimate chf_estimate_none_of(gint64 n);

/* The sum of x over the sum of y, with a t interval from the delta method. */
ChfEstimate chf_estimate_ratio(const ChfMoments *m);

/* Of x yeses among y decisions, for each run. A run's decisions may hang together, and a few runs
 * may agree by chance, so the interval covers both Student's over runs and Wilson's over decisions.
 */
ChfEstimate chf_estimate_rate(const ChfMoments *m);
/* Likewise, from the estimate `over_runs`. */
ChfEstimate chf_estimate_cover_decisions(ChfEstimate over_runs, const ChfMoments *m);
extern const char chf_from_decisions[]; /* its note where the runs give no interval */

typedef struct {
    double time;
    gboolean censored;
    guint32 replication;
} ChfDuration;

typedef struct {
    double time;
    ChfEstimate share;   /* its interval is missing once all have ended */
    guint32 replication; /* of a run that ended then */
    double greenwood;    /* this time's term of his sum */
} ChfEnded;

/* Kaplan and Meier's share of runs that have ended: a ChfEnded for each time at which any did. The
 * interval is from Greenwood's variance on the log-log scale. Sorts `durations`. */
GArray *chf_estimate_ended(ChfDuration *durations, gsize n);

/* The Kaplan-Meier median: the first time by which half have ended. The interval is Brookmeyer and
 * Crowley's: the times at which that of the share reaches a half. Sorts `durations`. */
ChfEstimate chf_estimate_median_time(ChfDuration *durations, gsize n);

/* The time up to which the durations' Kaplan-Meier curve is known, if that is before `limit`. */
double chf_durations_horizon(const ChfDuration *durations, gsize n, double limit);

/* The area under the Kaplan-Meier curve up to `horizon`, with a t interval on Greenwood's standard
 * error times √(n / (n - 1)), which it stores in `error` if that is not NULL. Unless a run was cut
 * off earlier, this is the mean of the times, each capped at the horizon. Sorts `durations`. */
ChfEstimate chf_estimate_restricted_mean(ChfDuration *durations, gsize n, double horizon,
                                         double *error);
