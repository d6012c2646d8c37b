/* What the parts that follow each kind of recipe share. */
#pragma once

#include "charts/chf-basis.h"
#include "charts/chf-recipe.h"

/* A series' pattern until it is dressed, unless its drafter has a use for the dashes. */
#define CHF_OWN_PATTERN G_MAXUINT

/* A chart, or one facet of it, in the making. A facet has all the chart's cells, so that what is
 * worked out from those, such as bins, is the same in each; but it shows only its own. */
typedef struct {
    const ChfResults *results;
    const ChfChartRecipe *recipe;
    guint chart, n_cells;
    const guint *shown; /* the cells in which the chart has a meaning */
    guint n_shown;
    guint patterns_taken; /* besides the solid one */
    ChfPlot *plot;
    GPtrArray *factors; /* the names of those that the legend tells */

    const ChfArrangement *how;
    const gboolean *in_facet;  /* by cell; NULL for the whole chart */
    gboolean is_faceted;       /* it is a facet, or the whole of a chart that has them */
    guint most_together;       /* cells shown in any one facet */
    gboolean is_lone;          /* the design has one condition, even unfiltered */
    const ChfMeasure *measure; /* of a chart that no game describes */

    /* What the drafter has made of the conditions. */
    const char *along;         /* the factor that its series run along, or NULL */
    gboolean has_own_colours;  /* they stand for something else */
    gboolean has_own_patterns; /* likewise */
    gboolean names_conditions; /* on an axis */

    /* For the note. */
    ChfBasis *basis;
    const guint *places;      /* by cell: its place in the basis */
    const char *unit;         /* "per bar", translated; NULL for a condition */
    int split;                /* the column whose categories are estimated apart, or -1 */
    gboolean is_unweighted;   /* each run counts alike, whatever its stratum */
    ChfIntervalSet intervals; /* of the estimates that are drawn */
    GString *method;
} ChfDraft;

static inline const ChfCondition *chf_draft_condition(const ChfDraft *self, guint cell) {
    return self->results->design->conditions->pdata[cell];
}

static inline const ChfChartData *chf_draft_data(const ChfDraft *self, guint cell) {
    return &self->results->cells[cell].charts[self->chart];
}

static inline const ChfSampling *chf_draft_sampling(const ChfDraft *self, guint cell) {
    const ChfEndings *endings = chf_draft_data(self, cell)->endings;
    return endings != NULL ? chf_endings_sampling(endings) : &self->results->cells[cell].sample;
}

/* Slopes are in the labels, so no two lines can share an entry of the legend. */
static inline gboolean chf_draft_labels_each_line(const ChfDraft *self) {
    return self->recipe->kind == CHF_CHART_SCALING;
}

/* Strata that are shown apart need no weights. */
static inline gboolean chf_draft_is_reweighted(const ChfDraft *self, guint cell) {
    const ChfStrata *strata = chf_draft_sampling(self, cell)->strata;
    return strata != NULL && strata->column != self->split;
}

/* Those that can be plotted: none, while a stratum has no runs. */
const ChfPoints *chf_draft_points(const ChfDraft *self, guint cell);

/* The weight of a run of each stratum, such that the cell's points add up to 1. */
void chf_draft_weigh_points(const ChfDraft *self, guint cell, double *weights);

/* Whether the chart has a meaning in the condition, and the facet has it. */
gboolean chf_draft_shows(const ChfDraft *self, guint cell);

/* The condition's entry in the legend; NULL if it has none. */
char *chf_draft_label(const ChfDraft *self, guint cell);

/* Likewise after the legend's title, for where there is no legend to go by. */
char *chf_draft_heading(const ChfDraft *self, guint cell);
char *chf_draft_legend_title(const ChfDraft *self);

/* With the recipe's title and the labels of its axes. */
ChfPlot *chf_recipe_new_plot(const ChfChartRecipe *recipe);

/* Gives all the plots the same axes. */
void chf_recipe_share_axes(ChfPlot **panels, guint count, const ChfChartRecipe *recipe);

/* Makes the draft's plot, whose series then lack only their looks. */
void chf_draft_make(ChfDraft *self);
char *chf_draft_write_note(const ChfDraft *self);
char *chf_recipe_list_factors(const ChfDesign *design, const GPtrArray *factors);

/* Adds optional panels to a finished cloud, if it is crowded. */
void chf_draft_split_cloud(ChfDraft *self);

ChfSeries *chf_draft_add_series(ChfDraft *self, guint cell, ChfMark mark, gsize n);

#define CHF_ANY_VALUE ((ChfBounds){-INFINITY, INFINITY})

/* These narrow the runs behind mark `i`: by a run column, by their end, or to those that count in
 * an estimate. A share has only the runs with its value. */
void chf_draft_require_range(const ChfDraft *self, ChfSeries *series, gsize i, int column,
                             ChfBounds range);
void chf_draft_require_end(const ChfDraft *self, ChfSeries *series, gsize i, int end);
void chf_draft_require_measure(const ChfDraft *self, ChfSeries *series, gsize i,
                               const ChfMeasure *measure);

/* Notes the n of one of a cell's units. */
void chf_draft_count(ChfDraft *self, guint cell, gint64 n);

/* Adds a sentence about the method to the note. */
void chf_draft_say(ChfDraft *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* What to call the intervals that are drawn: `usual`, unless learners play or it is NULL. NULL if
 * learners play and none has an interval. */
char *chf_draft_name_intervals(const ChfDraft *self, const char *usual);
void chf_draft_say_whiskers(ChfDraft *self, const char *usual);
void chf_draft_say_score_intervals(ChfDraft *self);

/* Dashes that no other line of the chart has, while they last; never the solid line. */
static inline guint chf_draft_next_pattern(ChfDraft *self) {
    return 1 + self->patterns_taken++ % 6;
}

/* The plot's last reference is that of the shown condition at `place`. It is dropped if it is
 * empty, or the same as another from `first` on, which then stands for both. */
void chf_draft_share_reference(ChfDraft *self, guint first, guint place);
/* Once all conditions have had their turn. Returns how many have a reference. */
guint chf_draft_settle_references(ChfDraft *self, guint first);

/* A grey line right across a course, with its name beside it. */
void chf_draft_add_named_level(ChfDraft *self, const char *name, double level);

/* Adds the recipe's theories, across the marks that are there. */
void chf_draft_theories(ChfDraft *self);

void chf_draft_ends(ChfDraft *self);
void chf_draft_cloud(ChfDraft *self);
void chf_draft_course(ChfDraft *self);
void chf_draft_sketch(ChfDraft *self);
void chf_draft_training(ChfDraft *self);
void chf_draft_histogram(ChfDraft *self);
void chf_draft_scatter(ChfDraft *self);
void chf_draft_curve(ChfDraft *self);
void chf_draft_bars(ChfDraft *self);
void chf_draft_shares(ChfDraft *self);
void chf_draft_paths(ChfDraft *self);
void chf_draft_calibration(ChfDraft *self);
void chf_draft_ended(ChfDraft *self);
void chf_draft_trend(ChfDraft *self);
void chf_draft_plane(ChfDraft *self);
void chf_draft_winners(ChfDraft *self);
void chf_draft_measure(ChfDraft *self);

/* Shares of 0 and 1 are common, and their markers must not sit on the frame. */
#define CHF_SHARE_MARGIN 0.04

void chf_axis_span_shares(ChfAxis *axis, double margin);

/* Fixes the axis a little beyond the span, and beyond 0 and 1 if it is of shares. */
void chf_axis_fit_bounds(ChfAxis *axis, ChfBounds span, gboolean share);

/* Does that to the y axis of lines, with those of their bands that rest on enough runs. */
void chf_draft_fit_bands(ChfDraft *self);

/* Does that to those of the plot's axes that the recipe says are of shares. */
void chf_draft_fit_shares(ChfDraft *self);

/* "1.30 (1.28 to 1.32)", with `kind` before the interval. */
char *chf_slope_describe(const ChfEstimate *slope, const char *kind);

/* For a scoring pass's charts too; NULL if nothing is varied. */
char *chf_legend_title(const ChfDesign *design);
