/* What a finished run leaves, and the descriptors that turn it into tables, estimates and charts.
 */
#pragma once

#include <glib.h>
#include <math.h>
#include <string.h>

/* A cell. A number is missing when it is NAN, and text when it is NULL. */
typedef struct {
    double number;
    const char *text;
} ChfValue;

#define CHF_MISSING ((ChfValue){.number = NAN})

typedef enum { CHF_COLUMN_INTEGER, CHF_COLUMN_NUMBER, CHF_COLUMN_TEXT } ChfColumnType;

/* Every list of descriptors ends with a NULL key. A transcript shows the run columns that have a
 * label. */
typedef struct {
    const char *key, *label;
    ChfColumnType type;
} ChfColumn;

#define CHF_MAX_COLUMNS 32

guint chf_columns_count(const ChfColumn *columns);

/* The first of every game's `ends`. */
#define CHF_END_INVALID 0

typedef struct {
    const guint8 *data;
    gsize length;
} ChfBlob;

/* All of it is borrowed from whoever hands it over. */
typedef struct {
    gint64 replication;
    int end;                /* a place in the game's `ends` */
    const ChfValue *values; /* one for each of the game's `columns` */
    ChfBlob moves;          /* in the game's own encoding */
    ChfBlob series;         /* see chf-series.h */
} ChfOutcome;

static inline void chf_blob_store_double(guint8 *bytes, double value) {
    guint64 bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = GUINT64_TO_LE(bits);
    memcpy(bytes, &bits, sizeof bits);
}

static inline double chf_blob_load_double(const guint8 *bytes) {
    guint64 bits = 0;
    double value = 0;
    memcpy(&bits, bytes, sizeof bits);
    bits = GUINT64_FROM_LE(bits);
    memcpy(&value, &bits, sizeof value);
    return value;
}

typedef struct {
    gint64 step;
    const char *agent;
    const char *audience; /* the agent who sees it */
    const char *action;
    const char *message;    /* public, or NULL */
    const char *thought;    /* private, or NULL */
    const ChfValue *values; /* one for each of the game's `move_columns` */
} ChfMove;

typedef struct {
    void (*func)(const ChfMove *move, gpointer data);
    gpointer data;
    gint64 last_step; /* if set, later moves need not be given */
} ChfMoveSink;

typedef enum {
    CHF_ESTIMATOR_MEAN,          /* of `column` where it is there, in runs with `end` if set */
    CHF_ESTIMATOR_PROPORTION,    /* of runs with `end`; with no `end`, of 1s in `column` */
    CHF_ESTIMATOR_RATIO_OF_SUMS, /* of `column` over `denominator`, which it cannot exceed */
    CHF_ESTIMATOR_MEDIAN_TIME,   /* of `column`, censored unless the run has `end` */
    CHF_ESTIMATOR_MEAN_TIME,     /* likewise, and missing if any run is censored */
    CHF_ESTIMATOR_MEAN_PEAK,     /* likewise, and flagged if any run is censored */
} ChfEstimator;

typedef struct {
    const char *key, *label;
    ChfEstimator estimator;
    int column, denominator; /* places in the game's `columns` */
    int end;
} ChfMetric;

typedef enum {
    CHF_CHART_HISTOGRAM, /* of the run column `x` */
    CHF_CHART_SCATTER,   /* of the run columns `x` and `y` */
    CHF_CHART_CURVE,     /* of the series column `y`, over steps */
} ChfChartKind;

typedef struct {
    const char *key, *title;
    ChfChartKind kind;
    int x, y;
    const char *x_label, *y_label;
    gboolean share;    /* the plotted value is a share, and its axis spans 0 to 1 */
    const char *guide; /* labels a histogram's line at `guide_at`, or a scatter's diagonal */
    double guide_at;
    const char *note; /* what a reader must know of what is and is not plotted */
} ChfChartRecipe;
