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
} ChfLine;

/* Weighted least squares, with a t interval from the HC3 standard error. */
ChfLine chf_points_fit(const ChfPoints *self, const ChfSampling *sample);
