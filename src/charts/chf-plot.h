/* What a chart shows, apart from how it is drawn. A finished plot is never changed, so any thread
 * may draw it. All its text is plain text, never markup. */
#pragma once

#include <glib.h>

typedef struct {
    char *label;
    double low, high; /* NAN: fit the data */
    gboolean logarithmic;
    gboolean percent; /* 0.5 reads "50%" */
} ChfAxis;

typedef enum {
    CHF_MARK_LINE,      /* through x, y in order; a NAN breaks it. `low` and `high` add a band */
    CHF_MARK_POINTS,    /* one mark per x, y; `ids` names the run behind each */
    CHF_MARK_HISTOGRAM, /* `x` has n + 1 edges, `y` has n heights */
} ChfMark;

/* One condition's data. Its place among the plot's series picks its colour, dash and marker, so a
 * condition without data is still added, with n = 0, and keeps its look from chart to chart. */
typedef struct {
    char *label; /* NULL: not in the legend */
    ChfMark mark;
    gsize n;
    double *x, *y, *low, *high; /* owned, freed with g_free(); `low` and `high` may be NULL */
    guint32 *ids;               /* likewise */
} ChfSeries;

typedef enum { CHF_GUIDE_VERTICAL, CHF_GUIDE_DIAGONAL } ChfGuideKind;

/* A labelled reference line, always in view: x = `at`, or y = x. */
typedef struct {
    ChfGuideKind kind;
    double at;
    char *label;
} ChfGuide;

typedef struct {
    char *title;        /* may be NULL */
    char *note;         /* small print under the chart, wrapped; may be NULL */
    char *legend_title; /* may be NULL */
    ChfAxis x, y;
    GPtrArray *series; /* ChfSeries */
    GArray *guides;    /* ChfGuide */
} ChfPlot;

/* Strings put into a plot's fields become the plot's. */
ChfPlot *chf_plot_new(void);
ChfPlot *chf_plot_ref(ChfPlot *plot);
void chf_plot_unref(ChfPlot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfPlot, chf_plot_unref)

/* The series has `x` and `y` allocated for `n` values, for the caller to fill. */
ChfSeries *chf_plot_add_series(ChfPlot *plot, ChfMark mark, const char *label, gsize n);
void chf_plot_add_guide(ChfPlot *plot, ChfGuideKind kind, double at, const char *label);
