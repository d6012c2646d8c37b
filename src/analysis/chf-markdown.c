#include "analysis/chf-markdown.h"

#include "analysis/chf-turn-text.h"

#include <glib/gi18n.h>

/* Besides CommonMark, this heeds GitHub's and Pandoc's tables, formulas, citations and links. */
static gboolean needs_escape(const char *line, const char *p) {
    if (strchr("\\`*_[]{}<>&~|$^@", *p) != NULL) {
        return TRUE;
    }
    if (p == line) {
        return g_ascii_ispunct(*p);
    }
    gboolean ends_first_word =
        (gsize)(p - line) == strspn(line, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
    gboolean could_number_a_list = ends_first_word && (g_ascii_isdigit(*line) || p - line == 1);
    return (*p == '#' && g_ascii_isspace(p[-1])) || g_str_has_prefix(p, "://") ||
           (*p == '.' && p - line >= 3 && g_ascii_strncasecmp(p - 3, "www", 3) == 0) ||
           ((*p == '.' || *p == ')') && could_number_a_list && !g_ascii_isalnum(p[1]));
}

void chf_markdown_append_text(GString *out, const char *text) {
    g_autofree char *line = g_strstrip(g_utf8_make_valid(text, -1));
    for (const char *p = line; *p != '\0'; p++) {
        if (needs_escape(line, p)) {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, g_ascii_iscntrl(*p) ? ' ' : *p);
    }
}

static void append_paragraph(GString *out, const char *before, const char *text,
                             const char *after) {
    chf_markdown_append_text(g_string_append(out, before), text);
    g_string_append(g_string_append(out, after), "\n\n");
}

/* `lead` may be NULL. */
static void append_quotation(GString *out, const char *lead, const char *text) {
    if (text == NULL || *text == '\0') {
        return;
    }
    if (lead != NULL) {
        append_paragraph(out, "*", lead, ":*");
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        chf_markdown_append_text(g_string_append(out, "> "), *line);
        g_string_append(out, line[1] != NULL ? "  \n" : "\n\n");
    }
}

static void append_item(GString *out, const char *lead, const char *text) {
    chf_markdown_append_text(g_string_append(out, "- *"), lead);
    chf_markdown_append_text(g_string_append(out, ":* "), text);
    g_string_append_c(out, '\n');
}

static void end_list(GString *out) {
    g_string_append(out, out->len > 1 && out->str[out->len - 2] != '\n' ? "\n" : "");
}

static void append_remark(GString *out, const ChfSeenRemark *remark) {
    static const char *const leads[] = {
        [CHF_REMARK_CLAIM] = N_("Claims"),
        [CHF_REMARK_QUESTIONS] = N_("Asks"),
        [CHF_REMARK_PLANTED] = N_("Planted by the experimenter"),
        [CHF_REMARK_BELIEF] = N_("Private belief"),
        [CHF_REMARK_REFEREE_BELIEF] = N_("Referee’s belief"),
    };
    g_autofree char *text = remark->kind == CHF_REMARK_CLAIM ? chf_claim_describe(remark)
                            : chf_remark_is_estimate(remark) ? chf_guess_describe(remark)
                            : remark->text != NULL           ? g_strdup(remark->text)
                                                             : chf_belief_describe(remark);
    append_item(out, _(leads[remark->kind]), text);
}

static void append_calls(GString *out, const ChfTranscript *transcript, ChfCallStretch calls) {
    for (guint i = 0; i < calls.count; i++) {
        const ChfCall *call = transcript->calls->pdata[calls.first + i];
        if (call->status == CHF_STATUS_OK) {
            append_quotation(out, _("Reasoning"), call->reasoning);
        } else if (call->status != CHF_STATUS_TRANSPORT_ERROR) {
            g_autofree char *lead = chf_call_describe_discarding(transcript, call);
            append_quotation(out, lead, chf_call_answer_text(transcript, call));
        }
    }
    g_autofree char *votes = chf_transcript_votes(transcript, calls);
    append_quotation(out, _("Votes"), votes);
}

static void append_turn(GString *out, const ChfTranscript *transcript, const ChfTurn *turn,
                        const char *viewer) {
    const char *sentence = turn->sentence != NULL ? chf_turn_sentence(turn, viewer)
                                                  : chf_turn_explain_failure(transcript, turn);
    g_autofree char *title =
        chf_is_referee(turn->agent) ? g_strdup(_("The referee")) : chf_turn_title(turn);
    chf_markdown_append_text(g_string_append(out, "**"), title);
    append_paragraph(out, "** — ", sentence, "");
    g_autofree char *message = chf_turn_message(turn, viewer);
    append_quotation(out, NULL, message);
    g_autoptr(GArray) remarks = chf_turn_remarks(turn, viewer);
    for (guint i = 0; i < remarks->len; i++) {
        append_remark(out, &g_array_index(remarks, ChfSeenRemark, i));
    }
    end_list(out);
    if (chf_turn_shows_secrets_to(turn, viewer)) {
        append_quotation(out, _("Private thought"), turn->thought);
        append_calls(out, transcript, turn->calls);
    }
    g_autoptr(GString) answer = g_string_new(NULL);
    if (chf_turn_shows_audience_calls_to(turn, viewer)) {
        append_calls(answer, transcript, turn->audience_calls);
    }
    if (answer->len > 0) {
        g_autofree char *whose = g_strdup_printf(_("The answer of %s"), turn->audience);
        append_paragraph(out, "*", whose, "*");
        g_string_append(out, answer->str);
    }
}

static void append_facts(GString *out, const ChfTranscript *transcript, const char *viewer) {
    g_autofree char *joined = chf_transcript_facts(transcript, viewer);
    g_autoptr(GString) facts = g_string_new(joined);
    g_string_replace(facts, "\u00a0", " ", 0);
    if (facts->len > 0) {
        append_paragraph(out, "", facts->str, "");
    }
    g_autoptr(GPtrArray) sheets = chf_transcript_sheets(transcript, viewer);
    for (guint i = 0; i < sheets->len; i++) {
        const ChfFactSheet *sheet = sheets->pdata[i];
        g_autofree char *entries = g_strjoinv(" · ", sheet->entries);
        append_item(out, sheet->title, entries);
    }
    end_list(out);
}

void chf_markdown_append_run(GString *out, const ChfTranscript *transcript, const char *viewer) {
    if (viewer != NULL &&
        !g_ptr_array_find_with_equal_func(transcript->agents, viewer, g_str_equal, NULL)) {
        g_autofree char *absence =
            g_strdup_printf(_("No move here was made or seen by %s."), viewer);
        append_paragraph(out, "*", absence, "*");
    } else {
        append_facts(out, transcript, viewer);
        for (guint i = 0; i < transcript->turns->len; i++) {
            const ChfTurn *turn = &g_array_index(transcript->turns, ChfTurn, i);
            if (chf_turn_is_seen_by(turn, viewer)) {
                append_turn(out, transcript, turn, viewer);
            }
        }
    }
    g_autofree char *lack = chf_transcript_describe_lack(transcript);
    if (lack != NULL) {
        append_paragraph(out, "*", lack, "*");
    }
}
