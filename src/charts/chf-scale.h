/* Maps the values along one axis to places on the canvas. */
#pragma once

#include "charts/chf-plot.h"

#include <math.h>

typedef struct {
    double low, high; /* low < high */
    gboolean logarithmic, percent, rooted, whole, is_categorical;
    double origin, slope; /* set by chf_scale_place() */
    double start;
} ChfScale;

/* The values that an axis has to show; `low` > `high` while there are none. */
typedef struct {
    double low, high;
    gboolean pad_low, pad_high; /* keep marks clear of that end */
    gboolean roomy;             /* and they are large */
} ChfExtent;

#define CHF_EXTENT_EMPTY ((ChfExtent){.low = INFINITY, .high = -INFINITY})

/* Keeps the ends that `axis` fixes and takes the others from `extent`. */
ChfScale chf_scale_fit(const ChfAxis *axis, ChfExtent extent);

/* Puts `low` at `start` on the canvas and `high` at `end`. */
void chf_scale_place(ChfScale *scale, double start, double end);

double chf_scale_unmap(const ChfScale *scale, double place);

/* FALSE for a value that has no place on such an axis, and so counts as missing. The bound leaves
 * room to pad and subtract without overflow. */
static inline gboolean chf_axis_accepts(const ChfAxis *axis, double value) {
    const double bound = 1e250;
    return value < bound && value > (axis->logarithmic ? 1 / bound : -bound);
}

static inline gboolean chf_scale_contains(const ChfScale *scale, double value) {
    return value >= scale->low && value <= scale->high;
}

static inline double chf_scale_straighten(const ChfScale *scale, double value) {
    return scale->logarithmic ? log(value) : scale->rooted ? sqrt(value) : value;
}

static inline double chf_scale_map(const ChfScale *scale, double value) {
    return scale->start + (chf_scale_straighten(scale, value) - scale->origin) * scale->slope;
}

/* Always finite: a value that is 0 or less on a logarithmic axis lies below everything. Cairo's
 * coordinates wrap round far sooner, so paths go through a ChfPen or chf_frame_cut(). */
static inline double chf_scale_map_near(const ChfScale *scale, double value) {
    const double far = 1e12;
    double place = chf_scale_map(scale, scale->logarithmic ? fmax(value, 0) : value);
    return CLAMP(place, -far, far);
}
