/* What a chart's trace() gives for the first runs of a condition. Replications are independent, so
 * the first are a fair sample, and a million runs cost no more than a chart can show. */
#pragma once

#include "analysis/chf-points.h"
#include "analysis/chf-policy-sums.h"

#define CHF_LONGEST_COURSE 1000

typedef struct {
    ChfPoints points; /* of all runs in a cloud; of a reference or a sketch, one run's */
    GArray *moments;  /* in a course: ChfMoments for each x, and within that for each stratum */
    GArray *examples; /* guint32 for each x: a replication that has a point there */
    double low, high; /* of the y that went into those */
} ChfTrackData;

typedef struct {
    const ChfChartRecipe *recipe;
    const ChfCondition *condition;
    ChfSampling sample; /* of the runs that were traced */
    gint64 offered;     /* valid runs, until it was full */
    gint64 runs;        /* those of them that gave a point */
    gint64 damaged, n_points;
    gint64 most_offered, most_points;
    gboolean is_cut; /* a course had points beyond CHF_LONGEST_COURSE */
    guint32 first_replication;
    int first_end;
    guint n_tracks;
    ChfTrackData *tracks;
    ChfPolicySums *by_policy; /* of a course: a slot for each x, and within that for each track */
    GArray *pending;          /* the points of the run in hand */
} ChfTraces;

/* `n_conditions` share what one chart may take. */
ChfTraces *chf_traces_new(const ChfChartRecipe *recipe, const ChfCondition *condition,
                          guint n_conditions);
void chf_traces_free(ChfTraces *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfTraces, chf_traces_free)

gboolean chf_traces_are_full(const ChfTraces *self);

/* Takes a valid run, which must have been read whole unless the traces are full. */
void chf_traces_add(ChfTraces *self, const ChfOutcome *outcome);

/* In a course: the mean over the runs that have a point at `x`, which is below the length of the
 * track's `examples`. A run with several counts once, with their mean. */
ChfEstimate chf_traces_mean(const ChfTraces *self, guint track, guint x);
