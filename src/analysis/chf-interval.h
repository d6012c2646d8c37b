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
    CHF_INTERVAL_ACROSS_POLICIES,
    CHF_N_INTERVALS,
} ChfInterval;

typedef struct {
    const char *key;   /* in tables; NULL for no interval */
    const char *label; /* as in "95% Wilson intervals"; untranslated */
} ChfIntervalName;

extern const ChfIntervalName chf_intervals[CHF_N_INTERVALS];

/* The intervals of a chart or table. All zeros is an empty set. */
typedef struct {
    guint kinds;        /* a bit for each, but for CHF_INTERVAL_NONE */
    guint fewest, most; /* policies, of those that are across policies; else 0 */
} ChfIntervalSet;

/* "95% t and bootstrap-t intervals" or "95% intervals across 5 policies", translated. */
char *chf_intervals_describe(ChfIntervalSet set);

/* "5 policies" or "3 to 5 policies", translated. */
char *chf_policies_describe(guint fewest, guint most);
