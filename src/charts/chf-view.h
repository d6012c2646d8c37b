/* What a chart is to show, and how: a JSON object that docs/views.md describes. It never changes,
 * so threads share it. To edit one, change a copy of its JSON and read that. */
#pragma once

#include "charts/chf-plot.h"
#include "core/chf-json.h"

#define CHF_VIEW_MOST_EXPERIMENTS 12

/* The fields have the names of the JSON's keys, and are NULL or NAN where it has none. */
typedef struct {
    JsonObject *json;
    gint64 experiments[CHF_VIEW_MOST_EXPERIMENTS]; /* ids */
    guint n_experiments;

    const char *chart;   /* the key of one of the game's charts, or of a tournament's; */
    const char *metric;  /* or that of a row of the summary, */
    const char *against; /* along this factor, or else for each condition */
    const char *league;  /* for a tournament's chart: its label; else the first is taken */

    const char *colour, *facet; /* keys of factors; see chf-overlay.h */
    JsonObject *only;           /* from keys of factors to lists of keys of levels */

    const char *title, *x_label, *y_label; /* "" leaves it out */
    ChfBounds x_range, y_range;            /* [low, high], with null for an end that is free */
    GStrv hidden, order;                   /* as in ChfRestyle */
} ChfView;

/* Copies `json`. Whether the experiments have what it names shows only when it is plotted. */
ChfView *chf_view_new(JsonObject *json, GError **error);

/* One of the game's charts, as it comes. */
ChfView *chf_view_new_for_chart(gint64 experiment, const char *chart);

ChfView *chf_view_ref(ChfView *self);
void chf_view_unref(ChfView *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfView, chf_view_unref)

gboolean chf_view_uses(const ChfView *self, gint64 experiment);

/* A copy of a finished plot, with the view's title, labels, ranges, order and hidden series. */
ChfPlot *chf_view_style(const ChfView *self, ChfPlot *plot, GError **error);
