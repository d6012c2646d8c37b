/* Estimates with 95% intervals. What is undefined is NAN, with the reason in `note`. */
#pragma once

#include <glib.h>

typedef struct {
    gint64 n;
    double estimate, low, high;
    const char *note; /* untranslated, or NULL */
} ChfEstimate;

/* Running means and sums of squared deviations of pairs (x, y), by Welford's method. A single
 * variable leaves y at 0. */
typedef struct {
    gint64 n;
    double mean_x, mean_y;
    double xx, xy, yy;
} ChfMoments;

static inline void chf_moments_add(ChfMoments *self, double x, double y) {
    double dx = x - self->mean_x;
    double dy = y - self->mean_y;
    double weight = 1 / (double)++self->n;
    self->mean_x += dx * weight;
    self->mean_y += dy * weight;
    self->xx += dx * (x - self->mean_x);
    self->xy += dx * (y - self->mean_y);
    self->yy += dy * (y - self->mean_y);
}

void chf_moments_merge(ChfMoments *self, const ChfMoments *other);

/* The mean of x, with Student's t interval. */
ChfEstimate chf_estimate_mean(const ChfMoments *moments);

/* With Wilson's score interval. */
ChfEstimate chf_estimate_proportion(gint64 successes, gint64 n);

/* The sum of x over the sum of y, with a t interval from the delta method. */
ChfEstimate chf_estimate_ratio(const ChfMoments *moments);

typedef struct {
    double time;
    gboolean censored;
} ChfDuration;

/* The Kaplan-Meier median: the first time by which half have ended. The interval is Brookmeyer and
 * Crowley's, from Greenwood's variance on the log-log scale. Sorts `durations`. */
ChfEstimate chf_estimate_median_time(ChfDuration *durations, gsize n);
