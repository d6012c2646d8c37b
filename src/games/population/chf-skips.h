/* How many steps a population's run may lose to bad replies. */
#pragma once

#include <glib.h>

/* Whether over 5% of the steps were skipped, which makes a run invalid. */
static inline gboolean chf_skipped_too_many(gint64 skipped, gint64 steps) {
    return skipped * 20 > steps;
}
