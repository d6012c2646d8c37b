#include "app/transcripts/chf-export-menu.h"

#include "analysis/chf-transcript-export.h"
#include "analysis/chf-transcript.h"
#include "app/model/chf-job.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

#define CHF_TYPE_EXPORT_MENU (chf_export_menu_get_type())
G_DECLARE_FINAL_TYPE(ChfExportMenu, chf_export_menu, CHF, EXPORT_MENU, GtkBox)

struct _ChfExportMenu {
    GtkBox parent_instance;
    ChfPage *page;
    ChfRunListPanel *panel;
    ChfRunReader *reader;
    GtkWidget *button, *stop;
    GCancellable *exporting;
};

G_DEFINE_FINAL_TYPE(ChfExportMenu, chf_export_menu, GTK_TYPE_BOX)

typedef struct {
    ChfExportMenu *menu;
    ChfTranscriptExport what;
    char *viewer, *project, *path;
} Export;

static void export_clear(gpointer job) {
    Export *export = job;
    g_clear_object(&export->menu);
    g_clear_pointer(&export->what.list, chf_run_list_unref);
    g_free(export->viewer);
    g_free(export->project);
    g_free(export->path);
}

static void export_free(gpointer job) {
    export_clear(job);
    g_free(job);
}

static void show_activity(ChfExportMenu *self) {
    gtk_widget_set_visible(self->button, self->exporting == NULL);
    gtk_widget_set_visible(self->stop, self->exporting != NULL);
}

static void stop(gpointer data) {
    ChfExportMenu *self = data;
    chf_cancellable_drop(&self->exporting);
    show_activity(self);
}

static gboolean export_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                            GError **error) {
    Export *export = job;
    return chf_project_hold_still(project, error) &&
           chf_transcript_export_save(&export->what, project, export->path, cancellable, error);
}

static void export_done(gpointer menu, gpointer job, const GError *error) {
    g_autofree char *name = g_filename_display_basename(((Export *)job)->path);
    g_autofree char *news = g_strdup_printf(_("Exported %s"), name);
    stop(menu);
    if (error != NULL) {
        chf_dialog_show_error(menu, _("Could Not Export"), error->message);
    } else {
        chf_ui_toast(menu, news);
    }
}

static void on_path_chosen(const char *path, gpointer data) {
    static const ChfJobType type = {export_work, export_done, export_clear, sizeof(Export)};
    Export *export = data;
    ChfExportMenu *self = export->menu;
    export->path = g_strdup(path);
    chf_job_start(&type, export->project, self, chf_cancellable_renew(&self->exporting), export);
    *export = (Export){0};
    show_activity(self);
}

static void ask_for_path(GtkWidget *widget, const char *action, GVariant *none) {
    ChfExportMenu *self = CHF_EXPORT_MENU(widget);
    ChfRunList *list = chf_run_list_panel_get_list(self->panel);
    const ChfFoundRun *run = chf_run_list_panel_get_selected(self->panel);
    if (run == NULL) {
        chf_ui_toast(self, _("There is no run to export"));
        return;
    }
    gboolean of_one = g_str_equal(action, "export.run");
    gboolean is_markdown = !g_str_equal(action, "export.json-lines");
    char *viewer = is_markdown ? g_strdup(chf_run_reader_get_viewer(self->reader)) : NULL;
    Export export = {
        g_object_ref(self),
        {of_one ? chf_run_list_new_single(list, run) : chf_run_list_ref(list),
         is_markdown ? CHF_TRANSCRIPTS_MARKDOWN : CHF_TRANSCRIPTS_JSON_LINES, viewer,
         of_one ? CHF_TRANSCRIPT_MAX_STEPS : CHF_DEFAULT_SCRIPTED_STEPS},
        viewer,
        g_strdup(chf_page_get_study(self->page)->path),
    };
    g_autoptr(GError) error = NULL;
    if (!chf_transcript_export_check(&export.what, &error)) {
        chf_dialog_show_error(self, _("Could Not Export"), error->message);
        export_clear(&export);
        return;
    }
    g_autofree char *which =
        of_one ? g_strdup_printf("run-%u", run->replication) : g_strdup("transcripts");
    g_autofree char *name =
        g_strjoin("-", chf_page_get_study(self->page)->name, which, viewer, NULL);
    g_autofree char *title =
        g_strdup_printf(_("Export as Seen by %s"), viewer != NULL ? viewer : _("the Referee"));
    chf_dialog_choose_file(
        self, title, chf_transcript_formats[export.what.format].key, name,
        (ChfChosen){on_path_chosen, g_memdup2(&export, sizeof export), export_free});
}

static const char *const items[][2] = {
    {"export.run", N_("This Run as Markdown…")},
    {"export.markdown", N_("Listed Runs as Markdown…")},
    {"export.json-lines", N_("Listed Runs as JSON Lines…")},
};

GtkWidget *chf_export_menu_new(ChfPage *page, ChfRunListPanel *panel, ChfRunReader *reader) {
    ChfExportMenu *self = g_object_new(CHF_TYPE_EXPORT_MENU, NULL);
    self->page = page;
    self->panel = panel;
    self->reader = reader;
    return GTK_WIDGET(self);
}

/* Closing the window stops the export. */
static void chf_export_menu_unroot(GtkWidget *widget) {
    chf_cancellable_drop(&CHF_EXPORT_MENU(widget)->exporting);
    GTK_WIDGET_CLASS(chf_export_menu_parent_class)->unroot(widget);
}

static void chf_export_menu_class_init(ChfExportMenuClass *klass) {
    GTK_WIDGET_CLASS(klass)->unroot = chf_export_menu_unroot;
    for (gsize i = 0; i < G_N_ELEMENTS(items); i++) {
        gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), items[i][0], NULL, ask_for_path);
    }
}

static void chf_export_menu_init(ChfExportMenu *self) {
    g_autoptr(GMenu) menu = g_menu_new();
    for (gsize i = 0; i < G_N_ELEMENTS(items); i++) {
        g_menu_append(menu, _(items[i][1]), items[i][0]);
    }
    self->button = g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Export"), "menu-model", menu,
                                "has-frame", FALSE, "direction", GTK_ARROW_UP, NULL);
    chf_ui_add(self, chf_ui_named(self->button, _("Export Transcripts")));
    self->stop = chf_ui_add(self, gtk_button_new_with_label(_("Stop Export")));
    chf_ui_on_click(self->stop, stop, self, NULL);
    show_activity(self);
}
