#include "app/transcripts/chf-call-dialog.h"

#include "analysis/chf-turn-text.h"
#include "app/transcripts/chf-highlight.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-number.h"
#include "llm/chf-chat.h"

#include <glib/gi18n.h>

#define LONGEST_SHOWN_BYTES 20000

static void copy_passage(gpointer button) {
    gdk_clipboard_set_text(gtk_widget_get_clipboard(button), g_object_get_data(button, "chf-text"));
    gtk_button_set_icon_name(button, "object-select-symbolic");
}

/* Returns the label of the text. */
static GtkWidget *add_passage(GtkWidget *page, const char *title, const char *detail,
                              const char *copy_name, const char *text) {
    gboolean is_long = strlen(text) > LONGEST_SHOWN_BYTES;
    g_autofree char *start = g_utf8_make_valid(text, is_long ? LONGEST_SHOWN_BYTES : -1);
    g_autofree char *shown =
        g_strconcat(start, is_long ? _("… (copy it to get the rest)") : "", NULL);
    GtkWidget *head = chf_ui_add(page, chf_ui_heading(title, detail));
    GtkWidget *copy = chf_ui_add(head, chf_ui_icon_button("edit-copy-symbolic", copy_name));
    g_object_set_data_full(G_OBJECT(copy), "chf-text", g_strdup(text), g_free);
    chf_ui_on_click(copy, copy_passage, copy, NULL);
    GtkWidget *label = chf_ui_add(page, chf_ui_label(shown, "card setting"));
    gtk_label_set_selectable(GTK_LABEL(label), TRUE);
    return label;
}

static char *describe_sending(const ChfCall *call) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, call->attempt == 0 ? _("Sent to %s") : _("Asked of %s again"),
                    call->requested_model);
    if (!isnan(call->temperature)) {
        g_autofree char *temperature = chf_number_brief(call->temperature);
        g_string_append_printf(text, _(", at temperature %s"), temperature);
    }
    if (call->sample > 0) {
        g_string_append_printf(text, _(" (sample %ld)"), (long)call->sample + 1);
    }
    return g_string_free(text, FALSE);
}

static char *describe_answer(const ChfTranscript *transcript, const ChfCall *call) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    if (call->reply != NULL && call->reason != NULL) {
        g_ptr_array_add(parts, g_strdup(chf_transcript_reason(transcript, call)));
    }
    if (call->returned_model != NULL) {
        g_ptr_array_add(parts, g_strdup(call->returned_model));
    }
    if (!isnan(call->input_tokens + call->output_tokens)) {
        g_ptr_array_add(parts, g_strdup_printf(_("%'.0f tokens in, %'.0f out"), call->input_tokens,
                                               call->output_tokens));
    }
    if (!isnan(call->latency_ms)) {
        g_ptr_array_add(parts, g_strdup_printf(_("%'.0f ms"), call->latency_ms));
    }
    return g_strjoinv(" · ", (char **)parts->pdata);
}

static void add_call(GtkWidget *text_page, GtkWidget *raw_page, const ChfTranscript *transcript,
                     const ChfCall *call, const ChfSearch *search) {
    g_autofree char *prompt = chf_chat_show_request(call->request);
    g_autofree char *asked = describe_sending(call);
    g_autofree char *answered =
        g_strdup_printf(_("Reply (%s)"), _(chf_statuses[call->status].label));
    g_autofree char *detail = describe_answer(transcript, call);
    const char *answer = chf_call_answer_text(transcript, call);
    add_passage(text_page, asked, NULL, _("Copy the Prompt"), prompt);
    if (call->reasoning != NULL) {
        chf_highlight(
            add_passage(text_page, _("Reasoning"), NULL, _("Copy the Reasoning"), call->reasoning),
            search, 0);
    }
    chf_highlight(add_passage(text_page, answered, detail, _("Copy the Reply"), answer), search, 0);
    GtkWidget *bodies[] = {
        add_passage(raw_page, asked, NULL, _("Copy the Request"), call->request),
        add_passage(raw_page, answered, detail, _("Copy the Response"),
                    call->response != NULL ? call->response : answer),
    };
    /* A hyphen at a line's end would pass for part of the text. */
    g_autoptr(PangoAttrList) plain = pango_attr_list_new();
    pango_attr_list_insert(plain, pango_attr_insert_hyphens_new(FALSE));
    for (gsize i = 0; i < G_N_ELEMENTS(bodies); i++) {
        gtk_label_set_attributes(GTK_LABEL(chf_ui_styled(bodies[i], "monospace")), plain);
    }
}

/* A page that shows while its button in `switcher` is down. */
static GtkWidget *add_page(GtkWidget *content, GtkWidget *switcher, const char *title) {
    GtkWidget *first = gtk_widget_get_first_child(switcher);
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", title, "group", first,
                                     "active", first == NULL, NULL);
    GtkWidget *page = chf_ui_add(content, gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
    g_object_bind_property(chf_ui_add(switcher, button), "active", page, "visible",
                           G_BINDING_SYNC_CREATE);
    return page;
}

void chf_call_dialog_show(GtkWidget *parent, const ChfTranscript *transcript, ChfCallStretch calls,
                          const ChfSearch *search) {
    ChfCall **first = (ChfCall **)transcript->calls->pdata + calls.first;
    g_autofree char *title =
        g_strdup_printf(_("Step %ld: %s"), (long)first[0]->step, first[0]->agent);
    GtkWidget *content = NULL;
    GtkWindow *dialog = chf_dialog_new(parent, title, NULL, 720, 560, &content);
    GtkWidget *switcher =
        chf_ui_add(content, chf_ui_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), "linked"));
    gtk_widget_set_halign(switcher, GTK_ALIGN_CENTER);
    GtkWidget *text_page = add_page(content, switcher, _("Text"));
    GtkWidget *raw_page = add_page(content, switcher, _("Raw"));
    for (guint i = 0; i < calls.count; i++) {
        add_call(text_page, raw_page, transcript, first[i], search);
    }
    gtk_window_present(dialog);
}
