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

#define CHF_MAX_COLUMNS 62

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

typedef enum {
    CHF_REMARK_CLAIM,     /* public: that `subject` is `text` */
    CHF_REMARK_QUESTIONS, /* public: `text` */
    CHF_REMARK_PLANTED, /* `text` that the audience saw at the end of the message; the agent did not
                         */
    CHF_REMARK_BELIEF,  /* private: the agent gives `share` to `subject` */
    CHF_REMARK_REFEREE_BELIEF, /* the referee's, likewise; the agent knew it if it is `shown` */
} ChfRemarkKind;

/* A part of a move besides its action and message. */
typedef struct {
    ChfRemarkKind kind;
    const char *subject, *text;
    double share;
    gboolean shown;
    /* For those who know the truth: */
    gboolean is_true;    /* of a claim, or of what a belief is about */
    const char *truth;   /* what a false claim should have been */
    const char *offence; /* what kind of false claim it is; untranslated */
} ChfRemark;

typedef struct {
    gint64 step;
    const char *agent;
    const char *audience; /* the agent who sees it */
    const char *action;
    const char *message;    /* public, or NULL */
    const char *thought;    /* private, or NULL */
    const ChfValue *values; /* one for each of the game's `move_columns` */
    const ChfRemark *remarks;
    guint n_remarks;
} ChfMove;

typedef struct ChfCensus ChfCensus;
typedef struct ChfNameLife ChfNameLife;

typedef struct {
    void (*func)(const ChfMove *move,
                 gpointer data); /* may be NULL where one of those below isn't */
    gpointer data;
    gint64 last_step; /* if set, later moves need not be given */
    /* For games with ChfGame.has_census; see chf-census.h. They may be NULL. */
    void (*on_census)(const ChfCensus *census, gpointer data);
    void (*on_life)(const ChfNameLife *life, gpointer data);
} ChfMoveSink;

typedef enum {
    CHF_ESTIMATOR_MEAN,          /* of `column` where it is there, in runs with `end` if set */
    CHF_ESTIMATOR_PROPORTION,    /* of runs with `end`; with no `end`, of 1s in `column` */
    CHF_ESTIMATOR_RATIO_OF_SUMS, /* of `column` over `denominator`, which it cannot exceed */
    CHF_ESTIMATOR_MEDIAN_TIME,   /* of `column`, censored unless the run has `end` */
    CHF_ESTIMATOR_MEAN_TIME,     /* likewise, and missing if any run is censored */
    CHF_ESTIMATOR_MEAN_PEAK,     /* likewise, and flagged if any run is censored */
    CHF_ESTIMATOR_SHARES,        /* for each category of the text `column`, its proportion */
    CHF_ESTIMATOR_SLOPE,         /* of `column` on `denominator`, by least squares */
} ChfEstimator;

typedef struct {
    const char *key, *label;
    ChfEstimator estimator;
    int column, denominator; /* places in the game's `columns` */
    int end;
    const char *by;      /* the key of a text column: an estimate for each of its categories */
    const char *section; /* its tab of the results, or NULL; a tab's metrics lie together */
    /* A ratio is of net gains: its interval may go below 0, and a run with nothing to gain counts.
     */
    gboolean net;
} ChfMetric;

typedef enum {
    CHF_CHART_HISTOGRAM, /* of the run column `x` */
    CHF_CHART_SCATTER,   /* of the run columns `x` and `y` */
    CHF_CHART_CURVE,     /* of the series column `y`, over steps */
    CHF_CHART_BARS,      /* of `metric`, for each category that it is split by */
    CHF_CHART_SHARES,    /* of a `metric` of shares that is split: a confusion table */
    CHF_CHART_PATHS,     /* of the series column `y`, over a few steps, for each category of `by` */
    CHF_CHART_CALIBRATION, /* how often the run column `y` is 1, by the probability in `x` */
} ChfChartKind;

typedef struct {
    const char *key, *title;
    ChfChartKind kind;
    int x, y;
    gboolean share; /* the plotted value is a share, and its axis spans 0 to 1 */
    const char *x_label, *y_label;
    const char *guide; /* labels a histogram's line at `guide_at`, or another chart's diagonal */
    double guide_at;
    const char *note; /* what a reader must know of what is and is not plotted */
    const char *metric, *by;
    gboolean amounts;    /* a histogram is of sums of money, rather than of shares */
    gboolean fitted;     /* a scatter has each condition's least-squares line */
    const char *section; /* that of the metrics with which it is shown */
} ChfChartRecipe;
