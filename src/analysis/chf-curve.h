/* The mean of a series column over runs. A run that has ended stays at its last value. */
#pragma once

#include "analysis/chf-stats.h"
#include "core/chf-outcome.h"

typedef struct {
    GArray *samples; /* a pair of ChfMoments for each sampled step */
    double last_step;
} ChfCurve;

typedef struct {
    double step;
    ChfEstimate mean;
} ChfCurvePoint;

void chf_curve_init(ChfCurve *self);
void chf_curve_clear(ChfCurve *self);
void chf_curve_add(ChfCurve *self, ChfBlob series, guint n_columns, int column);

/* ChfCurvePoint, from step 1 to the last step of the longest run. */
GArray *chf_curve_points(const ChfCurve *self);
