/* Follows a recipe for the chosen conditions: once for the whole chart, and again for each facet.
 */
#include "charts/chf-recipe-looks.h"
#include "core/chf-error.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

typedef struct {
    const ChfDesign *unfiltered;
    ChfResults results; /* of the chosen cells; it owns only `design` and the array of cells */
    guint *places;      /* of those, in `unfiltered` */
    GPtrArray *facets;  /* names of factors */
    ChfGrouping panels;
    ChfDraft start; /* what each draft begins as */
} Arranger;

static void arranger_clear(Arranger *self) {
    chf_design_unref(self->results.design);
    g_free(self->results.cells);
    g_free(self->places);
    g_ptr_array_unref(self->facets);
    chf_grouping_clear(&self->panels);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arranger, arranger_clear)

static void draft_clear(ChfDraft *draft) {
    if (draft->plot != NULL) {
        chf_plot_unref(draft->plot);
    }
    if (draft->method != NULL) {
        g_string_free(draft->method, TRUE);
        g_ptr_array_unref(draft->factors);
        chf_basis_unref(draft->basis);
        g_free((gpointer)draft->shown);
        g_free((gpointer)draft->in_facet);
    }
    *draft = (ChfDraft){0};
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfDraft, draft_clear)

static void choose_cells(Arranger *self, const ChfResults *all, const gboolean *chosen) {
    const ChfDesign *design = all->design;
    ChfDesign *part = chf_design_new_empty(design->game, json_object_ref(design->json));
    g_ptr_array_extend(part->factors, design->factors, NULL, NULL);
    g_ptr_array_set_free_func(part->conditions, NULL);
    self->unfiltered = design;
    self->results = *all;
    self->results.design = part;
    self->results.cells = g_new(ChfCell, design->conditions->len);
    self->places = g_new(guint, design->conditions->len);
    for (guint cell = 0; cell < design->conditions->len; cell++) {
        if (chosen == NULL || chosen[cell]) {
            self->results.cells[part->conditions->len] = all->cells[cell];
            self->places[part->conditions->len] = cell;
            g_ptr_array_add(part->conditions, design->conditions->pdata[cell]);
        }
    }
}

static void divide_into_panels(Arranger *self) {
    const ChfDesign *design = self->results.design;
    guint n_cells = design->conditions->len;
    g_autofree gboolean *applies = g_new(gboolean, n_cells);
    for (guint cell = 0; cell < n_cells; cell++) {
        applies[cell] =
            chf_chart_why_not_in(self->start.recipe, design->conditions->pdata[cell]) == NULL;
    }
    chf_grouping_clear(&self->panels);
    self->panels = chf_grouping_make(design, self->facets, applies);
    g_autofree guint *sizes = g_new0(guint, self->panels.count);
    self->start.is_faceted = self->facets->len > 0;
    self->start.most_together = 0;
    for (guint cell = 0; cell < n_cells; cell++) {
        guint size = applies[cell] ? ++sizes[self->panels.of[cell]] : 0;
        self->start.most_together = MAX(self->start.most_together, size);
    }
}

static GPtrArray *list_legend_factors(const Arranger *self) {
    const ChfArrangement *how = self->start.how;
    GPtrArray *factors = chf_chart_factors(self->start.recipe, self->unfiltered);
    if (how->experiment != NULL && !g_ptr_array_find(factors, how->experiment, NULL)) {
        g_ptr_array_insert(factors, 0, (gpointer)how->experiment);
    }
    for (guint i = 0; how->fixed != NULL && i < how->fixed->len; i++) {
        g_ptr_array_remove(factors, how->fixed->pdata[i]);
    }
    for (guint i = 0; !chf_draft_labels_each_line(&self->start) && i < self->facets->len; i++) {
        g_ptr_array_remove(factors, self->facets->pdata[i]);
    }
    return factors;
}

/* `panel` is CHF_NO_GROUP for the whole chart. */
static ChfDraft make_draft(const Arranger *self, guint panel) {
    const ChfDesign *design = self->results.design;
    ChfDraft draft = self->start;
    draft.results = &self->results;
    draft.n_cells = design->conditions->len;
    draft.basis = chf_basis_new(self->unfiltered->conditions->len);
    draft.places = self->places;
    draft.split = -1;
    draft.method = g_string_new(NULL);
    draft.factors = list_legend_factors(self);
    gboolean *in_facet = panel != CHF_NO_GROUP ? g_new(gboolean, draft.n_cells) : NULL;
    guint *shown = g_new(guint, draft.n_cells);
    draft.in_facet = in_facet;
    draft.shown = shown;
    for (guint cell = 0; cell < draft.n_cells; cell++) {
        if (in_facet != NULL) {
            in_facet[cell] = self->panels.of[cell] == panel;
        }
        shown[draft.n_shown] = cell;
        draft.n_shown += chf_draft_shows(&draft, cell);
    }
    chf_draft_make(&draft);
    return draft;
}

static void renumber(const Arranger *self, guint *condition) {
    *condition = self->places[MIN(*condition, self->results.design->conditions->len - 1)];
}

/* Has the marks lead to their runs by their conditions' places in the unfiltered design. */
static void renumber_plot(const Arranger *self, const ChfPlot *plot) {
    for (guint i = 0; i < plot->series->len; i++) {
        ChfSeries *series = plot->series->pdata[i];
        renumber(self, &series->condition);
        for (gsize mark = 0; series->conditions != NULL && mark < series->n; mark++) {
            renumber(self, &series->conditions[mark]);
        }
    }
    for (guint i = 0; i < plot->panels->len; i++) {
        renumber_plot(self, plot->panels->pdata[i]);
    }
}

/* Drafters fit some ends to the data, which must be that of all the facets. */
static void share_ends(ChfAxis *axis, const ChfAxis *whole) {
    axis->low = whole->low;
    axis->high = whole->high;
    axis->whole = whole->whole;
}

static ChfPlot *plot_facets(const Arranger *self, const ChfLooks *looks, const ChfPlot *whole) {
    const ChfDesign *design = self->results.design;
    ChfPlot *plot = chf_plot_new();
    plot->title = g_strdup(whole->title);
    plot->basis = chf_basis_ref(whole->basis);
    g_autofree char *factors = chf_recipe_list_factors(design, self->facets);
    gboolean is_named =
        self->facets->len == 1 && self->facets->pdata[0] != self->start.how->experiment;
    plot->note = self->facets->len > 1 ? g_strdup_printf(_("%s Panels: %s."), whole->note, factors)
                                       : g_strdup(whole->note);
    for (guint i = 0; i < self->panels.count; i++) {
        g_auto(ChfDraft) draft = make_draft(self, i);
        chf_looks_apply(looks, &draft);
        share_ends(&draft.plot->x, &whole->x);
        share_ends(&draft.plot->y, &whole->y);
        renumber_plot(self, draft.plot);
        g_autofree char *levels =
            chf_grouping_label(design->conditions->pdata[self->panels.first[i]], self->facets);
        g_autofree char *heading = g_strdup_printf(_("%s: %s"), factors, levels);
        chf_plot_add_facet(plot, draft.plot, is_named ? heading : levels);
    }
    return plot;
}

static gboolean check_axis_is_free(const ChfArrangement *how, const char *along, GError **error) {
    return along == NULL || (along != how->colour && along != how->facet) ||
           chf_refuse(error,
                      _("each series of this chart runs along “%s”, so that cannot also be its "
                        "colour or facet"),
                      chf_factor_short_name(along));
}

static gboolean check_panels(const Arranger *self, GError **error) {
    if (self->panels.count <= CHF_MOST_FACETS) {
        return TRUE;
    }
    g_autofree char *factors = chf_recipe_list_factors(self->results.design, self->facets);
    return chf_refuse(error,
                      _("telling the levels of %s apart would take %u panels, and there can be at "
                        "most %d; show only some levels"),
                      factors, self->panels.count, CHF_MOST_FACETS);
}

/* As labels list their levels. */
static int compare_factors(gconstpointer a, gconstpointer b, gpointer all) {
    guint one = 0;
    guint other = 0;
    g_ptr_array_find(all, *(const gpointer *)a, &one);
    g_ptr_array_find(all, *(const gpointer *)b, &other);
    return (one > other) - (one < other);
}

/* Factors that dashes and markers cannot show get panels instead. */
static gboolean draft_whole(Arranger *self, ChfDraft *whole, ChfLooks *looks, GError **error) {
    divide_into_panels(self);
    if (!check_panels(self, error)) {
        return FALSE;
    }
    *whole = make_draft(self, CHF_NO_GROUP);
    if (!check_axis_is_free(whole->how, whole->along, error)) {
        return FALSE;
    }
    *looks = chf_looks_make(whole, self->unfiltered, self->places, self->facets);
    if (looks->others->len == 0) {
        return TRUE;
    }
    gboolean can_dash = chf_looks_can_dash(looks, whole);
    draft_clear(whole);
    if (can_dash && looks->patterns.count <= CHF_N_PATTERNS) {
        self->start.patterns_taken = looks->patterns.count - 1;
        *whole = make_draft(self, CHF_NO_GROUP);
        return TRUE;
    }
    for (guint i = 0; i < (can_dash ? 1 : looks->others->len); i++) {
        g_ptr_array_add(self->facets, looks->others->pdata[i]);
    }
    g_ptr_array_sort_with_data(self->facets, compare_factors, self->unfiltered->factors);
    chf_looks_clear(looks);
    return draft_whole(self, whole, looks, error);
}

static ChfPlot *arrange(const ChfResults *results, ChfDraft start, GError **error) {
    const ChfArrangement *how = start.how;
    g_auto(Arranger) self = {.facets = g_ptr_array_new(), .start = start};
    self.start.is_lone = results->design->conditions->len == 1;
    choose_cells(&self, results, how->chosen);
    if (self.results.design->conditions->len == 0) {
        chf_refuse(error, _("no condition has all the levels that are chosen"));
        return NULL;
    }
    const char *reason =
        how->chosen != NULL ? chf_chart_why_not(start.recipe, self.results.design) : NULL;
    if (reason != NULL) {
        chf_refuse(error, _("the chart does not apply to the levels that are chosen: %s"),
                   _(reason));
        return NULL;
    }
    if (how->facet != NULL) {
        g_ptr_array_add(self.facets, (gpointer)how->facet);
    }
    g_auto(ChfDraft) whole = {0};
    g_auto(ChfLooks) looks = {0};
    if (!draft_whole(&self, &whole, &looks, error)) {
        return NULL;
    }
    chf_looks_apply(&looks, &whole);
    whole.plot->note = chf_draft_write_note(&whole);
    whole.plot->basis = chf_basis_ref(whole.basis);
    if (self.facets->len > 0) {
        return plot_facets(&self, &looks, whole.plot);
    }
    if (start.recipe->kind == CHF_CHART_CLOUD && how->colour == NULL) {
        chf_draft_split_cloud(&whole);
    }
    renumber_plot(&self, whole.plot);
    return g_steal_pointer(&whole.plot);
}

ChfPlot *chf_recipe_arrange(const ChfResults *results, guint chart, const ChfArrangement *how,
                            GError **error) {
    const ChfChartRecipe *recipe = &results->design->game->charts[chart];
    if (recipe->kind == CHF_CHART_SKETCH && (how->colour != NULL || how->facet != NULL)) {
        chf_refuse(error,
                   _("the chart “%s” has a panel for each condition, and colours of its own"),
                   recipe->key);
        return NULL;
    }
    return arrange(results, (ChfDraft){.recipe = recipe, .chart = chart, .how = how}, error);
}

ChfPlot *chf_recipe_arrange_measure(const ChfResults *results, const ChfMeasure *measure,
                                    const char *against, const ChfArrangement *how,
                                    GError **error) {
    const ChfMetric *metric = &results->design->game->metrics[measure->metric];
    ChfChartRecipe recipe = {metric->key, metric->label, CHF_CHART_BARS, .metric = metric->key};
    if (against != NULL && against == how->facet) {
        check_axis_is_free(how, against, error);
        return NULL;
    }
    return arrange(results,
                   (ChfDraft){.recipe = &recipe, .how = how, .measure = measure, .along = against},
                   error);
}

ChfPlot *chf_recipe_plot(const ChfResults *results, guint chart) {
    return chf_recipe_arrange(results, chart, &(ChfArrangement){0}, NULL);
}
