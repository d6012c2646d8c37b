/* Cohen's kappa between two raters, whose units come in runs. */
#pragma once

#include "analysis/chf-stats.h"

#define CHF_KAPPA_MAX_LABELS 11

typedef struct {
    guint run;            /* equal for the units of one run, which stand together */
    guint8 first, second; /* each rater's label */
} ChfRating;

typedef enum { CHF_KAPPA_PLAIN, CHF_KAPPA_QUADRATIC } ChfKappaWeights;

/* Its n counts runs. The t interval is by the delta method, with the run as the unit: for one unit
 * a run, its variance is that of Fleiss, Cohen and Everitt (1969) times n / (n - 1). */
ChfEstimate chf_estimate_kappa(const ChfRating *ratings, gsize n_ratings, ChfKappaWeights weights);
