/* How a twin's runs compare with the real ones. */
#pragma once

#include "analysis/chf-curve.h"
#include "core/chf-twinning.h"

/* What the valid runs of one side come to. */
typedef struct {
    GArray *durations;   /* ChfDuration */
    GHashTable *winners; /* from names to the runs that they won */
    ChfCurve curve;
    ChfMoments outside; /* decisions out of range, and decisions */
    gint64 converged;
    double steps;
} ChfRunSample;

ChfRunSample chf_run_sample_make(void);
void chf_run_sample_clear(ChfRunSample *self);

/* A run that goes on past the step `limit` counts as cut off there, in all but the curve. */
void chf_run_sample_add(ChfRunSample *self, const ChfCondition *condition,
                        const ChfOutcome *outcome, double limit);

/* ChfEnded: the Kaplan-Meier share of runs that would have been cut off by each step. */
GArray *chf_run_sample_limits(const ChfRunSample *self);

/* ChfCurvePoint */
GArray *chf_run_sample_curve(const ChfRunSample *self);

/* The worst comes last. */
typedef enum {
    CHF_MATCH_NONE, /* there is nothing to compare */
    CHF_MATCH_CLOSE,
    CHF_MATCH_NEAR, /* a difference shows, but it is within the margin */
    CHF_MATCH_UNKNOWN,
    CHF_MATCH_DIFFERENT,
} ChfMatch;

extern const ChfChoice chf_matches[];

typedef enum {
    CHF_SUBJECT_CONVERGED,
    CHF_SUBJECT_TIME,
    CHF_SUBJECT_AGREEMENT,
    CHF_SUBJECT_WINNERS,
    CHF_N_SUBJECTS
} ChfSubject;

typedef struct {
    char *key, *label; /* the label is translated */
    ChfSubject subject;
    ChfMatch match;
    ChfEstimate real, twin;
} ChfTwinComparison;

/* ChfTwinComparison: the share that converged; the median time or, where runs were cut off before
 * it, how far they had come; and the commonest winners' shares. */
GArray *chf_run_samples_compare(const ChfCondition *condition, ChfRunSample *real,
                                ChfRunSample *twin);
