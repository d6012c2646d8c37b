/* The kinds of 95% interval, and their names. */
#pragma once

#include <glib.h>

typedef enum {
    CHF_INTERVAL_NONE,
    CHF_INTERVAL_T,
    CHF_INTERVAL_BOOTSTRAP_T,
    CHF_INTERVAL_SKEW_SCORE,
    CHF_INTERVAL_WILSON,
    CHF_INTERVAL_WEIGHTED_SCORE,
    CHF_INTERVAL_EFFECTIVE_WILSON,
    CHF_INTERVAL_RUNS_AND_DECISIONS,
    CHF_INTERVAL_ROBUST_T,
    CHF_INTERVAL_BROOKMEYER_CROWLEY,
    CHF_N_INTERVALS,
} ChfInterval;

typedef struct {
    const char *key;   /* in tables; NULL for no interval */
    const char *label; /* as in "95% Wilson intervals"; untranslated */
} ChfIntervalName;

extern const ChfIntervalName chf_intervals[CHF_N_INTERVALS];

/* "95% t and bootstrap-t intervals", translated, from a bit for each kind. */
char *chf_intervals_describe(guint kinds);
