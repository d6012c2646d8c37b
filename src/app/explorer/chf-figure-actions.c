#include "app/explorer/chf-figure-actions.h"

#include "app/model/chf-job.h"
#include "app/results/chf-figure-dialog.h"

#include <glib/gi18n.h>

typedef struct {
    ChfSavedFigure *figure;
    ChfViewCache *cache;
    char *project, *name;
    GPtrArray *plots;
} Plotting;

static gboolean plot_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Plotting *plotting = job;
    plotting->plots = chf_project_hold_still(project, error)
                          ? chf_saved_figure_plot(plotting->figure, plotting->cache, project, error)
                          : NULL;
    return plotting->plots != NULL;
}

static void plot_done(gpointer parent, gpointer job, const GError *error) {
    Plotting *plotting = job;
    if (!gtk_widget_get_mapped(parent)) {
        return;
    }
    if (error != NULL) {
        chf_dialog_show_error(parent, _("Could Not Export"), error->message);
        return;
    }
    ChfFigure figure = chf_saved_figure_lay_out(plotting->figure, plotting->plots);
    chf_figure_dialog_show(parent, plotting->project, plotting->name, &figure);
}

static void plot_clear(gpointer job) {
    Plotting *plotting = job;
    chf_saved_figure_free(plotting->figure);
    chf_view_cache_unref(plotting->cache);
    g_clear_pointer(&plotting->plots, g_ptr_array_unref);
    g_free(plotting->project);
    g_free(plotting->name);
}

void chf_figure_plot_and_export(GtkWidget *parent, ChfShelf *shelf, const ChfSavedFigure *figure,
                                const char *name) {
    static const ChfJobType type = {plot_work, plot_done, plot_clear, sizeof(Plotting)};
    chf_job_start(&type, shelf->path, gtk_widget_get_root(parent), NULL,
                  &(Plotting){chf_shelf_copy_figure(figure), chf_view_cache_ref(shelf->cache),
                              g_strdup(shelf->path), g_strdup(name)});
}

void chf_figure_ask_name(gpointer parent, const ChfShelf *shelf, const char *heading,
                         const char *verb, const char *name, ChfChosen chosen) {
    g_auto(GStrv) taken = chf_shelf_list_names(shelf);
    chf_dialog_ask(parent,
                   &(ChfNameQuestion){heading, _("A name that no other figure has."), verb, name,
                                      taken, chf_design_check_name},
                   chosen);
}
