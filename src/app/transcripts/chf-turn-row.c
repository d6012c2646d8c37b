#include "app/transcripts/chf-turn-row.h"

#include "app/transcripts/chf-remark-views.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-number.h"
#include "llm/chf-chat.h"

#include <glib/gi18n.h>

#define LONGEST_SHOWN_BYTES 20000

typedef struct {
    GtkWidget *button;
    ChfTranscript *transcript;
    ChfCallStretch calls;
} Details;

static void add_passage(GtkWidget *box, const char *title, const char *text) {
    gboolean is_long = strlen(text) > LONGEST_SHOWN_BYTES;
    g_autofree char *start = g_utf8_make_valid(text, is_long ? LONGEST_SHOWN_BYTES : -1);
    g_autofree char *shown = g_strconcat(start, is_long ? "…" : "", NULL);
    chf_ui_add(box, chf_ui_label(title, "heading"));
    gtk_label_set_selectable(GTK_LABEL(chf_ui_add(box, chf_ui_label(shown, "card setting"))), TRUE);
}

static const char *answer_text(const ChfTranscript *transcript, const ChfCall *call) {
    const char *text = call->reply != NULL ? call->reply : chf_transcript_reason(transcript, call);
    return text != NULL ? text : "";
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

static void show_details(gpointer data) {
    const Details *details = data;
    ChfCall **calls = (ChfCall **)details->transcript->calls->pdata + details->calls.first;
    g_autofree char *title =
        g_strdup_printf(_("Step %ld: %s"), (long)calls[0]->step, calls[0]->agent);
    GtkWidget *content = NULL;
    GtkWindow *dialog = chf_dialog_new(details->button, title, NULL, 720, 560, &content);
    for (guint i = 0; i < details->calls.count; i++) {
        const ChfCall *call = calls[i];
        g_autofree char *prompt = chf_chat_show_request(call->request);
        g_autofree char *asked = describe_sending(call);
        g_autofree char *answered =
            g_strdup_printf(_("Reply (%s)"), _(chf_statuses[call->status].label));
        add_passage(content, asked, prompt);
        if (call->reasoning != NULL) {
            add_passage(content, _("Reasoning"), call->reasoning);
        }
        add_passage(content, answered, answer_text(details->transcript, call));
    }
    gtk_window_present(dialog);
}

static void free_details(gpointer data) {
    chf_transcript_unref(((Details *)data)->transcript);
    g_free(data);
}

/* Without a `lead`, the text is in quotes. */
static void add_excerpt(GtkWidget *row, const char *lead, const char *text, const char *classes) {
    g_autofree char *excerpt = chf_ui_excerpt(text);
    g_autofree char *line = lead != NULL ? g_strdup_printf(_("%s: %s"), lead, excerpt)
                                         : g_strdup_printf(_("“%s”"), excerpt);
    chf_ui_add(row, chf_ui_label(line, classes));
}

static void add_calls(GtkWidget *row, GtkWidget *head, ChfTranscript *transcript,
                      ChfCallStretch calls) {
    for (guint i = 0; i < calls.count; i++) {
        const ChfCall *call = transcript->calls->pdata[calls.first + i];
        if (call->status != CHF_STATUS_OK) {
            g_autofree char *lead =
                call->reply != NULL && call->status >= CHF_STATUS_UNREADABLE && call->reason != NULL
                    ? g_strdup_printf(_("Discarded reply (%s: %s)"),
                                      _(chf_statuses[call->status].label),
                                      chf_transcript_reason(transcript, call))
                    : g_strdup_printf(_("Discarded reply (%s)"),
                                      _(chf_statuses[call->status].label));
            add_excerpt(row, lead, answer_text(transcript, call), "caption warning");
            g_object_set(gtk_widget_get_last_child(row), "lines", 2, "ellipsize",
                         PANGO_ELLIPSIZE_END, NULL);
        } else if (call->reasoning != NULL) {
            add_excerpt(row, _("Reasoning"), call->reasoning, "dim-label thought");
            g_object_set(gtk_widget_get_last_child(row), "lines", 4, "ellipsize",
                         PANGO_ELLIPSIZE_END, NULL);
        }
    }
    g_autofree char *votes = chf_transcript_votes(transcript, calls);
    if (votes != NULL) {
        add_excerpt(row, _("Votes"), votes, "caption dim-label");
    }
    if (calls.count > 0) {
        GtkWidget *button = chf_ui_add(
            head, chf_ui_styled(gtk_button_new_with_label(_("Prompt and Reply")), "flat small"));
        gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
        Details details = {button, chf_transcript_ref(transcript), calls};
        chf_ui_on_click(button, show_details, g_memdup2(&details, sizeof details), free_details);
    }
}

static void add_remarks(GtkWidget *words, const GArray *remarks, ChfRemarkKind kind,
                        const char *lead, const char *classes) {
    for (guint i = 0; i < remarks->len; i++) {
        const ChfSeenRemark *remark = &g_array_index(remarks, ChfSeenRemark, i);
        if (remark->kind == kind) {
            add_excerpt(words, lead, remark->text, classes);
        }
    }
}

static void add_if_any(GtkWidget *box, GtkWidget *child) {
    if (child != NULL) {
        chf_ui_add(box, child);
    }
}

static GtkWidget *add_head(GtkWidget *row, const char *text, const char *classes) {
    GtkWidget *head = chf_ui_add(row, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_widget_set_hexpand(chf_ui_add(head, chf_ui_line(text, classes)), TRUE);
    return head;
}

static void add_audience_calls(GtkWidget *row, ChfTranscript *transcript, const ChfTurn *turn,
                               const char *viewer) {
    if (turn->audience_calls.count > 0 && (viewer == NULL || g_str_equal(viewer, turn->audience))) {
        g_autofree char *who = g_strdup_printf(_("The answer of %s"), turn->audience);
        add_calls(row, add_head(row, who, "caption dim-label"), transcript, turn->audience_calls);
    }
}

/* An agent's valid reply is lost with the step, if the other agent gives none. */
static const char *explain_failure(const ChfTranscript *transcript, const ChfTurn *turn) {
    for (guint i = 0; i < turn->calls.count; i++) {
        const ChfCall *call = transcript->calls->pdata[turn->calls.first + i];
        if (call->status == CHF_STATUS_OK) {
            return _("Its reply was valid, but the step could not be played");
        }
    }
    return _("No reply could be played");
}

static char *name_turn(const ChfTurn *turn) {
    g_autofree char *topic = chf_ui_excerpt(turn->topic);
    g_autofree char *name =
        turn->topic != NULL
            ? g_strdup_printf(_("Step %ld: %s, of “%s”"), (long)turn->step, turn->agent, topic)
            : g_strdup_printf(_("Step %ld: %s"), (long)turn->step, turn->agent);
    return chf_turn_is_private(turn) ? g_strdup_printf(_("%s, in private"), name)
                                     : g_steal_pointer(&name);
}

GtkWidget *chf_turn_row_new(ChfTranscript *transcript, guint index, const char *viewer) {
    const ChfTurn *turn = &g_array_index(transcript->turns, ChfTurn, index);
    GtkWidget *row = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2), "turn");
    if (chf_is_referee(turn->agent)) {
        chf_ui_add(row, chf_ui_label(chf_turn_sentence(turn, viewer), "caption-heading"));
        return chf_ui_styled(row, "announcement");
    }
    g_autofree char *who = name_turn(turn);
    GtkWidget *head = add_head(row, who, "caption-heading accent");
    gboolean shows_secrets = chf_turn_shows_secrets_to(turn, viewer);
    if (shows_secrets) {
        add_calls(row, head, transcript, turn->calls);
    }

    g_autoptr(GArray) remarks = chf_turn_remarks(turn, viewer);
    g_autofree char *message = chf_turn_message(turn, viewer);
    GtkWidget *body = chf_ui_add(row, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    GtkWidget *words = chf_ui_add(body, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    gtk_widget_set_hexpand(words, TRUE);
    chf_ui_add(words, turn->sentence != NULL
                          ? chf_ui_label(chf_turn_sentence(turn, viewer),
                                         message != NULL ? "heading" : NULL)
                          : chf_ui_label(explain_failure(transcript, turn), "warning"));
    if (message != NULL) {
        add_excerpt(words, NULL, message, NULL);
    }
    add_remarks(words, remarks, CHF_REMARK_PLANTED, _("Planted by the experimenter"), "planted");
    add_remarks(words, remarks, CHF_REMARK_QUESTIONS, _("Asks"), NULL);
    add_if_any(words, chf_claims_view_new(remarks));
    add_if_any(words, chf_estimates_view_new(remarks));
    if (shows_secrets && turn->thought != NULL) {
        add_excerpt(words, _("Private thought"), turn->thought, "dim-label thought");
    }
    add_if_any(body, chf_beliefs_view_new(remarks));
    add_audience_calls(row, transcript, turn, viewer);
    return row;
}
