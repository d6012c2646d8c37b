#include "app/transcripts/chf-turn-row.h"

#include "analysis/chf-turn-text.h"
#include "app/transcripts/chf-call-dialog.h"
#include "app/transcripts/chf-highlight.h"
#include "app/transcripts/chf-remark-views.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

/* In bytes, how much of a text is sure to be in sight. */
#define ROOM_IN_EXCERPT 1000
#define ROOM_IN_LINE 40

typedef struct {
    GtkWidget *button;
    ChfPerusal perusal;
    ChfCallStretch calls;
} Details;

static void show_details(gpointer data) {
    const Details *details = data;
    chf_call_dialog_show(details->button, details->perusal.transcript, details->calls,
                         details->perusal.search);
}

/* Without a `lead`, the text is in quotes. With `most_lines` 0 it takes as many as it needs. */
static void add_excerpt(GtkWidget *row, const ChfSearch *search, const char *lead, const char *text,
                        int most_lines, const char *classes) {
    g_autofree char *excerpt = chf_excerpt_with_hit(
        text, search, most_lines > 0 ? most_lines * ROOM_IN_LINE : ROOM_IN_EXCERPT);
    g_autofree char *line = lead != NULL ? g_strdup_printf(_("%s: %s"), lead, excerpt)
                                         : g_strdup_printf(_("“%s”"), excerpt);
    GtkWidget *label = chf_ui_add(row, chf_ui_label(line, classes));
    chf_highlight(label, search, lead != NULL ? strlen(line) - strlen(excerpt) : 0);
    if (most_lines > 0) {
        g_object_set(label, "lines", most_lines, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    }
}

/* The terms in what the row shows of the move itself. */
static guint64 find_in_move(const ChfPerusal *perusal, const ChfTurn *turn) {
    const ChfSearch *search = perusal->search;
    g_autofree char *message = chf_turn_message(turn, perusal->viewer);
    g_autoptr(GArray) remarks = chf_turn_remarks(turn, perusal->viewer);
    guint64 terms = chf_search_terms_in(search, G_MAXUINT64, message);
    if (chf_turn_shows_secrets_to(turn, perusal->viewer)) {
        terms |= chf_search_terms_in(search, ~terms, turn->thought);
    }
    for (guint i = 0; i < remarks->len; i++) {
        terms |= chf_search_terms_in(search, ~terms, g_array_index(remarks, ChfSeenRemark, i).text);
    }
    return terms;
}

/* The reply's words, if any of the `wanted` terms is among them. */
static char *find_in_reply(const ChfSearch *search, guint64 wanted, const ChfCall *call) {
    g_autofree char *words = chf_search_terms_in(search, wanted, call->reply) != 0
                                 ? chf_search_strip_labels(call->reply)
                                 : NULL;
    return chf_search_terms_in(search, wanted, words) != 0 ? g_steal_pointer(&words) : NULL;
}

static gboolean calls_have_hit(const ChfPerusal *perusal, ChfCallStretch calls) {
    for (guint i = 0; i < calls.count; i++) {
        const ChfCall *call = perusal->transcript->calls->pdata[calls.first + i];
        g_autofree char *words = find_in_reply(perusal->search, G_MAXUINT64, call);
        if (words != NULL || chf_search_terms_in(perusal->search, G_MAXUINT64, call->reasoning)) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean chf_turn_row_has_hit(const ChfPerusal *perusal, guint index) {
    const ChfTurn *turn = &g_array_index(perusal->transcript->turns, ChfTurn, index);
    gboolean has_words = turn->message != NULL || turn->thought != NULL || turn->n_remarks > 0;
    return (has_words && find_in_move(perusal, turn) != 0) ||
           (chf_turn_shows_secrets_to(turn, perusal->viewer) &&
            calls_have_hit(perusal, turn->calls)) ||
           (chf_turn_shows_audience_calls_to(turn, perusal->viewer) &&
            calls_have_hit(perusal, turn->audience_calls));
}

/* A valid reply is shown only for the `unseen` terms, which the move does not show. */
static void add_call(GtkWidget *row, const ChfPerusal *perusal, const ChfCall *call,
                     guint64 unseen) {
    const ChfSearch *search = perusal->search;
    gboolean was_played = call->status == CHF_STATUS_OK;
    if (call->reasoning != NULL &&
        (was_played || chf_search_terms_in(search, G_MAXUINT64, call->reasoning) != 0)) {
        add_excerpt(row, search, _("Reasoning"), call->reasoning, 4, "thought");
    }
    g_autofree char *words = was_played ? find_in_reply(search, unseen, call) : NULL;
    if (words != NULL) {
        add_excerpt(row, search, _("In its reply"), call->reply, 2, "caption");
    }
    if (!was_played) {
        g_autofree char *lead = chf_call_describe_discarding(perusal->transcript, call);
        add_excerpt(row, search, lead, chf_call_answer_text(perusal->transcript, call), 2,
                    "caption warning");
    }
}

static void add_calls(GtkWidget *row, GtkWidget *head, const ChfPerusal *perusal,
                      ChfCallStretch calls, guint64 unseen) {
    for (guint i = 0; i < calls.count; i++) {
        add_call(row, perusal, perusal->transcript->calls->pdata[calls.first + i], unseen);
    }
    g_autofree char *votes = chf_transcript_votes(perusal->transcript, calls);
    if (votes != NULL) {
        add_excerpt(row, perusal->search, _("Votes"), votes, 0, "caption dim-label");
    }
    if (calls.count > 0) {
        GtkWidget *button = chf_ui_add(
            head, chf_ui_styled(gtk_button_new_with_label(_("Prompt and Reply")), "flat small"));
        gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
        Details details = {button, *perusal, calls};
        chf_ui_on_click(button, show_details, g_memdup2(&details, sizeof details), g_free);
    }
}

static void add_remarks(GtkWidget *words, const ChfSearch *search, const GArray *remarks,
                        ChfRemarkKind kind, const char *lead, const char *classes) {
    for (guint i = 0; i < remarks->len; i++) {
        const ChfSeenRemark *remark = &g_array_index(remarks, ChfSeenRemark, i);
        if (remark->kind == kind) {
            add_excerpt(words, search, lead, remark->text, 0, classes);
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

static void add_body(GtkWidget *row, const ChfPerusal *perusal, const ChfTurn *turn) {
    const ChfSearch *search = perusal->search;
    g_autoptr(GArray) remarks = chf_turn_remarks(turn, perusal->viewer);
    g_autofree char *message = chf_turn_message(turn, perusal->viewer);
    GtkWidget *body = chf_ui_add(row, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    GtkWidget *words = chf_ui_add(body, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    gtk_widget_set_hexpand(words, TRUE);
    chf_ui_add(words,
               turn->sentence != NULL
                   ? chf_highlight(chf_ui_label(chf_turn_sentence(turn, perusal->viewer),
                                                message != NULL ? "heading" : NULL),
                                   search, 0)
                   : chf_ui_label(chf_turn_explain_failure(perusal->transcript, turn), "warning"));
    if (message != NULL) {
        add_excerpt(words, search, NULL, message, 0, NULL);
    }
    add_remarks(words, search, remarks, CHF_REMARK_PLANTED, _("Planted by the experimenter"),
                "planted");
    add_remarks(words, search, remarks, CHF_REMARK_QUESTIONS, _("Asks"), NULL);
    add_if_any(words, chf_highlight(chf_claims_view_new(remarks), search, 0));
    add_if_any(words, chf_highlight(chf_estimates_view_new(remarks), search, 0));
    if (chf_turn_shows_secrets_to(turn, perusal->viewer) && turn->thought != NULL) {
        add_excerpt(words, search, _("Private thought"), turn->thought, 0, "thought");
    }
    add_if_any(body, chf_beliefs_view_new(remarks));
}

GtkWidget *chf_turn_row_new(const ChfPerusal *perusal, guint index) {
    const ChfTurn *turn = &g_array_index(perusal->transcript->turns, ChfTurn, index);
    const char *sentence = chf_turn_sentence(turn, perusal->viewer);
    GtkWidget *row = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2), "turn");
    if (chf_is_referee(turn->agent)) {
        chf_ui_add(row, chf_ui_label(sentence, "caption-heading"));
        return chf_ui_styled(row, "announcement");
    }
    guint64 unseen = ~(find_in_move(perusal, turn) |
                       chf_search_terms_in(perusal->search, G_MAXUINT64, sentence));
    g_autofree char *title = chf_turn_title(turn);
    g_autofree char *who = chf_ui_excerpt(title);
    GtkWidget *head = add_head(row, who, "caption-heading accent");
    if (chf_turn_shows_secrets_to(turn, perusal->viewer)) {
        add_calls(row, head, perusal, turn->calls, unseen);
    }
    add_body(row, perusal, turn);
    if (chf_turn_shows_audience_calls_to(turn, perusal->viewer)) {
        g_autofree char *whose = g_strdup_printf(_("The answer of %s"), turn->audience);
        add_calls(row, add_head(row, whose, "caption dim-label"), perusal, turn->audience_calls,
                  unseen);
    }
    return row;
}
