#include "app/results/chf-figure-export.h"

#include "app/model/chf-job.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

typedef struct {
    ChfFigureOrder order;
    GtkWidget *window;
    char *project, *path;
    char *obstacle;
} Saving;

static void saving_clear(gpointer job) {
    Saving *saving = job;
    chf_figure_order_clear(&saving->order);
    g_clear_object(&saving->window);
    g_free(saving->project);
    g_free(saving->path);
    g_free(saving->obstacle);
}

static void saving_free(gpointer job) {
    saving_clear(job);
    g_free(job);
}

/* Empties `saving`, to hand it to a dialog. */
static ChfChosen hand_over(Saving *saving, ChfChosenFunc func) {
    ChfChosen chosen = {func, g_memdup2(saving, sizeof *saving), saving_free};
    *saving = (Saving){0};
    return chosen;
}

static gboolean save_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Saving *saving = job;
    if (!(saving->order.flags & (CHF_FIGURE_ALONE | CHF_FIGURE_REPLACE))) {
        saving->obstacle = chf_figure_find_obstacle(saving->path);
    }
    return chf_project_check_output(project, saving->path, error) &&
           chf_figure_write(&saving->order.figure, saving->path, saving->order.flags, error);
}

static void start_saving(Saving *saving);

static void on_replace(const char *none, gpointer data) {
    Saving *saving = data;
    saving->order.flags |= CHF_FIGURE_REPLACE;
    start_saving(saving);
}

static void ask_to_replace(GtkWidget *window, Saving *saving) {
    g_autofree char *obstacle = g_steal_pointer(&saving->obstacle);
    g_autofree char *name = g_filename_display_basename(obstacle);
    g_autofree char *body = g_strdup_printf(
        _("“%s” has been edited, or is not from an earlier export. This figure’s data and caption "
          "would replace the files that are there."),
        name);
    chf_dialog_confirm(window, _("Replace Your Own File?"), body, _("Replace"),
                       hand_over(saving, on_replace));
}

static void save_done(gpointer window, gpointer job, const GError *error) {
    Saving *saving = job;
    if (error != NULL && saving->obstacle != NULL) {
        ask_to_replace(window, saving);
    } else if (error != NULL) {
        chf_dialog_show_error(window, _("Could Not Export"), error->message);
    } else {
        g_autofree char *name = g_filename_display_basename(saving->path);
        g_autofree char *news = g_strdup_printf(_("Exported %s"), name);
        chf_ui_toast(window, news);
    }
}

/* Empties `saving`. */
static void start_saving(Saving *saving) {
    static const ChfJobType type = {save_work, save_done, saving_clear, sizeof(Saving)};
    chf_job_start(&type, saving->project, saving->window, NULL, saving);
    *saving = (Saving){0};
}

static void on_path_chosen(const char *path, gpointer data) {
    Saving *saving = data;
    saving->path = g_strdup(path);
    start_saving(saving);
}

void chf_figure_export(GtkWidget *parent, const char *project, const char *name,
                       ChfFigureOrder order) {
    Saving saving = {order, g_object_ref(GTK_WIDGET(gtk_widget_get_root(parent))),
                     g_strdup(project)};
    chf_dialog_choose_file(parent, _("Export Figure"), chf_figure_formats[order.format].key, name,
                           hand_over(&saving, on_path_chosen));
}

typedef struct {
    ChfFigureOrder order;
    void (*on_copied)(GtkWidget *parent);
    GBytes *png;
} Copying;

static gboolean copy_work(ChfProject *none, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Copying *copying = job;
    copying->png = chf_figure_render(&copying->order.figure, CHF_FIGURE_PNG, error);
    return copying->png != NULL;
}

/* The file itself records its resolution, which a texture would lose. */
static void copy_done(gpointer parent, gpointer job, const GError *error) {
    Copying *copying = job;
    if (error == NULL) {
        g_autoptr(GdkContentProvider) content =
            gdk_content_provider_new_for_bytes("image/png", copying->png);
        gdk_clipboard_set_content(gtk_widget_get_clipboard(parent), content);
    }
    if (!gtk_widget_get_mapped(parent)) {
        return;
    }
    if (error != NULL) {
        chf_dialog_show_error(parent, _("Could Not Copy"), error->message);
    } else {
        copying->on_copied(parent);
    }
}

static void copying_clear(gpointer job) {
    Copying *copying = job;
    chf_figure_order_clear(&copying->order);
    g_clear_pointer(&copying->png, g_bytes_unref);
}

void chf_figure_export_to_clipboard(GtkWidget *parent, ChfFigureOrder order,
                                    void (*on_copied)(GtkWidget *parent)) {
    static const ChfJobType type = {copy_work, copy_done, copying_clear, sizeof(Copying)};
    chf_job_start(&type, NULL, parent, NULL, &(Copying){order, on_copied});
}
