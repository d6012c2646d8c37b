#include "charts/chf-recipe-looks.h"

#include "charts/chf-palette.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

/* The cell that gives the series its look. A pair of bars goes by the first that it has. */
static guint cell_of(const ChfPlot *plot, guint index) {
    const ChfSeries *series = plot->series->pdata[plot->paired ? index & ~1U : index];
    series = plot->paired && series->n == 0 ? plot->series->pdata[index | 1] : series;
    return series->conditions != NULL ? series->conditions[0] : series->condition;
}

static const ChfCondition *condition_of(const ChfDraft *draft, guint index) {
    return draft->results->design->conditions->pdata[cell_of(draft->plot, index)];
}

static ChfGrouping group_colours(const ChfDraft *whole, const ChfDesign *design,
                                 const GPtrArray *facets) {
    if (whole->how->colour != NULL) {
        return chf_grouping_by(design, whole->how->colour, NULL);
    }
    g_autoptr(GPtrArray) factors = g_ptr_array_copy(design->factors, NULL, NULL);
    for (guint i = 0; i < facets->len && factors->len > 1 && !chf_draft_labels_each_line(whole);
         i++) {
        g_ptr_array_remove(factors, facets->pdata[i]);
    }
    /* A pair of bars has the colour of its first condition, while the palette lasts. */
    if (!whole->plot->paired || chf_palette_is_ramp(design->conditions->len)) {
        g_ptr_array_remove(factors, (gpointer)whole->along);
    }
    ChfGrouping all = chf_grouping_make(design, factors, NULL);
    if (!chf_palette_is_ramp(all.count)) {
        return all;
    }
    /* Shades are hard to tell apart, so none is kept for what this chart can never show. */
    chf_grouping_clear(&all);
    g_autofree gboolean *applies = g_new(gboolean, design->conditions->len);
    for (guint cell = 0; cell < design->conditions->len; cell++) {
        applies[cell] =
            chf_chart_why_not_in(whole->recipe, design->conditions->pdata[cell]) == NULL;
    }
    return chf_grouping_make(design, factors, applies);
}

static GPtrArray *list_others(const ChfDraft *whole, const GPtrArray *facets) {
    GPtrArray *others = g_ptr_array_new();
    if (whole->how->colour == NULL || whole->names_conditions || whole->has_own_colours) {
        return others;
    }
    g_autofree gboolean *shown = g_new0(gboolean, whole->n_cells);
    for (guint place = 0; place < whole->n_shown; place++) {
        shown[whole->shown[place]] = TRUE;
    }
    for (guint i = 0; i < whole->factors->len; i++) {
        const char *factor = whole->factors->pdata[i];
        g_auto(ChfGrouping) levels = chf_grouping_by(whole->results->design, factor, shown);
        if (factor != whole->how->colour && levels.count > 1 &&
            !g_ptr_array_find((GPtrArray *)facets, factor, NULL)) {
            g_ptr_array_add(others, (gpointer)factor);
        }
    }
    return others;
}

ChfLooks chf_looks_make(const ChfDraft *whole, const ChfDesign *unfiltered, const guint *places,
                        const GPtrArray *facets) {
    ChfLooks self = {places, group_colours(whole, unfiltered, facets),
                     .others = list_others(whole, facets)};
    self.patterns = chf_grouping_make(unfiltered, self.others, NULL);
    if (self.patterns.count > CHF_N_PATTERNS) {
        g_autofree gboolean *shown = g_new0(gboolean, unfiltered->conditions->len);
        for (guint place = 0; place < whole->n_shown; place++) {
            shown[places[whole->shown[place]]] = TRUE;
        }
        chf_grouping_clear(&self.patterns);
        self.patterns = chf_grouping_make(unfiltered, self.others, shown);
    }
    return self;
}

void chf_looks_clear(ChfLooks *self) {
    chf_grouping_clear(&self->colours);
    chf_grouping_clear(&self->patterns);
    g_clear_pointer(&self->others, g_ptr_array_unref);
}

guint chf_looks_colour(const ChfGrouping *colours, guint cell) {
    guint group = colours->of[cell];
    return chf_palette_is_ramp(colours->count) ? group : colours->seniority[group];
}

static guint colour_at(const ChfLooks *self, const ChfPlot *plot, guint index) {
    return chf_looks_colour(&self->colours, self->places[cell_of(plot, index)]);
}

static guint pattern_group_at(const ChfLooks *self, const ChfPlot *plot, guint index) {
    return self->patterns.of[self->places[cell_of(plot, index)]];
}

/* A drafter's reference lists the places of the series that it is about. */
static gboolean is_about_whole_colours(const ChfLooks *self, const ChfDraft *draft,
                                       const GArray *about) {
    g_autofree int *left_out = g_new0(int, self->colours.count);
    for (guint i = 0; i < draft->plot->series->len; i++) {
        left_out[colour_at(self, draft->plot, i)]++;
    }
    for (guint i = 0; i < about->len; i++) {
        left_out[colour_at(self, draft->plot, g_array_index(about, guint, i))]--;
    }
    gboolean whole = TRUE;
    for (guint i = 0; i < about->len; i++) {
        whole &= left_out[colour_at(self, draft->plot, g_array_index(about, guint, i))] == 0;
    }
    return whole;
}

gboolean chf_looks_can_dash(const ChfLooks *self, const ChfDraft *whole) {
    const ChfPlot *plot = whole->plot;
    if (self->others->len == 0 || plot->series->len == 0) {
        return TRUE;
    }
    ChfMark mark = ((const ChfSeries *)plot->series->pdata[0])->mark;
    gboolean can_dash =
        !whole->has_own_patterns &&
        (mark == CHF_MARK_LINE || mark == CHF_MARK_POINTS || mark == CHF_MARK_ESTIMATES ||
         (mark == CHF_MARK_HISTOGRAM && plot->spread == 0));
    for (guint i = 0; can_dash && i < plot->references->len; i++) {
        const ChfReference *reference = plot->references->pdata[i];
        can_dash = is_about_whole_colours(self, whole, reference->colours);
    }
    return can_dash;
}

static void colour_references(const ChfLooks *self, ChfPlot *plot) {
    for (guint i = 0; i < plot->references->len; i++) {
        GArray *about = ((ChfReference *)plot->references->pdata[i])->colours;
        g_autofree gboolean *is_in = g_new0(gboolean, self->colours.count);
        guint kept = 0;
        for (guint j = 0; j < about->len && plot->series->len > 0; j++) {
            guint colour = colour_at(self, plot, g_array_index(about, guint, j));
            g_array_index(about, guint, kept) = colour;
            kept += !is_in[colour];
            is_in[colour] = TRUE;
        }
        g_array_set_size(about, kept);
    }
}

/* The legend names each colour once; what a series is, pointing at it tells. */
static void label_colours(const ChfLooks *self, ChfDraft *draft) {
    ChfPlot *plot = draft->plot;
    const char *factor = draft->how->colour;
    g_autofree gboolean *is_named = g_new0(gboolean, self->colours.count);
    for (guint i = 0; i < plot->series->len; i++) {
        ChfSeries *series = plot->series->pdata[i];
        guint colour = colour_at(self, plot, i);
        g_clear_pointer(&series->label, g_free);
        if (!is_named[colour] && (!plot->paired || series->n > 0)) {
            series->label = chf_grouping_level_label(condition_of(draft, i), factor);
            is_named[colour] = TRUE;
        }
    }
    g_free(plot->legend_title);
    plot->legend_title = chf_factor_describe(draft->results->design->json, factor);
}

static char *name_pattern(const ChfLooks *self, const ChfCondition *condition) {
    GString *name = g_string_new(NULL);
    for (guint i = 0; i < self->others->len; i++) {
        const char *factor = self->others->pdata[i];
        if (json_object_has_member(condition->varied, factor) ||
            (name->len == 0 && i + 1 == self->others->len)) {
            g_autofree char *title = chf_factor_describe(condition->settings, factor);
            g_autofree char *level = chf_grouping_level_label(condition, factor);
            g_string_append_printf(g_string_append(name, name->len > 0 ? ", " : ""), _("%s: %s"),
                                   title, level);
        }
    }
    return g_string_free(name, FALSE);
}

static void add_keys(const ChfLooks *self, ChfDraft *draft) {
    ChfPlot *plot = draft->plot;
    for (guint group = 0; group < self->patterns.count; group++) {
        guint i = 0;
        while (i < plot->series->len && pattern_group_at(self, plot, i) != group) {
            i++;
        }
        if (i == plot->series->len) {
            continue;
        }
        const ChfSeries *series = plot->series->pdata[i];
        gboolean is_estimate = series->mark == CHF_MARK_ESTIMATES;
        gboolean is_apart = series->mark == CHF_MARK_POINTS ||
                            (is_estimate && (plot->x.categories != NULL || series->x_low != NULL));
        g_autofree char *label = name_pattern(self, condition_of(draft, i));
        chf_plot_add_key(plot, label,
                         is_apart                             ? CHF_TRACK_POINTS
                         : is_estimate || series->has_markers ? CHF_TRACK_PATH
                                                              : CHF_TRACK_LINE,
                         series->pattern);
    }
}

void chf_looks_apply(const ChfLooks *self, ChfDraft *draft) {
    ChfPlot *plot = draft->plot;
    if (draft->has_own_colours) {
        return;
    }
    gboolean is_regrouped = draft->how->colour != NULL || draft->is_faceted;
    plot->palette_size = self->colours.count;
    for (guint i = 0; i < plot->series->len; i++) {
        ChfSeries *series = plot->series->pdata[i];
        guint colour = colour_at(self, plot, i);
        series->colour = plot->paired ? 2 * colour + i % 2 : colour;
        if (self->others->len > 0) {
            series->pattern = self->patterns.seniority[pattern_group_at(self, plot, i)];
        } else if (series->pattern == CHF_OWN_PATTERN) {
            series->pattern = colour;
        }
        if (is_regrouped && series->heading == NULL && series->headings == NULL) {
            series->heading = chf_condition_describe(condition_of(draft, i), "\n");
        }
    }
    colour_references(self, plot);
    if (draft->how->colour != NULL && !chf_draft_labels_each_line(draft)) {
        label_colours(self, draft);
        if (self->others->len > 0) {
            add_keys(self, draft);
        }
    }
}
