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
    /* It is not stored: ChfGame.remeasure works it out whenever it is read. Run columns only. */
    gboolean is_derived;
} ChfColumn;

#define CHF_MAX_COLUMNS 100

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
    const char *audience; /* who sees it; see chf-audience.h */
    const char *action;
    const char *message;    /* public, or NULL */
    const char *thought;    /* private, or NULL */
    const ChfValue *values; /* one for each of the game's `move_columns` */
    const ChfRemark *remarks;
    guint n_remarks;
    const char *topic;            /* what it is about, where a run has several things; or NULL */
    const ChfValue *own_values;   /* `values` as far as the agent knew them; NULL if it knew all */
    const ChfValue *heard_values; /* `values` as far as the others saw them; NULL if they saw all */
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
    /* The next step after `step` at which it wants a census, besides those of the series. */
    gint64 (*next_census)(gint64 step, gpointer data);
} ChfMoveSink;

typedef enum {
    CHF_ESTIMATOR_MEAN,            /* of `column` where it is there, in runs with `end` if set */
    CHF_ESTIMATOR_PROPORTION,      /* of runs with `end`; with no `end`, of 1s in `column` */
    CHF_ESTIMATOR_RATIO_OF_SUMS,   /* of `column` over `denominator`, which it cannot exceed */
    CHF_ESTIMATOR_MEDIAN_TIME,     /* of `column`, censored unless the run has `end` */
    CHF_ESTIMATOR_MEAN_TIME,       /* likewise, and missing if any run is censored */
    CHF_ESTIMATOR_MEAN_PEAK,       /* likewise, and flagged if any run is censored */
    CHF_ESTIMATOR_SHARES,          /* for each category of the text `column`, its proportion */
    CHF_ESTIMATOR_SLOPE,           /* of `column` on `denominator`, by least squares */
    CHF_ESTIMATOR_RESTRICTED_TIME, /* the mean of a time that counts only up to `horizon` */
} ChfEstimator;

/* What a mean can be. Its interval is cut off there. */
typedef enum { CHF_RANGE_ANY, CHF_RANGE_FROM_ZERO, CHF_RANGE_SHARE } ChfMeanRange;

typedef struct ChfCondition ChfCondition;

/* Why a metric or chart has no meaning in a condition, as a clause that can follow "where",
 * untranslated; NULL if it has. Such a
 * condition has no row or mark for it, and what has a meaning in no condition is not shown. */
typedef const char *(*ChfWhyNot)(const ChfCondition *condition);

typedef struct {
    const char *key, *label;
    ChfEstimator estimator;
    int column, denominator; /* places in the game's `columns` */
    int end;
    const char *by;      /* the key of a text column: an estimate for each of its categories */
    const char *section; /* its tab of the results, or NULL */
    /* A ratio is of net gains: its interval may go below 0, and a run with nothing to gain counts.
     */
    gboolean net;
    /* A ratio counts yeses among decisions; see chf_estimate_rate(). */
    gboolean of_decisions;
    ChfWhyNot why_not;  /* may be NULL */
    gboolean unbounded; /* a ratio is no share, so its interval is not cut off at 0 or 1 */
    ChfMeanRange range;
    /* If set, a run counts in every category of `by`. This gives what `column` comes to within
     * each, or NAN, from a valid run that was read whole. `parts` arrive as zeros. */
    void (*apportion)(const ChfCondition *condition, const ChfOutcome *outcome, int column,
                      double *parts);
    double (*horizon)(const ChfCondition *condition);
    /* If only runs with one end have a value: that end, and the reason to give where none has it.
     */
    int needed_end;
    const char *without_end;
} ChfMetric;

typedef enum {
    CHF_CHART_HISTOGRAM, /* of the run column `x` */
    CHF_CHART_SCATTER,   /* of the run columns `x` and `y` */
    CHF_CHART_CURVE,     /* of the series column `y`, over steps */
    CHF_CHART_BARS,      /* of `metric`, for each category that it is split by */
    CHF_CHART_SHARES,    /* of a `metric` of shares that is split: a confusion table */
    CHF_CHART_PATHS,     /* of the series column `y`, over a few steps, for each category of `by` */
    CHF_CHART_CALIBRATION, /* how often the run column `y` is 1, by the probability in `x` */
    /* These are not for stratified runs. */
    CHF_CHART_ENDED, /* the share of runs ended over time, where `metric` is a median time */
    CHF_CHART_TREND, /* of `metric` against `x_of`; the factors that leave that alone make series */
    CHF_CHART_SCALING, /* of a median time `metric` against the number of agents, with its slope */
    CHF_CHART_PLANE,   /* of the share `metric` against the share `x_metric` */
    /* How often each name is the text column `y`, beside its mean share in `x`, a column of JSON
     * from names to shares. */
    CHF_CHART_WINNERS,
    CHF_CHART_ENDS, /* the share of runs with each of the game's ends, invalid ones too */
    /* These are of the points that `trace` gives. */
    CHF_CHART_CLOUD,  /* the points of as many runs as can be told apart */
    CHF_CHART_COURSE, /* for each track, the mean over runs of y at each whole x, from 0 to 1,000 */
    CHF_CHART_SKETCH, /* one run's tracks; among an experiment's charts, each condition's first */
    CHF_CHART_TRAINING, /* of the ChfTrainingValue `x`, for the side or gauge `y`; of no run */
} ChfChartKind;

typedef enum { CHF_TRAINING_PAYOFF, CHF_TRAINING_GAUGE, CHF_TRAINING_GAIN } ChfTrainingValue;

typedef enum {
    CHF_TRACK_POINTS,
    CHF_TRACK_PATH,      /* marks, joined in the order given */
    CHF_TRACK_LINE,      /* joined, without marks */
    CHF_TRACK_REFERENCE, /* a grey line with its name beside it; or, of one point, a named mark */
} ChfTrackStyle;

/* A list of these ends with a NULL label. */
typedef struct {
    const char *label;
    ChfTrackStyle style;
} ChfTrack;

typedef struct {
    /* A point with a NAN is left out. */
    void (*add)(gpointer data, guint track, double x, double y);
    gpointer data;
} ChfTracer;

/* What theory says of a chart. A list of these ends with a NULL label. */
typedef struct {
    const char *label;
    /* The y that it predicts at `x`; in a histogram or a bar, the value itself, and `x` is NAN.
     * NAN where it does not apply. */
    double (*predict)(const ChfCondition *condition, double x);
} ChfTheory;

typedef struct {
    const char *key, *title;
    ChfChartKind kind;
    int x, y;
    gboolean share; /* the plotted value is a share, and its axis spans 0 to 1 */
    const char *x_label, *y_label;
    /* Labels a line: x = `guide_at` in a histogram or trend, y = `guide_at` + `guide_slope` x in a
     * plane, y = `guide_at` in a course, and else the diagonal. */
    const char *guide;
    double guide_at;
    const char *note; /* what a reader must know of what is and is not plotted */
    const char *metric, *by;
    gboolean amounts;    /* a histogram is of sums of money, rather than of shares */
    gboolean fitted;     /* a scatter has each condition's least-squares line */
    const char *section; /* its tab of the results, or NULL */
    ChfWhyNot why_not;   /* besides its metric's; may be NULL */
    /* There is no chart if this holds in every condition; else those are its controls. Or NULL. */
    ChfWhyNot why_unwanted;

    /* Drawn in histograms, bars, scatters, trends, clouds and courses; or NULL. */
    const ChfTheory *theories;
    gboolean whole; /* a histogram has a bar for each whole number, of runs with `end` if set */

    /* Gives the points of a valid run that was read whole; FALSE if its moves are damaged. */
    gboolean (*trace)(const ChfCondition *condition, const ChfOutcome *outcome,
                      const ChfTracer *tracer);
    const ChfTrack *tracks;

    /* Curves and winners: if set, a run with another end was cut off, so it is not carried forward
     * and has no winner. */
    int end;

    /* Trends. A chart of a median time labels its own y axis. */
    gboolean x_share;
    double (*x_of)(const ChfCondition *condition); /* NAN where there is none */
    const char *unvaried; /* why there is no chart, where no factor changes `x_of` */
    gboolean (*guide_holds)(const ChfCondition *condition); /* it is drawn if it holds in any */

    /* A curve of a rate since the sample before: the rate at which a finished run would go on; or
     * NAN, for that of its last steps. */
    double (*settled_rate)(const ChfCondition *condition, const ChfOutcome *outcome);

    /* Planes. */
    const char *x_metric;
    double guide_slope;
    const char *above, *below; /* name the two sides of the guide */

    /* Winners. A control has only `x`, and other conditions only `y`; if NULL, all have both. */
    gboolean (*is_control)(const ChfCondition *condition);
    const char *no_control; /* tells how to add one */
} ChfChartRecipe;
