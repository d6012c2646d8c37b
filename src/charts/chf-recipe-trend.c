/* The charts on which each condition is a point. */
#include "analysis/chf-times.h"
#include "charts/chf-recipe-private.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

static ChfReading read_metric(const ChfDraft *self, guint cell, const char *key) {
    return chf_results_read(self->results, cell,
                            &(ChfMeasure){chf_metric_find(self->results->design->game, key)});
}

static void add_guide(ChfDraft *self, const ChfTrend *trend) {
    const ChfChartRecipe *recipe = self->recipe;
    gboolean holds = FALSE;
    for (guint cell = 0; recipe->guide != NULL && cell < self->n_cells && !holds; cell++) {
        holds = !isnan(trend->x[cell]) && (recipe->guide_holds == NULL ||
                                           recipe->guide_holds(chf_draft_condition(self, cell)));
    }
    if (holds) {
        chf_plot_add_guide(self->plot, CHF_GUIDE_VERTICAL, recipe->guide_at, _(recipe->guide));
    }
}

/* `times` is NULL unless the metric is a time. `kinds` gains a bit for each ChfInterval. */
static ChfSeries *add_line(ChfDraft *self, const ChfTrend *trend, const GArray *line,
                           const ChfTimes *times) {
    g_autofree char *label = chf_draft_label(self, g_array_index(line, guint, 0));
    ChfSeries *series = chf_plot_add_series(self->plot, CHF_MARK_ESTIMATES, label, line->len);
    series->pattern = CHF_OWN_PATTERN;
    series->conditions = g_memdup2(line->data, line->len * sizeof(guint));
    series->headings = g_new0(char *, line->len + 1);
    series->is_bound = g_new0(gboolean, line->len);
    for (guint i = 0; i < line->len; i++) {
        guint cell = series->conditions[i];
        ChfReading reading = times != NULL ? times->cells[cell].reading
                                           : read_metric(self, cell, self->recipe->metric);
        if (times != NULL && !isnan(times->cells[cell].at_least)) {
            series->is_bound[i] = TRUE;
            reading.estimate =
                (ChfEstimate){reading.estimate.n, times->cells[cell].at_least, NAN, NAN};
        }
        chf_series_set_estimate(series, i, trend->x[cell], reading.estimate, reading.example);
        chf_draft_require_measure(
            self, series, i,
            &(ChfMeasure){chf_metric_find(self->results->design->game, self->recipe->metric)});
        series->headings[i] = chf_condition_describe(chf_draft_condition(self, cell), "\n");
        chf_draft_count(self, cell, reading.estimate.n);
        chf_interval_set_add(&self->intervals, &reading.estimate);
    }
    return series;
}

/* The slope goes into the legend, as a small figure may have no room for all of its note. */
static void add_fit(ChfSeries *series, const ChfLine *line) {
    if (isnan(line->slope.estimate)) {
        return;
    }
    g_autofree char *slope = chf_slope_describe(&line->slope, "");
    series->fit = (ChfFit){g_strdup_printf(_("Slope %s"), slope), .is_labelled = TRUE};
    for (int end = 0; end < 2; end++) {
        double x = end == 0 ? line->low_x : line->high_x;
        series->fit.x[end] = exp(x);
        series->fit.y[end] = exp(line->mean_y + line->slope.estimate * (x - line->mean_x));
    }
    g_autofree char *levels = g_steal_pointer(&series->label);
    series->label = levels != NULL ? g_strdup_printf(_("%s: slope %s"), levels, slope)
                                   : g_strdup(series->fit.text);
}

static void draft_times(ChfDraft *self, const ChfTrend *trend) {
    gboolean fitted = self->recipe->kind == CHF_CHART_SCALING;
    g_auto(ChfTimes) times = chf_times_make(self->results, trend, self->recipe->metric);
    for (guint i = 0; i < trend->lines->len; i++) {
        ChfSeries *series = add_line(self, trend, trend->lines->pdata[i], &times);
        if (fitted) {
            ChfLine line = chf_times_fit(&times, trend, trend->lines->pdata[i]);
            add_fit(series, &line);
        }
    }
    gulong bounds = 0;
    for (guint cell = 0; cell < self->n_cells; cell++) {
        bounds += !isnan(times.cells[cell].at_least);
    }
    g_free(self->plot->y.label);
    self->plot->y.label = g_strdup(times.medians ? _("Median steps") : _("Mean steps"));
    self->plot->y.logarithmic = TRUE;
    self->plot->x.logarithmic = self->plot->x.whole = fitted;
    if (bounds > 0) {
        chf_draft_say(
            self, fitted
                      ? _("Arrows are lower bounds, left out of the fit: most runs were cut off.")
                      : _("Arrows are lower bounds: most runs were cut off."));
    }
    g_autofree char *intervals = chf_intervals_describe(self->intervals);
    chf_draft_say(self, times.medians ? _("Kaplan-Meier medians with %s.") : _("Means with %s."),
                  intervals);
}

/* The axis cannot tell a mixed population from an even one with the same mean, but its name can. */
static void say_named_levels(ChfDraft *self, const ChfTrend *trend) {
    if (trend->factor == NULL || strchr(trend->factor, '.') != NULL) {
        return;
    }
    g_autofree char *order = NULL;
    for (guint i = 0; i < trend->lines->len; i++) {
        const GArray *line = trend->lines->pdata[i];
        g_autoptr(GString) levels = g_string_new(NULL);
        for (guint j = 0; j < line->len; j++) {
            const ChfCondition *condition =
                chf_draft_condition(self, g_array_index(line, guint, j));
            JsonNode *value = json_object_get_member(condition->varied, trend->factor);
            if (value == NULL) {
                return;
            }
            g_autofree char *level = chf_level_abridge(value);
            g_string_append(g_string_append(levels, j > 0 ? "; " : ""), level);
        }
        if (order != NULL && !g_str_equal(order, levels->str)) {
            return;
        }
        order = order != NULL ? order : g_strdup(levels->str);
    }
    chf_draft_say(self, _("From the left: %s."), order);
}

static void say_unplaced(ChfDraft *self, const ChfTrend *trend) {
    gulong count = 0;
    for (guint cell = 0; cell < self->n_cells; cell++) {
        count += isnan(trend->x[cell]) && chf_draft_shows(self, cell);
    }
    if (count > 0) {
        chf_draft_say(self,
                      ngettext("%lu condition has no place on this axis.",
                               "%lu conditions have no place on this axis.", count),
                      count);
    }
}

/* Here a line stands where a condition does in other charts. */
static void add_theories(const ChfDraft *self, const ChfTrend *trend) {
    g_autofree guint *firsts = g_new(guint, trend->lines->len);
    for (guint i = 0; i < trend->lines->len; i++) {
        firsts[i] = g_array_index((GArray *)trend->lines->pdata[i], guint, 0);
    }
    ChfDraft of_lines = *self;
    of_lines.shown = firsts;
    of_lines.n_shown = trend->lines->len;
    chf_draft_theories(&of_lines);
}

static gboolean is_of_counts(const ChfDraft *self, const ChfTrend *trend) {
    gboolean counts = TRUE;
    for (guint cell = 0; cell < self->n_cells; cell++) {
        counts &= isnan(trend->x[cell]) ||
                  (trend->x[cell] >= 1 && trend->x[cell] == floor(trend->x[cell]));
    }
    return counts;
}

/* With the facet's lines only, but all the cells' places. */
static ChfTrend *find_trend(const ChfDraft *self) {
    ChfDesign design = *self->results->design;
    g_autoptr(GPtrArray) factors = g_ptr_array_copy(design.factors, NULL, NULL);
    g_ptr_array_remove(factors, (gpointer)self->how->experiment);
    design.factors = factors;
    ChfTrend *trend = chf_trend_new(&design, self->recipe);
    for (guint i = trend->lines->len; i-- > 0;) {
        if (!chf_draft_shows(self, g_array_index((GArray *)trend->lines->pdata[i], guint, 0))) {
            g_ptr_array_remove_index(trend->lines, i);
        }
    }
    return trend;
}

void chf_draft_trend(ChfDraft *self) {
    const ChfDesign *design = self->results->design;
    const ChfMetric *metric =
        &design->game->metrics[chf_metric_find(design->game, self->recipe->metric)];
    g_autoptr(ChfTrend) trend = find_trend(self);
    if (!trend->tied) {
        self->along = trend->factor;
        g_ptr_array_remove(self->factors, (gpointer)trend->factor);
    }
    self->unit = _("per point");
    if (metric->estimator == CHF_ESTIMATOR_MEDIAN_TIME) {
        draft_times(self, trend);
    } else {
        for (guint i = 0; i < trend->lines->len; i++) {
            add_line(self, trend, trend->lines->pdata[i], NULL);
        }
        chf_draft_say_whiskers(self, NULL);
    }
    if (trend->tied) {
        chf_draft_say(self, _("Some levels share a place, so no line joins them."));
    } else if (self->recipe->kind == CHF_CHART_TREND) {
        say_named_levels(self, trend);
    }
    say_unplaced(self, trend);
    if (self->recipe->share) {
        chf_axis_span_shares(&self->plot->y, CHF_SHARE_MARGIN);
    }
    self->plot->x.percent = self->recipe->x_share;
    self->plot->x.whole |= is_of_counts(self, trend);
    add_guide(self, trend);
    if (self->recipe->theories != NULL) {
        add_theories(self, trend);
    }
}

void chf_draft_plane(ChfDraft *self) {
    const ChfChartRecipe *recipe = self->recipe;
    gboolean pooled = FALSE;
    for (guint cell = 0; cell < self->n_cells; cell++) {
        if (!chf_draft_shows(self, cell)) {
            continue;
        }
        ChfEstimate x = read_metric(self, cell, recipe->x_metric).estimate;
        ChfReading y = read_metric(self, cell, recipe->metric);
        ChfSeries *series = chf_draft_add_series(self, cell, CHF_MARK_ESTIMATES, 1);
        chf_series_set_estimate(series, 0, x.estimate, y.estimate, y.example);
        series->x_low = g_memdup2(&x.low, sizeof x.low);
        series->x_high = g_memdup2(&x.high, sizeof x.high);
        pooled |= x.note == chf_from_decisions || y.estimate.note == chf_from_decisions;
        chf_draft_count(self, cell, y.estimate.n);
    }
    ChfAxis *axes[] = {&self->plot->x, &self->plot->y};
    for (guint i = 0; i < G_N_ELEMENTS(axes); i++) {
        axes[i]->low = -CHF_SHARE_MARGIN;
        axes[i]->high = 1 + CHF_SHARE_MARGIN;
    }
    if (recipe->guide != NULL) {
        ChfGuide *guide =
            chf_plot_add_guide(self->plot, CHF_GUIDE_BORDER, recipe->guide_at, _(recipe->guide));
        guide->slope = recipe->guide_slope;
        guide->above = g_strdup(_(recipe->above));
        guide->below = g_strdup(_(recipe->below));
    }
    chf_draft_say(
        self,
        pooled
            ? _("95%% intervals are across runs or, where those do not differ, across decisions.")
            : _("95%% intervals allow for chance in both runs and decisions."));
}
