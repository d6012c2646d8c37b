/* A long run's measures over time. Every run is sampled at the same log-spaced steps, and at its
 * last. The blob is a row per sample: the step, then each column, as little-endian doubles. */
#pragma once

#include "core/chf-outcome.h"

/* The sample after the one at `step`: each of the first 16 steps, then about 6% further on. */
static inline gint64 chf_series_next_step(gint64 step) {
    return step + 1 + step / 16;
}

static inline void chf_series_append(GByteArray *series, gint64 step, const double *values,
                                     guint n_columns) {
    guint start = series->len;
    g_byte_array_set_size(series, start + (n_columns + 1) * (guint)sizeof(double));
    for (guint i = 0; i <= n_columns; i++) {
        chf_blob_store_double(series->data + start + i * sizeof(double),
                              i == 0 ? (double)step : values[i - 1]);
    }
}

static inline gsize chf_series_length(ChfBlob series, guint n_columns) {
    return series.length / ((n_columns + 1) * sizeof(double));
}

#define CHF_SERIES_STEP (-1)

static inline double chf_series_at(ChfBlob series, guint n_columns, gsize row, int column) {
    return column >= (int)n_columns
               ? NAN
               : chf_blob_load_double(series.data +
                                      (row * (n_columns + 1) + 1 + column) * sizeof(double));
}
