/* The mean of a series column over runs. A run that has ended stays at its last value. */
#pragma once

#include "analysis/chf-strata.h"

/* All zeros is an empty curve. */
typedef struct {
    GArray *samples; /* a pair of ChfMoments for each sampled step */
    double last_step;
    double first_cut; /* the earliest step at which a run was cut off, or 0 */
    guint32 first_replication;
    guint32 unsettled; /* runs that go on at the rate of their last steps */
} ChfCurve;

typedef struct {
    double step;
    ChfEstimate mean;
} ChfCurvePoint;

void chf_curve_clear(ChfCurve *self);

/* Adds a series that is sampled as chf-series.h says. */
void chf_curve_add(ChfCurve *self, const ChfOutcome *outcome, guint n_columns, int column);

/* Likewise for a run that would have gone on changing. The curve stops where it does. */
void chf_curve_add_cut_off(ChfCurve *self, const ChfOutcome *outcome, guint n_columns, int column);

/* Likewise for a rate since the sample before, whose last value may rest on a single step. The run
 * goes on at `settled`; or, if that is NAN, at the rate of its last two samples' steps. */
void chf_curve_add_rate(ChfCurve *self, const ChfOutcome *outcome, guint n_columns, int column,
                        double settled);

/* Adds a short series that has a row for step 0, and for any steps at which it changed. */
void chf_curve_add_path(ChfCurve *self, const ChfOutcome *outcome, guint n_columns, int column);

/* Gives `func` each change of such a series, from 0 for the first, with the step that it is from.
 */
typedef void (*ChfChangeFunc)(gpointer data, guint step, double change, gboolean is_first);
void chf_path_list_changes(ChfBlob series, guint n_columns, int column, ChfChangeFunc func,
                           gpointer data);

/* These take a curve for each stratum, and return ChfCurvePoint: from step 1 to the last step of
 * the longest run or of the first that was cut off, or for every step from 0 to `last_step`. */
GArray *chf_curve_points(const ChfCurve *curves, const ChfSampling *sample);
GArray *chf_curve_path_points(const ChfCurve *curves, const ChfSampling *sample, double last_step);
