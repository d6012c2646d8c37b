#include "charts/chf-scale.h"

#define PADDING 0.04
#define ROOMY_PADDING 0.09

static double unstraighten(const ChfScale *scale, double value) {
    return scale->logarithmic ? exp(value) : scale->rooted ? value * fabs(value) : value;
}

/* Ends that differ only by rounding would blow that noise up to the size of the chart. */
static gboolean is_flat(double low, double high) {
    return high - low <= fmax(1e-12 * fabs(low), 1e-250);
}

static double room_around(const ChfScale *scale, double straight) {
    if (scale->logarithmic)
        return G_LN2;
    return fabs(straight) > 1e-200 ? 0.1 * fabs(straight) : 1;
}

/* Only whole categories are shown. */
static ChfScale fit_categories(const ChfAxis *axis) {
    double count = MAX(g_strv_length(axis->categories), 1);
    double low = axis->is_cropped ? fmax(axis->low + 0.5, 0) : 0;
    double high = axis->is_cropped ? fmin(axis->high + 0.5, count) : count;
    double shown = CLAMP(round(high - low), 1, count);
    double first = fmin(round(low), count - shown);
    ChfScale scale = {first - 0.5, first + shown - 0.5, .is_categorical = TRUE};
    chf_scale_place(&scale, 0, 1);
    return scale;
}

ChfScale chf_scale_fit(const ChfAxis *axis, ChfExtent extent) {
    if (axis->categories != NULL)
        return fit_categories(axis);
    gboolean free_low = !chf_axis_accepts(axis, axis->low);
    gboolean free_high = !chf_axis_accepts(axis, axis->high);
    if (extent.low > extent.high)
        extent.low = extent.high = axis->logarithmic ? 1 : 0;

    ChfScale scale = {
        .low = free_low ? fmin(extent.low, free_high ? INFINITY : axis->high) : axis->low,
        .high = free_high ? fmax(extent.high, free_low ? -INFINITY : axis->low) : axis->high,
        .logarithmic = axis->logarithmic,
        .percent = axis->percent,
        .rooted = axis->rooted,
        .whole = axis->whole,
    };
    double low = chf_scale_straighten(&scale, scale.low);
    double high = chf_scale_straighten(&scale, scale.high);
    double room = (extent.roomy ? ROOMY_PADDING : PADDING) * (high - low);
    gboolean lower = free_low && extent.pad_low;
    gboolean raise = free_high && extent.pad_high;
    if (is_flat(scale.low, scale.high)) {
        high = low;
        room = room_around(&scale, low);
        if (!lower && !raise) {
            lower = free_low || !free_high;
            raise = free_high || !free_low;
        }
    }
    if (lower)
        scale.low = unstraighten(&scale, low - room);
    if (raise)
        scale.high = unstraighten(&scale, high + room);
    chf_scale_place(&scale, 0, 1);
    return scale;
}

void chf_scale_place(ChfScale *scale, double start, double end) {
    scale->start = start;
    scale->origin = chf_scale_straighten(scale, scale->low);
    scale->slope = (end - start) / (chf_scale_straighten(scale, scale->high) - scale->origin);
}

double chf_scale_unmap(const ChfScale *scale, double place) {
    return unstraighten(scale, scale->origin + (place - scale->start) / scale->slope);
}
