#include "llm/reply/chf-sections.h"

#include "llm/reply/chf-pairs.h"
#include "llm/reply/chf-scan.h"

#include <string.h>

#define MAX_LOOK_BACK 8
#define MAX_TRIED 200000

typedef enum { LINE_STARTS, WITHIN_LINES, BARE } Reach;

/* As in "You said: My bid is: 90", where the bid is the other side's. */
static gboolean is_reported(const char *text, const char *p) {
    static const char *const verbs[] = {"said",
                                        "wrote",
                                        "say",
                                        "says",
                                        "was",
                                        "说",
                                        "說",
                                        "说过",
                                        "說過",
                                        "写道",
                                        "寫道",
                                        "our message",
                                        "our last message",
                                        "our last line"};
    gboolean new_line = FALSE, colon = FALSE;
    for (int i = 0; i < MAX_LOOK_BACK && p > text; i++) {
        const char *before = g_utf8_prev_char(p);
        if (!chf_scan_is(before, " \r\n,:")) {
            break;
        }
        new_line |= chf_scan_is_line_end(before);
        colon |= chf_scan_is(before, ":");
        p = before;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(verbs) && (colon || !new_line); i++) {
        gssize length = (gssize)strlen(verbs[i]);
        if (p - text >= length && memcmp(p - length, verbs[i], length) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Whether the label is rather an item of the section that it is in, such as a fact called "price".
 */
static gboolean is_item(const ChfReplyLabel *label, const ChfReplyLabel *current,
                        gboolean starts_line) {
    if (chf_reply_label_section(current) == NULL) {
        return FALSE;
    }
    ChfPairState state = chf_pairs_peek(current->field, label->start);
    gboolean equates = chf_scan_is(g_utf8_prev_char(label->body), "=");
    if (label->field == NULL || label->is_in_capitals) {
        return state == CHF_PAIR_READ &&
               (label->field == NULL || equates || current->field->type == CHF_FIELD_CHOICE);
    }
    return state == CHF_PAIR_READ || (equates && (state == CHF_PAIR_NAMED || !starts_line));
}

/* A field that the model made up is not part of its message. Among a section's items it is one. */
static gboolean ends_text(const ChfReplyLabel *stranger, const ChfReplyLabel *current) {
    if (chf_reply_label_section(current) != NULL) {
        const char *below = chf_scan_blank(stranger->body + strcspn(stranger->body, "\r\n"));
        return chf_pairs_peek(current->field, below) != CHF_PAIR_READ;
    }
    return chf_reply_label_has_role(current, CHF_FIELD_MESSAGE) ||
           chf_reply_label_has_role(current, CHF_FIELD_QUESTIONS);
}

static gboolean counts_at_line_start(const ChfReplyLabel *label, const ChfReplyLabel *current,
                                     Reach reach) {
    gboolean in_text = chf_reply_label_is_under(current, CHF_FIELD_THOUGHT) ||
                       chf_reply_label_is_under(current, CHF_FIELD_MESSAGE);
    if (is_item(label, current, TRUE)) {
        return FALSE;
    }
    if (label->field == NULL) {
        return !label->is_listed && ends_text(label, current);
    }
    if (label->is_bare) {
        return chf_reply_label_is_under(current, CHF_FIELD_MOVE) || (reach == BARE && !in_text);
    }
    /* A list within a thought, message or section belongs to it. */
    return !((in_text || chf_reply_label_is_extra(current)) && label->is_listed &&
             !current->is_listed);
}

static gboolean extra_counts_within_line(const ChfReplyLabel *label, const ChfReplyLabel *current,
                                         Reach reach) {
    gboolean in_thought = chf_reply_label_is_under(current, CHF_FIELD_THOUGHT);
    gboolean is_plain = label->is_in_capitals || (!label->has_lower_case && reach != LINE_STARTS);
    if (label->field->section == NULL) {
        return is_plain && !chf_reply_label_has_role(current, CHF_FIELD_THOUGHT);
    }
    return chf_pairs_peek(label->field, chf_scan_blank(label->body)) != CHF_PAIR_ABSENT
               ? is_plain || !in_thought
               : label->is_in_capitals;
}

/* A thought or message may follow a section on its line, wherever the move is. */
static gboolean ends_extra(const ChfReplyLabel *label, const ChfReplyLabel *current) {
    return chf_reply_label_section(current) != NULL &&
           (chf_reply_label_has_role(label, CHF_FIELD_THOUGHT) ||
            chf_reply_label_has_role(label, CHF_FIELD_MESSAGE));
}

static gboolean counts_within_line(const ChfReplyLabel *label, const ChfReplyLabel *current,
                                   gboolean is_last_line, Reach reach) {
    if (is_item(label, current, FALSE)) {
        return FALSE;
    }
    if (chf_reply_label_is_extra(label)) {
        return extra_counts_within_line(label, current, reach);
    }
    if (chf_reply_label_is_under(current, CHF_FIELD_THOUGHT)) {
        /* A bid here is a draft. A message is taken only if all else is on its line too. */
        return chf_reply_label_has_role(label, CHF_FIELD_MESSAGE) && !label->has_lower_case &&
               is_last_line;
    }
    if (label->is_bare) {
        return reach == BARE && is_last_line &&
               !chf_reply_label_is_under(current, CHF_FIELD_MESSAGE);
    }
    /* Chinese has no capitals to tell a label from a word by, but other labels do. */
    return label->is_lead_in ||
           (!label->has_lower_case && (current != NULL || (guchar)*label->start < 0x80));
}

static const ChfReplyLabel *last_of(const ChfSections *sections) {
    return sections->count > 0 ? &sections->labels[sections->count - 1] : NULL;
}

static gboolean try_label(ChfSections *sections, const ChfField *fields, const char *p,
                          gboolean starts_line, ChfReplyLabel *label) {
    sections->is_too_long |= ++sections->n_tried > MAX_TRIED;
    return chf_reply_label_read(fields, p, starts_line, label);
}

static gboolean add(ChfSections *sections, const ChfField *fields, const char *text,
                    const ChfReplyLabel *label) {
    if (is_reported(text, label->start) && !chf_reply_label_has_role(label, CHF_FIELD_THOUGHT) &&
        !chf_reply_label_is_extra(label)) {
        return FALSE;
    }
    sections->has_move |= chf_reply_label_gives_move(fields, label);
    sections->is_too_long |= sections->count == CHF_MAX_SECTIONS;
    if (!sections->is_too_long) {
        const ChfReplyLabel *current = last_of(sections);
        ChfReplyLabel *added = &sections->labels[sections->count++];
        gboolean is_heading =
            chf_reply_label_is_extra(label) ||
            (label->field == NULL && chf_reply_label_is_under(current, CHF_FIELD_THOUGHT));
        *added = *label;
        added->under = is_heading && current != NULL ? current->under : added;
    }
    return TRUE;
}

/* Looks for labels that start a clause, outside quotation marks. Those of sections and questions
 * may start anywhere if they are in capitals. Returns the line's end. */
static const char *find_within_line(ChfSections *sections, const ChfField *fields, const char *text,
                                    const char *p, Reach reach, gboolean only_extras) {
    gboolean starts_clause = FALSE, quoted = FALSE;
    gboolean is_last_line = *chf_scan_blank(p + strcspn(p, "\r\n")) == '\0';
    while (!chf_scan_is_line_end(p) && !sections->is_too_long) {
        ChfReplyLabel label;
        if (chf_scan_is_space(p)) {
            p = g_utf8_next_char(p);
            continue;
        }
        gboolean stands_out = sections->has_extras && p > text && p[-1] == ' ' &&
                              g_ascii_isupper(p[0]) && g_ascii_isupper(p[1]);
        if ((starts_clause || stands_out) && !quoted &&
            try_label(sections, fields, p, FALSE, &label) &&
            (chf_reply_label_is_extra(&label) ||
             (starts_clause && (!only_extras || ends_extra(&label, last_of(sections))))) &&
            counts_within_line(&label, last_of(sections), is_last_line, reach) &&
            add(sections, fields, text, &label)) {
            p = label.body;
            starts_clause = FALSE;
            continue;
        }
        gunichar c = chf_scan_char(p);
        if (g_unichar_isalnum(c)) {
            starts_clause = FALSE;
        } else if (!chf_scan_is(p, "*_`")) {
            quoted = c == '"' ? !quoted
                              : chf_scan_is(p, "“「『") || (quoted && !chf_scan_is(p, "”」』"));
            starts_clause =
                chf_scan_is(p, ".!?,;|)。…”」\"—~") || g_unichar_type(c) == G_UNICODE_OTHER_SYMBOL;
        }
        p = g_utf8_next_char(p);
    }
    return p;
}

static void find(ChfSections *sections, const ChfField *fields, const char *text, Reach reach) {
    sections->count = sections->n_tried = 0;
    sections->has_move = sections->is_too_long = FALSE;
    for (const char *p = chf_scan_blank(text); *p != '\0' && !sections->is_too_long;
         p = chf_scan_blank(p)) {
        ChfReplyLabel label;
        if (try_label(sections, fields, p, TRUE, &label) &&
            counts_at_line_start(&label, last_of(sections), reach) &&
            add(sections, fields, text, &label)) {
            p = label.body;
        }
        /* After the move, a bid anywhere is a second one. Markdown quotes with ">". */
        gboolean within =
            reach != LINE_STARTS || chf_reply_label_is_under(last_of(sections), CHF_FIELD_MOVE);
        p = (within || sections->has_extras) && *p != '>'
                ? find_within_line(sections, fields, text, p, reach, !within)
                : p + strcspn(p, "\r\n");
    }
}

void chf_sections_find(ChfSections *sections, const ChfField *fields, const char *text,
                       gboolean bare) {
    sections->text = text;
    sections->has_extras = FALSE;
    for (const ChfField *field = fields; field->key != NULL; field++) {
        sections->has_extras |= field->section != NULL || field->role == CHF_FIELD_QUESTIONS;
    }
    Reach reach = LINE_STARTS;
    do {
        find(sections, fields, text, reach++);
    } while (!sections->has_move && !sections->is_too_long &&
             reach <= (bare ? BARE : WITHIN_LINES));
}
