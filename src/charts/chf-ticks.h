/* Round values along a scale, and how they read. */
#pragma once

#include "charts/chf-scale.h"

typedef struct {
    double value;
    char *label; /* NULL for a minor tick */
} ChfTick;

/* Returns ChfTicks within the scale: the labelled ones in rising order, at least two and at most
 * `most` (2 or more), then any minor ones. */
GArray *chf_ticks_new(const ChfScale *scale, int most);
