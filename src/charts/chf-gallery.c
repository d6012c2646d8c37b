#include "charts/chf-gallery.h"

#include "charts/chf-league-plots.h"
#include "charts/chf-score-plot.h"
#include "core/chf-error.h"
#include "core/chf-file-name.h"
#include "core/chf-tournament.h"

typedef struct {
    ChfProject *project;
    ChfExperiment *experiment;
    ChfViewCache *cache;
    GArray *figures;
    GHashTable *stems; /* those that are taken */
} Listing;

static void clear_figure(gpointer data) {
    ChfGalleryFigure *figure = data;
    g_free(figure->name);
    g_free(figure->stem);
    g_clear_pointer(&figure->plots, g_ptr_array_unref);
    g_free(figure->problem);
}

static char *take_stem(Listing *self, const char *name) {
    g_autofree char *plain = chf_file_stem(name);
    const char *base = *plain != '\0' ? plain : "figure";
    char *stem = g_strdup(base);
    for (guint number = 2; g_hash_table_contains(self->stems, stem); number++) {
        g_free(stem);
        stem = g_strdup_printf("%s-%u", base, number);
    }
    g_hash_table_add(self->stems, stem);
    return stem;
}

/* Takes `plot`. */
static void add_chart(Listing *self, const char *name, ChfPlot *plot) {
    GPtrArray *plots = g_ptr_array_new_with_free_func((GDestroyNotify)chf_plot_unref);
    g_ptr_array_add(plots, plot);
    ChfGalleryFigure figure = {g_strdup(name), take_stem(self, name), .plots = plots,
                               .figure = {(ChfPlot **)plots->pdata, 1, CHF_FIGURE_SIZE_DEFAULT}};
    g_array_append_val(self->figures, figure);
}

static gboolean add_charts(Listing *self, GError **error) {
    const ChfDesign *design = self->experiment->design;
    const ChfChartRecipe *charts = design->game->charts;
    guint wanted = 0;
    for (guint i = 0; charts[i].key != NULL; i++) {
        wanted |= (guint)(chf_chart_why_not(&charts[i], design) == NULL) << i;
    }
    if (!chf_view_cache_gather(self->cache, self->project, self->experiment->id, wanted, error)) {
        return FALSE;
    }
    for (guint i = 0; charts[i].key != NULL; i++) {
        if (wanted >> i & 1) {
            g_autoptr(ChfView) view = chf_view_new_for_chart(self->experiment->id, charts[i].key);
            ChfPlot *plot = chf_view_plot(view, self->cache, self->project, NULL, error);
            if (plot == NULL) {
                return FALSE;
            }
            add_chart(self, charts[i].key, plot);
        }
    }
    return TRUE;
}

static gboolean add_leagues(Listing *self, GError **error) {
    ChfDesign *design = self->experiment->design;
    g_autoptr(GPtrArray) leagues = chf_is_tournament(design->json) ? chf_leagues_new(design) : NULL;
    for (guint i = 0; leagues != NULL && i < leagues->len; i++) {
        if (!chf_league_update(leagues->pdata[i], self->project, error)) {
            return FALSE;
        }
        g_autofree char *label = leagues->len > 1 ? chf_league_label(leagues->pdata[i]) : NULL;
        for (int chart = 0; chart < CHF_N_LEAGUE_CHARTS; chart++) {
            g_autofree char *key = chf_league_chart_key(design->game, chart);
            g_autofree char *name = g_strjoin(" ", key, label, NULL);
            ChfPlot *plot = chf_league_plot(leagues->pdata[i], chart);
            if (plot != NULL) {
                add_chart(self, name, plot);
            }
        }
    }
    return TRUE;
}

static gboolean add_passes(Listing *self, GError **error) {
    g_autoptr(GPtrArray) passes = chf_passes_load(self->project, self->experiment, error);
    for (guint i = 0; passes != NULL && i < passes->len; i++) {
        ChfPass *pass = passes->pdata[i];
        g_autoptr(ChfScores) scores = chf_scores_new(pass);
        if (!chf_scores_update(scores, self->project, error)) {
            return FALSE;
        }
        for (guint item = 0; item < pass->rubric->n_items; item++) {
            g_autofree char *name = g_strjoin(" ", pass->name, pass->rubric->items[item].key, NULL);
            if (chf_pass_scores_item(pass, item)) {
                add_chart(self, name, chf_score_plot(scores, item));
            }
        }
    }
    return passes != NULL;
}

static gboolean add_saved(Listing *self, GError **error) {
    g_autoptr(GPtrArray) all = chf_saved_figures_load(self->project, error);
    for (guint i = 0; all != NULL && i < all->len; i++) {
        const ChfSavedFigure *saved = all->pdata[i];
        if (!chf_saved_figure_uses(saved, self->experiment->id)) {
            continue;
        }
        g_autoptr(GError) failure = NULL;
        GPtrArray *plots = chf_saved_figure_plot(saved, self->cache, self->project, &failure);
        if (plots == NULL && !g_error_matches(failure, CHF_ERROR, CHF_ERROR_INPUT)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
        ChfGalleryFigure figure = {g_strdup(saved->name),
                                   take_stem(self, saved->name),
                                   TRUE,
                                   plots,
                                   plots != NULL ? chf_saved_figure_lay_out(saved, plots)
                                                 : (ChfFigure){0},
                                   plots == NULL ? g_strdup(failure->message) : NULL};
        g_array_append_val(self->figures, figure);
    }
    return all != NULL;
}

GArray *chf_gallery_list(ChfProject *project, ChfExperiment *experiment, GError **error) {
    g_autoptr(ChfViewCache) cache = chf_view_cache_new();
    g_autoptr(GHashTable) stems = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(ChfGalleryFigure));
    g_array_set_clear_func(figures, clear_figure);
    Listing self = {project, experiment, cache, figures, stems};
    return add_charts(&self, error) && add_leagues(&self, error) && add_passes(&self, error) &&
                   add_saved(&self, error)
               ? g_steal_pointer(&figures)
               : NULL;
}
