/* What a rate would be had the invalid runs counted (Manski's bounds). */
#pragma once

#include "analysis/chf-strata.h"

typedef struct {
    double low, high; /* if they had all counted against it, and for it; NAN for what is no rate */
} ChfRateBounds;

#define CHF_NO_RATE_BOUNDS ((ChfRateBounds){NAN, NAN})

/* Each array has an entry for each stratum. The rate is the sum of x over that of y in `moments`.
 * `sample` lacks the `invalid` runs. `doubts` is how much more y there might have been. */
ChfRateBounds chf_rate_bounds(const ChfSampling *sample, const ChfMoments *moments,
                              const gint64 *invalid, const double *doubts);
