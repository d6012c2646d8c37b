#include "llm/reply/chf-reply-label.h"

#include "llm/reply/chf-pairs.h"
#include "llm/reply/chf-scan.h"

#include <string.h>

#define EMPHASIS "*_`"
#define OPENERS "[(【"
#define CLOSERS "])】"
#define MAX_MARKS 6
#define MAX_ASIDE 60

static int take(const char **p, const char *set) {
    int count = 0;
    for (; count < MAX_MARKS && chf_scan_is(*p, set); count++) {
        *p = g_utf8_next_char(*p);
    }
    return count;
}

static void take_spaces(const char **p) {
    for (int i = 0; i < MAX_ASIDE && chf_scan_is_space(*p); i++) {
        *p = g_utf8_next_char(*p);
    }
}

static gboolean take_bullet(const char **p) {
    const char *end = *p;
    gboolean numbered = take(&end, "0123456789") > 0;
    if (take(&end, numbered ? ".)、" : "-*+•·") != 1 || (end[-1] == '*' && *end != ' ')) {
        return FALSE;
    }
    *p = chf_scan_spaces(end);
    return TRUE;
}

static void take_icon(const char **p) {
    while (g_unichar_type(chf_scan_char(*p)) == G_UNICODE_OTHER_SYMBOL ||
           chf_scan_char(*p) == 0xfe0f) {
        *p = chf_scan_spaces(g_utf8_next_char(*p));
    }
}

/* As in "THOUGHT (private):". */
static void take_aside(const char **p) {
    const char *end = *p;
    if (take(&end, "(") == 1) {
        for (int i = 0; i < MAX_ASIDE && !chf_scan_is_line_end(end) && !chf_scan_is(end, ")");
             i++) {
            end = g_utf8_next_char(end);
        }
        *p = take(&end, ")") == 1 ? end : *p;
    }
}

static gboolean take_separator(const char **p) {
    const char *end = *p;
    gboolean found = take(&end, ":=﹕") > 0 || take(&end, "—") > 0 ||
                     (take(&end, "-–") > 0 && chf_scan_is_space(end));
    *p = found ? end : *p;
    return found;
}

/* Reads what follows a label's words, which end at `p`. */
static gboolean read_ending(const char *p, int marks, gboolean bracketed, gboolean starts_line,
                            ChfReplyLabel *label) {
    marks -= take(&p, EMPHASIS);
    gboolean closed = bracketed && take(&p, CLOSERS) > 0;
    const char *after_words = p;
    take_spaces(&p);
    take_aside(&p);
    marks -= take(&p, EMPHASIS);
    take_spaces(&p);
    gboolean separated = take_separator(&p);
    if (!separated && !closed && !(starts_line && chf_scan_is_line_end(p))) {
        return FALSE;
    }
    p = separated || !closed ? p : after_words;
    label->in_brackets = bracketed && !closed;
    marks += label->in_brackets;
    for (; marks > 0 && chf_scan_is(p, EMPHASIS CLOSERS); marks--) {
        label->in_brackets &= !chf_scan_is(p, CLOSERS);
        p = g_utf8_next_char(p);
    }
    label->body = p;
    label->unclosed = MAX(marks, 0);
    return TRUE;
}

/* A label that is no field's: an explanation's, a plan's, or any in capitals. */
static const char *match_stranger(const char *p) {
    const char *end = chf_scan_match(p, "reason|explanation|justification|plan,next step|steps,"
                                        "理由|原因|解释|解釋|备注|備註|计划|計劃");
    if (end != NULL) {
        return end;
    }
    end = p;
    while (end - p < MAX_ASIDE &&
           (g_ascii_isupper(*end) || (end > p && (*end == ' ' || *end == '_')))) {
        end++;
    }
    return end - p >= 3 && (*end == ':' || *end == '*') ? end : NULL;
}

static gboolean has_lower_case(const char *p, const char *end) {
    while (p < end && !g_unichar_islower(g_utf8_get_char(p))) {
        p = g_utf8_next_char(p);
    }
    return p < end;
}

/* "My bid is 90" names a price, and "My bid is fair" does not. Within a line, only a
 * number will do. */
static gboolean begins_value(const char *p, gboolean starts_line) {
    gunichar c = g_utf8_get_char(p);
    return starts_line ? !g_unichar_isalpha(c) || g_unichar_isupper(c)
                       : g_unichar_isdigit(c) || g_unichar_type(c) == G_UNICODE_CURRENCY_SYMBOL;
}

static ChfPattern labels_of(const ChfField *field) {
    return field->section != NULL ? field->section->labels : field->labels;
}

/* A section's label needs no colon before its pairs. */
static gboolean leads_pairs(const ChfField *field, const char *p, ChfReplyLabel *label) {
    take(&p, EMPHASIS);
    label->body = p;
    return field->section != NULL && chf_pairs_peek(field, p) == CHF_PAIR_READ;
}

gboolean chf_reply_label_read(const ChfField *fields, const char *p, gboolean starts_line,
                              ChfReplyLabel *label) {
    *label = (ChfReplyLabel){.start = p};
    if (starts_line) {
        p = chf_scan_spaces(p);
        p = take(&p, "#") > 0 ? chf_scan_spaces(p) : p;
        label->is_listed = take_bullet(&p);
        take_icon(&p);
    }
    int marks = take(&p, EMPHASIS);
    if (starts_line) {
        label->is_listed |= take_bullet(&p);
        take_icon(&p);
    }
    gboolean bracketed = take(&p, OPENERS) > 0;
    marks += take(&p, EMPHASIS);
    if (!g_unichar_isalpha(chf_scan_char(p))) {
        return FALSE;
    }
    for (label->field = fields; label->field->key != NULL;
         label->field = chf_field_skip(label->field)) {
        const ChfPattern patterns[] = {labels_of(label->field), label->field->lead_ins};
        for (int is_lead_in = 0; is_lead_in < 2; is_lead_in++) {
            const char *end = chf_scan_match(p, patterns[is_lead_in]);
            if (end != NULL && (read_ending(end, marks, bracketed, starts_line, label) ||
                                (starts_line && leads_pairs(label->field, end, label)))) {
                label->is_lead_in = is_lead_in;
                label->has_lower_case = has_lower_case(p, end);
                label->is_in_capitals =
                    !label->has_lower_case && g_unichar_isupper(g_utf8_get_char(p));
                return TRUE;
            }
        }
        label->body = chf_scan_match(p, label->field->bare_lead_ins);
        if (label->body != NULL && begins_value(chf_scan_spaces(label->body), starts_line)) {
            label->is_lead_in = label->is_bare = TRUE;
            return TRUE;
        }
    }
    label->field = NULL;
    const char *end = starts_line ? match_stranger(p) : NULL;
    return end != NULL && read_ending(end, marks, bracketed, FALSE, label);
}

gboolean chf_reply_label_gives_move(const ChfField *fields, const ChfReplyLabel *label) {
    if (label->field == NULL || label->field->role != CHF_FIELD_MOVE) {
        return FALSE;
    }
    while (fields->key != NULL && (fields->role != CHF_FIELD_MOVE || fields->section != NULL)) {
        fields++;
    }
    return label->field->section == NULL || fields->key == NULL;
}

/* As in the heading "Thought for 5 seconds". */
static gboolean is_duration(const char *p) {
    p = chf_scan_match(chf_scan_spaces(p), "for|了");
    p = p != NULL ? chf_scan_spaces(p) : "";
    return g_ascii_isdigit(*p) || chf_scan_match(p, "a few|couple of? seconds") != NULL;
}

static gboolean holds_label(ChfPattern labels, const char *key, const char *text) {
    gboolean in_sentence = FALSE, in_word = FALSE, starts_line = TRUE, bracketed = FALSE;
    for (const char *p = text; *p != '\0'; p = g_utf8_next_char(p)) {
        gunichar c = (guchar)*p < 0x80 ? (gunichar)*p : g_utf8_get_char(p);
        gboolean is_letter = c < 0x80 ? g_ascii_isalpha(c) : g_unichar_isalpha(c);
        /* "Here is a thought: …" is meant to be heard. */
        if (is_letter && !in_word && (!in_sentence || !g_unichar_islower(c))) {
            const char *end = chf_scan_match(p, labels);
            ChfReplyLabel label;
            gboolean lacks_only_colon = end != NULL && starts_line && !has_lower_case(p, end) &&
                                        g_ascii_strncasecmp(p, key, strlen(key)) == 0;
            if (lacks_only_colon || (end != NULL && starts_line && is_duration(end)) ||
                (end != NULL && read_ending(end + (*end == '"' || *end == '\''), 0, bracketed,
                                            starts_line, &label))) {
                return TRUE;
            }
        }
        in_word = is_letter;
        if (is_letter || !chf_scan_is_space(p)) {
            in_sentence = is_letter;
            starts_line = !is_letter && (starts_line || chf_scan_is_line_end(p));
            bracketed =
                !is_letter && (chf_scan_is(p, OPENERS) || (bracketed && chf_scan_is(p, EMPHASIS)));
        }
    }
    return FALSE;
}

/* Most messages have nothing that could end a label, and are spared the search. */
static gboolean has_ending(const char *text) {
    static const char *const wide[] = {"：", "＝", "－", "）", "］", "】", "﹕", "—", "–"};
    gboolean found = strpbrk(text, ":=-)]\r\n") != NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(wide) && !found; i++) {
        found = strstr(text, wide[i]) != NULL;
    }
    return found;
}

/* Even within a sentence, or as a key or a tag. */
static gboolean holds_pairs(const ChfField *first, const char *text) {
    ChfPairState least = first->section->is_public ? CHF_PAIR_READ : CHF_PAIR_NAMED;
    for (const char *p = text; *p != '\0'; p = g_utf8_next_char(p)) {
        const char *end =
            g_unichar_isalpha(chf_scan_char(p)) && (p == text || !chf_scan_is_within_word(p))
                ? chf_scan_match(p, first->section->labels)
                : NULL;
        if (end == NULL) {
            continue;
        }
        if (!first->section->is_public && p > text && p[-1] == '<' && *end == '>') {
            return TRUE;
        }
        take(&end, EMPHASIS "\"'");
        take_spaces(&end);
        if (take(&end, ":=>" CLOSERS) > 0 && chf_pairs_peek(first, chf_scan_blank(end)) >= least) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean chf_reply_label_holds_thought(const ChfField *fields, const char *text) {
    for (const ChfField *field = fields; field->key != NULL; field++) {
        if (field->role == CHF_FIELD_THOUGHT && has_ending(text) &&
            holds_label(field->labels, field->key, text)) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean chf_reply_label_holds_section(const ChfField *fields, const char *text) {
    for (const ChfField *field = fields; field->key != NULL; field = chf_field_skip(field)) {
        const ChfFieldSection *section = field->section;
        /* A message may well spell out the move that goes with it. */
        if (section != NULL && field->role != CHF_FIELD_MOVE &&
            (holds_pairs(field, text) ||
             (!section->is_public && (holds_label(section->labels, section->key, text) ||
                                      chf_pairs_are_listed(field, text))))) {
            return TRUE;
        }
    }
    return FALSE;
}
