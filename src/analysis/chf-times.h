/* How long the runs of a trend's conditions take, and how that grows with its x. */
#pragma once

#include "analysis/chf-results.h"
#include "analysis/chf-trend.h"

typedef struct {
    ChfReading reading;
    double at_least;  /* where most runs were cut off: what the median exceeds; else NAN */
    double log_error; /* the standard error of the estimate's logarithm, or NAN */
} ChfTime;

typedef struct {
    gboolean medians; /* some run was cut off, so a mean would be too low */
    ChfTime *cells;   /* by condition */
} ChfTimes;

/* `metric` is the key of a median time. */
ChfTimes chf_times_make(const ChfResults *results, const ChfTrend *trend, const char *metric);
void chf_times_clear(ChfTimes *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfTimes, chf_times_clear)

/* The least-squares line through the logarithms of x and of the times, in one of a trend's lines.
 * A condition without an estimate is left out. The interval is from the estimates' own errors, and
 * the slope's n counts conditions. */
ChfLine chf_times_fit(const ChfTimes *self, const ChfTrend *trend, const GArray *line);
