#include "llm/reply/chf-written-option.h"

#include "llm/reply/chf-aside.h"
#include "llm/reply/chf-scan.h"

#define MAX_GAP 3

typedef enum { SYNONYM, LOOSE, EXACT_ALIAS, EXACT_KEY } Fit;

typedef struct {
    const char *end;
    const ChfOption *option; /* NULL where two fit as well */
    Fit fit;
} Match;

static gboolean is_gap(const char *p) {
    return chf_scan_is_space(p) || chf_scan_is(p, "_-‐‑–");
}

static gunichar folded(const char *p) {
    gunichar c = chf_scan_char(p);
    return c < 0x80 ? c : c == 0x2019 ? '\'' : g_unichar_tolower(c);
}

/* A gap at either end of a name is part of it, as in the grade "A-". */
static const char *match_name(const char *p, const char *name) {
    for (const char *letter = name; *letter != '\0'; letter = g_utf8_next_char(letter)) {
        const char *next = letter;
        while (letter > name && is_gap(next)) {
            next = g_utf8_next_char(next);
        }
        if (letter > name && *next != '\0') {
            letter = next;
            for (int i = 0; i < MAX_GAP && is_gap(p); i++) {
                p = g_utf8_next_char(p);
            }
        }
        if (folded(p) != folded(letter)) {
            return NULL;
        }
        p = g_utf8_next_char(p);
    }
    return *name != '\0' && !chf_scan_is_within_word(p) ? p : NULL;
}

static void consider(Match *best, Match other) {
    if (other.end == NULL || (best->end != NULL && other.end < best->end)) {
        return;
    }
    if (other.end != best->end || other.fit > best->fit) {
        *best = other;
    } else if (other.fit == best->fit && other.option != best->option) {
        best->option = NULL;
    }
}

static Match match_option(const char *p, const ChfOption *options) {
    Match best = {NULL};
    for (const ChfOption *option = options; option->key != NULL; option++) {
        const char *names[] = {option->key, option->alias};
        for (int i = 0; i < 2 && names[i] != NULL; i++) {
            const char *end = match_name(p, names[i]);
            gboolean is_exact = end != NULL && strncmp(p, names[i], strlen(names[i])) == 0;
            consider(&best, (Match){end, option, is_exact ? EXACT_KEY - i : LOOSE});
        }
        consider(&best, (Match){chf_scan_match(p, option->synonyms), option, SYNONYM});
    }
    return best;
}

const char *chf_written_option_read(const char *p, const ChfOption *options,
                                    const ChfOption **option) {
    /* A name may itself begin with a mark. */
    const char *inside = chf_scan_marks(p, CHF_OPENING_MARKS);
    Match match = match_option(p, options);
    while (match.end == NULL && p < inside) {
        p = g_utf8_next_char(p);
        match = match_option(p, options);
    }
    *option = match.option;
    return match.option != NULL ? chf_scan_marks(match.end, CHF_CLOSING_MARKS) : NULL;
}

gboolean chf_written_option_occurs(const char *p, const char *end, const ChfOption *options,
                                   const ChfOption *except) {
    for (const char *start = p; p < end;) {
        Match match =
            p > start && chf_scan_is_within_word(p) ? (Match){NULL} : match_option(p, options);
        if (match.end != NULL && (except == NULL || match.option != except)) {
            return TRUE;
        }
        p = match.end != NULL ? match.end : g_utf8_next_char(p);
    }
    return FALSE;
}

const char *chf_written_option_pass_gloss(const char *p, const ChfOption *options,
                                          const ChfOption *option) {
    const char *next = chf_scan_spaces(p);
    next = chf_scan_is(next, "/") ? chf_scan_spaces(g_utf8_next_char(next)) : next;
    Match again = match_option(next, options);
    if (again.option == option) {
        return chf_scan_marks(again.end, CHF_CLOSING_MARKS);
    }
    /* As an aside, a name such as "to farm" would be taken for a hedge. */
    again = chf_scan_is(next, "(") ? match_option(g_utf8_next_char(next), options) : (Match){NULL};
    if (again.option == option && chf_scan_is(again.end, ")")) {
        return chf_scan_marks(again.end, CHF_CLOSING_MARKS);
    }
    ChfAside aside;
    return chf_aside_read(p, &aside) && aside.in_brackets &&
                   !chf_written_option_occurs(aside.text, aside.end, options, option)
               ? aside.end
               : p;
}
