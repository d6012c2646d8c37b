/* Tests and intervals for the difference between two proportions. Every p is two-sided. */
#pragma once

#include "analysis/chf-stats.h"

/* Of pairs, `gained` went from no to yes and `lost` from yes to no. */
double chf_mcnemar_exact(gint64 gained, gint64 lost);

/* (`gained` - `lost`) / `pairs`, with Tango's score interval. */
ChfEstimate chf_tango_difference(gint64 gained, gint64 lost, gint64 pairs);

double chf_fisher_exact(gint64 yes, gint64 n, gint64 other_yes, gint64 other_n);

/* `rate` less `other`, with Newcombe's interval, which squares and adds their own margins. */
ChfEstimate chf_newcombe_difference(const ChfEstimate *rate, const ChfEstimate *other,
                                    double correlation);

/* The level at which that interval would just reach 0. */
double chf_newcombe_p(const ChfEstimate *rate, const ChfEstimate *other, double correlation);

/* The size of a plain sample in which Wilson's interval for `rate` would end at `limit`. NAN where
 * the two are equal. */
double chf_wilson_size(double rate, double limit);
