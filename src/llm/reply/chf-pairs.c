#include "llm/reply/chf-pairs.h"

#include "llm/reply/chf-field.h"
#include "llm/reply/chf-scan.h"
#include "llm/reply/chf-written-option.h"
#include "llm/reply/chf-written-probability.h"
#include "llm/reply/chf-written-value.h"

#define MAX_LEAD 12
#define MAX_STRANGER_BYTES 60
#define MAX_PERCENTAGE 100

static const ChfPattern lead_words =
    "and? a|an?,updated|now|current|currently :,i think|believe|estimate|guess|say it's|it’s?,the? "
    "p|pr|prob|probability|chance of?,"
    "我? 认为|認為|觉得|覺得|估计|估計";
static const ChfPattern name_words = "probability|chance,的? 概率|機率|可能性";
static const ChfPattern links = "is|at|->|=>|→,是|为|為|占";

typedef struct {
    const ChfField *first;
    ChfOption names[CHF_MAX_FIELDS + 1];
} Section;

typedef struct {
    const ChfField *field;
    ChfValue value;
    const char *body, *end; /* of the value; `end` is NULL if it cannot be read */
    gunichar sign;          /* "=" or ":", if one follows the name */
} Pair;

static void section_init(Section *section, const ChfField *first) {
    int count = (int)(chf_field_skip(first) - first);
    section->first = first;
    for (int i = 0; i < count; i++) {
        section->names[i] = (ChfOption){first[i].key, first[i].aliases[0], first[i].aliases[1]};
    }
    section->names[count] = (ChfOption){NULL};
}

static const char *pass(const char *p, ChfPattern pattern) {
    const char *end = chf_scan_match(chf_scan_spaces(p), pattern);
    return chf_scan_spaces(end != NULL ? end : p);
}

static const char *read_name(const Section *section, const char *p, gboolean with_gloss,
                             const ChfField **field) {
    const ChfOption *name = NULL;
    const char *end = chf_written_option_read(p, section->names, &name);
    if (end == NULL) {
        return NULL;
    }
    *field = section->first + (name - section->names);
    return with_gloss ? chf_written_option_pass_gloss(end, section->names, name) : end;
}

const ChfField *chf_pairs_find_field(const ChfField *first, const char *name) {
    Section section;
    section_init(&section, first);
    const ChfField *field = NULL;
    const char *end = read_name(&section, chf_scan_spaces(name), TRUE, &field);
    return end != NULL && *pass(end, name_words) == '\0' ? field : NULL;
}

/* "peach=0.2", "**Type:** peach", "peach 20%". */
static gboolean read_name_first(const Section *section, const char *p, gboolean with_gloss,
                                Pair *pair) {
    p = read_name(section, p, with_gloss, &pair->field);
    if (p == NULL) {
        return FALSE;
    }
    p = pass(p, name_words);
    const char *link = pass(p, links);
    /* A dash with no space after it is a minus sign. */
    gboolean is_marked = link == p && (chf_scan_is(p, "=:﹕|—") ||
                                       (chf_scan_is(p, "-–") && *g_utf8_next_char(p) == ' '));
    pair->sign = is_marked && chf_scan_is(p, "=:") ? chf_scan_char(p) : 0;
    pair->body = is_marked ? chf_scan_marks(g_utf8_next_char(p), "*_") : link;
    gboolean may_follow = pair->body > p || pair->field->type == CHF_FIELD_PROBABILITY;
    pair->end = may_follow ? chf_written_value_read(pair->field, pair->body, &pair->value) : NULL;
    return pair->sign != 0 || pair->end != NULL;
}

/* "20% peach", "a 30% chance of a lemon". */
static gboolean read_number_first(const Section *section, const char *p, Pair *pair) {
    *pair = (Pair){.value = CHF_MISSING, .body = p};
    p = chf_written_probability_read(p, &pair->value.number);
    if (p != NULL) {
        p = chf_scan_spaces(p);
        pair->end = read_name(section, p, TRUE, &pair->field);
    }
    if (p != NULL && pair->end == NULL) {
        p = pass(p, "of|for|it's|it’s a|an?,是|为|為");
        pair->end = read_name(section, p, TRUE, &pair->field);
    }
    /* In "1 peach: 0.2" and "1) peach" the number only counts. */
    return pair->end != NULL && pair->field->type == CHF_FIELD_PROBABILITY &&
           !chf_scan_is(chf_scan_spaces(pair->end), "=:") &&
           *chf_scan_marks(pair->body, "0123456789") != ')';
}

/* Just past a bullet, a list's number, a brace or a word such as "and"; or `p`. */
static const char *pass_lead(const char *p) {
    const char *digits = chf_scan_marks(p, "0123456789");
    const char *mark =
        chf_scan_is(digits, digits > p ? ".)、" : "-–") ? g_utf8_next_char(digits) : p;
    if (mark > p && !g_unichar_isdigit(chf_scan_char(mark))) {
        return mark;
    }
    gboolean is_icon = g_unichar_type(chf_scan_char(p)) == G_UNICODE_OTHER_SYMBOL;
    return is_icon || chf_scan_is(p, "*+•·{[|`") ? g_utf8_next_char(p) : pass(p, lead_words);
}

static gboolean read_pair(const Section *section, const char *p, Pair *pair) {
    for (int i = 0; i < MAX_LEAD; i++) {
        p = chf_scan_spaces(p);
        /* What is in brackets after a name may be its value. */
        if (read_name_first(section, p, TRUE, pair) || read_name_first(section, p, FALSE, pair) ||
            read_number_first(section, p, pair)) {
            return TRUE;
        }
        const char *next = pass_lead(p);
        if (next == p) {
            break;
        }
        p = next;
    }
    return FALSE;
}

/* A pair whose name is none of the section's. */
static gboolean begins_stranger(const char *start) {
    const char *p = start;
    while (p - start < MAX_STRANGER_BYTES && !chf_scan_is_line_end(p) && !chf_scan_is(p, "=:,;")) {
        p = g_utf8_next_char(p);
    }
    return p > start && chf_scan_is(p, "=:");
}

/* Where to go on after a pair; or NULL if more is said of its value, as in "peach or medium". */
static const char *pass_ending(const Section *section, const Pair *pair) {
    const char *p = chf_scan_spaces(pair->end);
    gboolean is_firm = chf_scan_is(p, ";.。!}");
    gboolean is_parted = is_firm || chf_scan_is(p, ",、|/");
    p = is_parted ? chf_scan_spaces(g_utf8_next_char(p)) : p;
    Pair next;
    if (chf_scan_is_line_end(p) || chf_scan_is(p, "}") || read_pair(section, p, &next)) {
        return p;
    }
    if (chf_scan_match(p, "or|actually|.,no wait,或|其实|其實") != NULL ||
        (chf_written_value_read(pair->field, p, &next.value) != NULL && !begins_stranger(p))) {
        return NULL;
    }
    return is_firm || (is_parted && begins_stranger(p)) ? p : NULL;
}

/* To the start of the next item. What is in brackets belongs to this one. */
static const char *pass_item(const char *p) {
    int depth = 0;
    for (; !chf_scan_is_line_end(p); p = g_utf8_next_char(p)) {
        depth += chf_scan_is(p, "(") - (depth > 0 && chf_scan_is(p, ")"));
        const char *next = g_utf8_next_char(p);
        if (depth == 0 && (chf_scan_is(p, ";。") ||
                           (chf_scan_is(p, ",、") && !g_unichar_isdigit(chf_scan_char(next))))) {
            return next;
        }
    }
    return p;
}

/* As in "peach, medium: 70%", where the value is not the last name's alone. */
static gboolean shares_value(const Section *section, const char *p) {
    const ChfField *field = NULL;
    const char *end = read_name(section, p, TRUE, &field);
    return end != NULL && chf_scan_is(chf_scan_spaces(end), ",、");
}

/* Such as "Actual facts:", with pairs after it or below it. */
static gboolean is_heading(const Section *section, const char *p) {
    if (!begins_stranger(p)) {
        return FALSE;
    }
    while (!chf_scan_is(p, "=:")) {
        p = g_utf8_next_char(p);
    }
    const char *rest = chf_scan_spaces(chf_scan_marks(g_utf8_next_char(p), "*_"));
    Pair pair;
    return chf_scan_is_line_end(rest) || read_pair(section, rest, &pair);
}

gboolean chf_pairs_are_waived(const ChfField *first, const char *text) {
    const char *end = chf_scan_match(chf_scan_marks(chf_scan_blank(text), CHF_OPENING_MARKS),
                                     first->section->for_all.synonyms);
    return end != NULL && *chf_scan_blank(chf_scan_marks(end, CHF_CLOSING_MARKS ".。")) == '\0';
}

static const char *take_for_all(const ChfField *first, ChfValue *values) {
    const char *reason = NULL;
    for (const ChfField *field = first; field->section == first->section && reason == NULL;
         field++) {
        reason = chf_field_take(field, &(ChfValue){NAN, first->section->for_all.key},
                                &values[field - first]);
    }
    return reason;
}

/* Just past an option at `p` that only one of the section's fields has; or NULL. */
static const char *read_bare_option(const ChfField *first, const char *p, Pair *pair) {
    *pair = (Pair){NULL};
    for (const ChfField *field = first; field->section == first->section; field++) {
        ChfValue value;
        const char *end = chf_written_value_read(field, p, &value);
        if (end != NULL && (pair->end == NULL || end >= pair->end)) {
            *pair = (Pair){end == pair->end ? NULL : field, value, p, end};
        }
    }
    return pair->field != NULL ? pair->end : NULL;
}

/* Whether `text` is one option for each field and nothing else: "heavy, Angus, to farm". */
static gboolean read_bare_options(const ChfField *first, const char *text, ChfValue *read) {
    const char *p = chf_scan_blank(text);
    for (const ChfField *field = first; field->section == first->section; field++) {
        Pair pair;
        p = read_bare_option(first, p, &pair);
        if (p == NULL || read[pair.field - first].text != NULL) {
            return FALSE;
        }
        read[pair.field - first] = pair.value;
        p = chf_scan_blank(chf_scan_marks(chf_scan_spaces(p), ",;、/|+.。"));
    }
    return *p == '\0';
}

static const char *take_each(const ChfField *first, const ChfValue *read, ChfValue *values) {
    const char *reason = NULL;
    for (int i = 0; first[i].section == first->section && reason == NULL; i++) {
        reason = chf_field_take(&first[i], &read[i], &values[i]);
    }
    return reason;
}

const char *chf_pairs_read(const ChfField *first, const char *text, ChfValue *values) {
    if (chf_pairs_are_waived(first, text)) {
        return take_for_all(first, values);
    }
    ChfValue bare[CHF_MAX_FIELDS] = {0};
    if (first->role == CHF_FIELD_MOVE && read_bare_options(first, text, bare)) {
        return take_each(first, bare, values);
    }
    Section section;
    section_init(&section, first);
    const char *reason = NULL;
    gboolean is_shared = FALSE, has_begun = FALSE, is_set_apart = FALSE;
    for (const char *p = chf_scan_blank(text); *p != '\0' && reason == NULL;
         p = chf_scan_blank(p)) {
        Pair pair;
        if (!read_pair(&section, p, &pair)) {
            is_shared = shares_value(&section, p);
            /* What comes under a heading of its own may not be meant for the other side. */
            is_set_apart |= has_begun && first->section->is_public && is_heading(&section, p);
            p = pass_item(p);
            continue;
        }
        const char *end = pair.end != NULL && !is_shared ? pass_ending(&section, &pair) : NULL;
        /* "Lemon is 10% likelier now" is prose, and spoils nothing. */
        if (end != NULL || pair.sign != 0) {
            reason = chf_field_take(pair.field, end != NULL && !is_set_apart ? &pair.value : NULL,
                                    &values[pair.field - first]);
        }
        is_shared = FALSE;
        has_begun = TRUE;
        p = end != NULL ? end : pass_item(pair.body);
    }
    return reason;
}

ChfPairState chf_pairs_peek(const ChfField *first, const char *p) {
    Section section;
    section_init(&section, first);
    Pair pair;
    if (!read_pair(&section, p, &pair)) {
        return CHF_PAIR_ABSENT;
    }
    return pair.end != NULL && pass_ending(&section, &pair) != NULL ? CHF_PAIR_READ
           : pair.sign != 0                                         ? CHF_PAIR_NAMED
                                                                    : CHF_PAIR_ABSENT;
}

static gboolean is_too_great(const Pair *pair) {
    return pair->field->type == CHF_FIELD_PROBABILITY && pair->value.number > MAX_PERCENTAGE;
}

/* Whether the rest of the line is nothing but probabilities by name. */
static gboolean fills_line(const Section *section, const char *p) {
    for (int i = 0; i < CHF_MAX_FIELDS && !(i > 0 && chf_scan_is_line_end(p)); i++) {
        Pair pair;
        if (!read_pair(section, p, &pair) || pair.end == NULL || is_too_great(&pair) ||
            (p = pass_ending(section, &pair)) == NULL) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean chf_pairs_are_listed(const ChfField *first, const char *text) {
    Section section;
    section_init(&section, first);
    int count = 0;
    for (const char *p = text; *p != '\0' && count < 2; p = g_utf8_next_char(p)) {
        Pair pair;
        if ((p == text || chf_scan_is(g_utf8_prev_char(p), "\r\n:")) && fills_line(&section, p)) {
            return TRUE;
        }
        if ((p == text || !chf_scan_is_within_word(p)) && !chf_scan_is(p, CHF_OPENING_MARKS " ") &&
            read_name_first(&section, p, TRUE, &pair) && pair.sign != 0 && pair.end != NULL &&
            !is_too_great(&pair)) {
            gboolean is_telling =
                pair.field->type != CHF_FIELD_PROBABILITY || pair.value.number <= 1;
            count += pair.sign == '=' && is_telling ? 2 : 1;
            p = g_utf8_prev_char(pair.end);
        }
    }
    return count >= 2;
}

gboolean chf_pairs_are_discussed(const ChfField *first, ChfSpan line) {
    Section section;
    section_init(&section, first);
    for (const char *at = line.start; at < line.end && first->type == CHF_FIELD_PROBABILITY;) {
        const char *digits = chf_scan_marks(at, "0123456789.,");
        double number = NAN;
        if (digits > at && chf_written_probability_read(at, &number) != NULL && number < 1) {
            return chf_written_option_occurs(line.start, line.end, section.names, NULL);
        }
        at = digits > at ? digits : g_utf8_next_char(at);
    }
    return FALSE;
}
