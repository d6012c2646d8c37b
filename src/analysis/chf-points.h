/* A pair of values from each of a condition's runs, and the line through them. */
#pragma once

#include "analysis/chf-strata.h"

/* All zeros is an empty set. */
typedef struct {
    guint n, room;
    double *x, *y; /* `y` is NULL for single values */
    guint32 *replications;
    guint8 *strata;
} ChfPoints;

void chf_points_clear(ChfPoints *self);

/* `y` is NAN for single values. */
void chf_points_add(ChfPoints *self, double x, double y, gint64 replication, guint stratum);

typedef struct {
    ChfEstimate slope;
    double mean_x, mean_y; /* which the line goes through */
    double low_x, high_x;
    double freedom; /* of the slope's interval, if it has one */
} ChfLine;

/* Weighted least squares, with a t interval from the HC3 standard error and Bell and McCaffrey's
 * degrees of freedom, which are few where a few points have most of the leverage. */
ChfLine chf_points_fit(const ChfPoints *self, const ChfSampling *sample);

/* For each point of a line whose slope has an interval: how far it moves the slope for each unit of
 * its weight, as in HC3. */
double *chf_points_influences(const ChfPoints *self, const ChfSampling *sample);
