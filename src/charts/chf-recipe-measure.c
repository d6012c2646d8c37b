/* Any measure against any factor: estimates with intervals, on lines along numbers, and else in
 * categories. */
#include "analysis/chf-families.h"
#include "analysis/chf-grouping.h"
#include "charts/chf-recipe-private.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

/* What the series take of a category's width. */
#define SPREAD_EACH 0.14
#define MOST_SPREAD 0.55

/* Levels that span this ratio would huddle at one end of a linear axis. */
#define LOGARITHMIC_FROM 30

static gboolean is_evenly_spaced(const ChfGrouping *levels, const double *x) {
    double step = x[levels->first[levels->count - 1]] - x[levels->first[levels->count - 2]];
    return step < 2 * (x[levels->first[2]] - x[levels->first[1]]) && levels->count > 3;
}

static void fit_axis_to_numbers(ChfAxis *axis, const ChfGrouping *levels, const double *x) {
    axis->whole = TRUE;
    for (guint i = 0; i < levels->count; i++) {
        axis->whole &= x[levels->first[i]] == floor(x[levels->first[i]]);
    }
    double least = x[levels->first[0]];
    axis->logarithmic = levels->count > 2 && least > 0 &&
                        x[levels->first[levels->count - 1]] >= LOGARITHMIC_FROM * least &&
                        !is_evenly_spaced(levels, x);
}

/* Sets each cell's place, on an axis that is the same in every facet. */
static void place_by_level(ChfDraft *self, double *x) {
    ChfAxis *axis = &self->plot->x;
    g_autofree gboolean *applies = g_new(gboolean, self->n_cells);
    gboolean is_numeric = TRUE;
    for (guint cell = 0; cell < self->n_cells; cell++) {
        applies[cell] = chf_chart_why_not_in(self->recipe, chf_draft_condition(self, cell)) == NULL;
        x[cell] = chf_grouping_level_number(chf_draft_condition(self, cell), self->along);
        is_numeric &= !applies[cell] || isfinite(x[cell]);
    }
    g_auto(ChfGrouping) levels = chf_grouping_by(self->results->design, self->along, applies);
    axis->label = chf_factor_describe(self->results->design->json, self->along);
    if (is_numeric && levels.count > 1) {
        fit_axis_to_numbers(axis, &levels, x);
        return;
    }
    axis->categories = g_new0(char *, levels.count + 1);
    for (guint i = 0; i < levels.count; i++) {
        axis->categories[i] =
            chf_grouping_level_label(chf_draft_condition(self, levels.first[i]), self->along);
    }
    for (guint cell = 0; cell < self->n_cells; cell++) {
        x[cell] = levels.of[cell];
    }
}

static void place_by_condition(ChfDraft *self, double *x) {
    ChfAxis *axis = &self->plot->x;
    axis->label = chf_draft_legend_title(self);
    axis->categories = g_new0(char *, self->n_shown + 1);
    for (guint place = 0; place < self->n_shown; place++) {
        char *label = chf_draft_label(self, self->shown[place]);
        axis->categories[place] = label != NULL ? label : g_strdup("");
        x[self->shown[place]] = place;
    }
    g_ptr_array_set_size(self->factors, 0);
}

static int compare_places(gconstpointer a, gconstpointer b, gpointer x) {
    double difference = ((double *)x)[*(const guint *)a] - ((double *)x)[*(const guint *)b];
    return (difference > 0) - (difference < 0);
}

/* Appends its ChfReadings to `drawn`. */
static void add_line(ChfDraft *self, GArray *cells, double *x, GArray *drawn) {
    g_array_sort_with_data(cells, compare_places, x);
    ChfSeries *series =
        chf_draft_add_series(self, g_array_index(cells, guint, 0), CHF_MARK_ESTIMATES, cells->len);
    series->conditions = g_memdup2(cells->data, cells->len * sizeof(guint));
    series->headings = g_new0(char *, cells->len + 1);
    for (guint i = 0; i < cells->len; i++) {
        guint cell = series->conditions[i];
        ChfReading reading = chf_results_read(self->results, cell, self->measure);
        chf_series_set_estimate(series, i, x[cell], reading.estimate, reading.example);
        chf_draft_require_measure(self, series, i, self->measure);
        series->headings[i] = chf_condition_describe(chf_draft_condition(self, cell), "\n");
        chf_draft_count(self, cell, reading.estimate.n);
        g_array_append_val(drawn, reading);
    }
}

/* The summary gives these beside each estimate: why it or its interval is missing, and the like. */
static void say_caveats(ChfDraft *self, const GArray *drawn) {
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    g_autofree guint *counts = g_new0(guint, self->n_shown);
    for (guint place = 0; place < self->n_shown; place++) {
        const char *note = g_array_index(drawn, ChfReading, place).estimate.note;
        guint index = notes->len;
        if (note != NULL && !g_ptr_array_find_with_equal_func(notes, note, g_str_equal, &index)) {
            g_ptr_array_add(notes, (gpointer)note);
        }
        counts[index] += note != NULL;
    }
    for (guint i = 0; i < notes->len; i++) {
        chf_draft_say(self, _("In %u of %u conditions: %s."), counts[i], self->n_shown,
                      _(notes->pdata[i]));
    }
}

static void say_method(ChfDraft *self, const ChfMetric *metric, const GArray *drawn) {
    gint64 censored = 0;
    ChfBounds horizons = CHF_NO_BOUNDS;
    for (guint i = 0; i < drawn->len; i++) {
        const ChfReading *reading = &g_array_index(drawn, ChfReading, i);
        chf_interval_set_add(&self->intervals, &reading->estimate);
        censored += reading->censored;
        chf_bounds_include(&horizons, isnan(reading->estimate.estimate) ? NAN : reading->horizon);
    }
    if (metric->estimator == CHF_ESTIMATOR_MEDIAN_TIME) {
        g_autofree char *intervals = chf_intervals_describe(self->intervals);
        chf_draft_say(self, _("Kaplan-Meier medians with %s."), intervals);
    } else {
        chf_draft_say_whiskers(self, NULL);
    }
    if (metric->estimator == CHF_ESTIMATOR_RESTRICTED_TIME && horizons.low < horizons.high) {
        chf_draft_say(
            self,
            censored > 0
                ? _("Runs count up to limits that differ, from %'.0f to %'.0f, so these means "
                    "are not comparable.")
                : _("No run was cut off by the limits, which are from %'.0f to %'.0f."),
            horizons.low, horizons.high);
    } else if (metric->estimator == CHF_ESTIMATOR_RESTRICTED_TIME &&
               horizons.low == horizons.high) {
        chf_draft_say(self, _("Runs count up to %'.0f."), horizons.high);
    }
    say_caveats(self, drawn);
}

static void label_values(ChfDraft *self, const ChfMetric *metric) {
    ChfPlot *plot = self->plot;
    plot->y.label = chf_measure_describe(self->measure, self->results->design->game);
    plot->title = plot->x.label != NULL
                      /* Translators: a metric and a factor, as in "Deal rate by model". */
                      ? g_strdup_printf(_("%s by %s"), plot->y.label, plot->x.label)
                      : g_strdup(plot->y.label);
    if (metric->estimator == CHF_ESTIMATOR_PROPORTION ||
        metric->estimator == CHF_ESTIMATOR_SHARES) {
        chf_axis_span_shares(&plot->y, CHF_SHARE_MARGIN);
    }
}

/* Each then has its own colour, as in the other charts. But a series that a filter has left alone
 * keeps the colour that it had. */
static gboolean has_a_condition_per_category(const ChfDraft *self) {
    const GPtrArray *fixed = self->how->fixed;
    gboolean is_left_alone =
        self->along != NULL && self->along != self->how->colour && fixed != NULL &&
        fixed->len > (guint)g_ptr_array_find((GPtrArray *)fixed, self->along, NULL);
    return self->plot->x.categories != NULL && self->factors->len == 0 && !is_left_alone;
}

void chf_draft_measure(ChfDraft *self) {
    const ChfDesign *design = self->results->design;
    const ChfMetric *metric = &design->game->metrics[self->measure->metric];
    ChfPlot *plot = self->plot;
    g_free(g_steal_pointer(&plot->title));
    g_autofree double *x = g_new0(double, self->n_cells);
    if (self->along != NULL) {
        g_ptr_array_remove(self->factors, (gpointer)self->along);
        place_by_level(self, x);
    } else {
        place_by_condition(self, x);
    }
    if (has_a_condition_per_category(self)) {
        self->along = NULL;
        plot->unshifted = self->names_conditions = TRUE;
    }
    g_autofree gboolean *shown = g_new0(gboolean, self->n_cells);
    for (guint place = 0; place < self->n_shown; place++) {
        shown[self->shown[place]] = TRUE;
    }
    g_autoptr(GArray) drawn = g_array_new(FALSE, FALSE, sizeof(ChfReading));
    g_autoptr(GPtrArray) lines = chf_families_new(design, self->along, shown);
    for (guint i = 0; i < lines->len; i++) {
        add_line(self, lines->pdata[i], x, drawn);
    }
    plot->spread = plot->x.categories != NULL ? fmin(SPREAD_EACH * lines->len, MOST_SPREAD) : 0;
    self->split = chf_split_column(design->game, metric->by);
    self->unit = _("per point");
    label_values(self, metric);
    say_method(self, metric, drawn);
}
