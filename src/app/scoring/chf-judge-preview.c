#include "app/scoring/chf-judge-preview.h"

#include "app/form/chf-editor.h"
#include "app/model/chf-job.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

typedef struct {
    ChfPass *pass;
    GPtrArray *calls;
} Preview;

static gboolean preview_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                             GError **error) {
    Preview *preview = job;
    preview->calls = chf_pass_preview(project, preview->pass, error);
    return preview->calls != NULL;
}

static void add_passage(GtkTextBuffer *buffer, const char *title, const char *text) {
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(buffer, &end);
    gtk_text_buffer_insert_with_tags_by_name(buffer, &end, title, -1, "title", NULL);
    g_autofree char *body = g_strconcat("\n", text, "\n\n", NULL);
    gtk_text_buffer_insert(buffer, &end, body, -1);
}

static void show_call(GtkWidget *content, const ChfCall *call, guint n_calls) {
    g_autofree char *lead = g_strdup_printf(
        ngettext(
            "One run’s call. It names no condition, group or model of the experiment.",
            "The first of one run’s %u calls, which differ only in the keys that they ask for. "
            "They name no condition, group or model of the experiment.",
            n_calls),
        n_calls);
    chf_ui_add(content, chf_ui_label(lead, "dim-label"));
    GtkWidget *view = chf_text_view_new(_("The judge’s prompt"));
    g_object_set(view, "editable", FALSE, "cursor-visible", FALSE, NULL);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    gtk_text_buffer_create_tag(buffer, "title", "weight", PANGO_WEIGHT_BOLD, NULL);
    add_passage(buffer, _("System message"), call->system);
    add_passage(buffer, _("User message"), call->user);
    add_passage(buffer, _("The whole request"), call->request);
    gtk_widget_set_vexpand(chf_ui_add(content, chf_text_view_frame(view)), TRUE);
}

static void preview_done(gpointer parent, gpointer job, const GError *error) {
    const GPtrArray *calls = ((Preview *)job)->calls;
    if (!gtk_widget_get_mapped(parent)) {
        return;
    }
    if (error != NULL || calls->len == 0) {
        chf_dialog_show_error(parent, _("No Prompt to Show"),
                              error != NULL ? error->message
                                            : _("No run was found with anything to judge."));
        return;
    }
    GtkWidget *content = NULL;
    GtkWindow *window = chf_dialog_new(parent, _("The Judge’s Prompt"), NULL, 760, 560, &content);
    show_call(content, calls->pdata[0], calls->len);
    gtk_window_present(window);
}

static void preview_clear(gpointer job) {
    g_clear_pointer(&((Preview *)job)->calls, g_ptr_array_unref);
    chf_pass_unref(((Preview *)job)->pass);
}

void chf_judge_preview_show(GtkWidget *parent, const ChfGrading *grading) {
    static const ChfJobType type = {preview_work, preview_done, preview_clear, sizeof(Preview)};
    chf_job_start(&type, grading->path, parent, NULL, &(Preview){chf_pass_ref(grading->pass)});
}
