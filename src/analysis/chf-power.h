/* How many replications a test needs to find a difference, judged from runs that were played. */
#pragma once

#include "analysis/chf-contrast.h"

#define CHF_POWER 0.8
#define CHF_POWER_LEAST_POLICIES 5 /* fewer say too little of how trainings differ */
#define CHF_POWER_MOST_REPLICATIONS 1e9

/* Each count is of replications of every condition, and is INFINITY past the most. */
typedef struct {
    double difference; /* that is to be found */
    gboolean is_observed;
    double replications;
    /* The same, at the ends of the 95% interval of an observed difference; or, for one that was
     * named, at those of the variance. */
    double fewest, most;
    double for_family; /* at a size of 5% over the family's tests, which is enough for Holm's p */
    const char *note;  /* untranslated: why the counts are NAN, or a warning; or NULL */
    /* The four counts in policies, each with as many runs as in the pilot; NAN unless the test is
     * across policies. */
    struct {
        double needed, fewest, most, for_family;
    } policies;
} ChfPower;

/* `difference` is a size, above 0; NAN takes the observed one. */
ChfPower chf_power_plan(const ChfContrast *pilot, double difference, guint n_tests);

/* The chance that a two-sided t test rejects, from the noncentral t distribution. */
double chf_t_test_power(double noncentrality, double freedom, double size);

/* Likewise for the exact McNemar test, where a share `discordant` of the pairs disagree. */
double chf_mcnemar_power(double pairs, double discordant, double difference, double size);
