/* A rate at each inventory size, from counts that are thin at some of them. */
#pragma once

#include <glib.h>

/* The logit of the rate is taken to wander like a random walk over the logarithm of the size, with
 * the variance under which the counts are likeliest. So a size with many decisions keeps its own
 * rate, and one with few takes its neighbours'. The arrays hold `n` sizes from `smallest` on. */
void chf_smooth_rates(guint smallest, const double *yeses, const double *trials, guint n,
                      double *rates);
