/* Save a Copy. */
#include "app/model/chf-job.h"
#include "app/paper/chf-paper-dialogs.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"
#include "store/chf-backup.h"

#include <glib/gi18n.h>

typedef struct {
    GtkWidget *window;
    ChfDocument *document;
} Asking;

static gboolean work(ChfProject *project, gpointer path, GCancellable *cancellable,
                     GError **error) {
    return chf_backup_save(project, *(char **)path, error);
}

static void done(gpointer window, gpointer path, const GError *error) {
    g_autofree char *name = g_filename_display_basename(*(char **)path);
    g_autofree char *news = g_strdup_printf(_("Saved %s"), name);
    if (!gtk_widget_get_realized(window)) {
        return;
    }
    if (error != NULL) {
        chf_dialog_show_error(window, _("Could Not Save a Copy"), error->message);
    } else {
        chf_ui_toast(window, news);
    }
}

static void clear_path(gpointer path) {
    g_free(*(char **)path);
}

static void save_to(const char *path, gpointer data) {
    static const ChfJobType type = {work, done, clear_path, sizeof(char *), .in_order = TRUE};
    const Asking *asking = data;
    chf_document_save_now(asking->document);
    chf_job_start(&type, asking->document->path, asking->window, NULL, &(char *){g_strdup(path)});
}

static void free_asking(gpointer data) {
    g_object_unref(((Asking *)data)->window);
    g_object_unref(((Asking *)data)->document);
    g_free(data);
}

void chf_save_copy(GtkWidget *window, ChfDocument *document) {
    g_autofree char *stem = chf_document_stem(document->path);
    g_autofree char *name = g_strdup_printf(_("%s (copy)"), stem);
    Asking asking = {g_object_ref(window), g_object_ref(document)};
    chf_dialog_choose_file(window, _("Save a Copy"), "chaffer", name,
                           (ChfChosen){save_to, g_memdup2(&asking, sizeof asking), free_asking});
}
