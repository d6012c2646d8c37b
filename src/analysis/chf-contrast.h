/* The difference between two conditions in one measure. But for restricted means with unlike
 * horizons, it is the difference between the summary's estimates: a run counts whether or not its
 * partner has a value.
 */
#pragma once

#include "analysis/chf-arm.h"

#define CHF_TEST_SIZE 0.05

typedef enum {
    CHF_TEST_NONE,
    CHF_TEST_PAIRED_T,
    CHF_TEST_PARTLY_PAIRED_T,
    CHF_TEST_WELCH,
    CHF_TEST_MCNEMAR,
    CHF_TEST_FISHER,
    CHF_TEST_NEWCOMBE,
    CHF_TEST_LOG_RANK,
    CHF_TEST_POLICY_PAIRED_T,
    CHF_TEST_POLICY_WELCH,
} ChfTest;

/* By ChfTest. The first has an empty key. */
extern const ChfChoice chf_tests[];

enum { CHF_CONDITION, CHF_REFERENCE, CHF_N_SIDES };

/* What more runs would be like, for chf-power.h. */
typedef struct {
    double replications;       /* of the side that has fewer */
    double variance;           /* of the effect, times the replications behind it */
    double yield[CHF_N_SIDES]; /* of proportions: what a replication is worth, in plain trials */
    double correlation;
} ChfSpread;

/* Likewise for more policies, where the test is across them. */
typedef struct {
    double policies;       /* of the side that has fewer; 0 for any other test */
    double variance;       /* of the effect, times the policies behind it */
    double training_share; /* of that, which the games alone do not show */
    ChfTest games_test;    /* what the games alone would have, and its degrees of freedom */
    double games_freedom;
} ChfPolicySpread;

typedef struct {
    ChfEffectKind kind;
    ChfEstimate effect; /* its note says why it or its interval is missing, or else warns */
    ChfTest test;
    double p;       /* two-sided; NAN without a test */
    double freedom; /* of a t interval; of proportions, a rough count */
    gint64 pairs;   /* the shared scenarios in which both sides have a value */
    gboolean is_weighted, is_share;
    ChfRateBounds bounds; /* the least and the most that invalid runs could have made it */
    double horizon;       /* of restricted means, or NAN */
    ChfSide sides[CHF_N_SIDES];
    ChfSpread spread;
    ChfPolicySpread across;
} ChfContrast;

/* Whether runs of the same replication met the same scenario. */
gboolean chf_conditions_share_scenarios(const ChfCondition *one, const ChfCondition *other);

ChfContrast chf_contrast_make(const ChfArm *condition, const ChfArm *reference, gboolean is_shared);
