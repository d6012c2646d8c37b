/* The points of a crowded cloud hide one another, so each condition gets a panel too. */
#include "charts/chf-palette.h"
#include "charts/chf-recipe-private.h"

#define MOST_POINTS_TOGETHER 2000

static gboolean is_crowded(const ChfPlot *plot) {
    gsize points = 0;
    for (guint i = 0; i < plot->series->len; i++) {
        points += ((const ChfSeries *)plot->series->pdata[i])->n;
    }
    return points > MOST_POINTS_TOGETHER;
}

static void copy_series(ChfPlot *panel, const ChfSeries *series) {
    ChfSeries *copy = chf_plot_add_series(panel, series->mark, NULL, series->n);
    chf_series_copy_points(
        copy, &(ChfPoints){.x = series->x, .y = series->y, .replications = series->ids});
    copy->heading = g_strdup(series->heading);
    copy->condition = series->condition;
    copy->colour = series->colour;
    copy->pattern = series->pattern;
}

static gboolean is_about(const ChfReference *reference, guint colour) {
    gboolean found = reference->colours->len == 0;
    for (guint i = 0; i < reference->colours->len; i++) {
        found |= g_array_index(reference->colours, guint, i) == colour;
    }
    return found;
}

static void copy_reference(ChfPlot *panel, const ChfReference *reference, guint colour) {
    ChfReference *copy = chf_plot_add_reference_through(
        panel, reference->heading,
        &(ChfPoints){.n = (guint)reference->n, .x = reference->x, .y = reference->y});
    copy->name = g_strdup(reference->name);
    copy->pattern = reference->pattern;
    copy->is_quiet = reference->is_quiet;
    g_array_append_vals(copy->colours, &colour, MIN(reference->colours->len, 1));
}

static ChfPlot *new_panel(const ChfDraft *self, guint cell) {
    const ChfPlot *plot = self->plot;
    ChfPlot *panel = chf_recipe_new_plot(self->recipe);
    g_free(panel->title);
    panel->title = chf_draft_label(self, cell);
    panel->palette_size = plot->palette_size;
    guint colour = 0;
    for (guint i = 0; i < plot->series->len; i++) {
        const ChfSeries *series = plot->series->pdata[i];
        if (series->condition == cell) {
            copy_series(panel, series);
            colour = series->colour;
        }
    }
    for (guint i = 0; i < plot->references->len; i++) {
        if (is_about(plot->references->pdata[i], colour)) {
            copy_reference(panel, plot->references->pdata[i], colour);
        }
    }
    return panel;
}

void chf_recipe_share_axes(ChfPlot **panels, guint count, const ChfChartRecipe *recipe) {
    ChfBounds x = CHF_NO_BOUNDS;
    ChfBounds y = CHF_NO_BOUNDS;
    for (guint i = 0; i < count; i++) {
        chf_bounds_join(&x, chf_plot_bounds_x(panels[i]));
        chf_bounds_join(&y, chf_plot_bounds_y(panels[i]));
    }
    /* The diagonal then ends in the corner, where its label stands. */
    if (recipe->guide != NULL) {
        chf_bounds_join(&x, y);
        y = x;
    }
    for (guint i = 0; i < count; i++) {
        chf_axis_fit_bounds(&panels[i]->x, x, recipe->x_share);
        chf_axis_fit_bounds(&panels[i]->y, y, recipe->share);
    }
}

void chf_draft_split_cloud(ChfDraft *self) {
    ChfPlot *plot = self->plot;
    if (self->n_shown < 2 || self->factors->len == 0 || chf_palette_is_ramp(self->n_shown) ||
        !is_crowded(plot)) {
        return;
    }
    for (guint place = 0; place < self->n_shown; place++) {
        g_ptr_array_add(plot->panels, new_panel(self, self->shown[place]));
    }
    chf_recipe_share_axes((ChfPlot **)plot->panels->pdata, plot->panels->len, self->recipe);
    plot->panels_are_optional = TRUE;
}
