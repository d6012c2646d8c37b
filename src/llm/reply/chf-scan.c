#include "llm/reply/chf-scan.h"

#include <string.h>

#define MAX_GAP 3
#define MAX_MARKS 6

gboolean chf_scan_is(const char *p, const char *set) {
    gunichar c = chf_scan_char(p);
    return c != 0 && (c < 0x80 ? strchr(set, (int)c) : g_utf8_strchr(set, -1, c)) != NULL;
}

gboolean chf_scan_is_space(const char *p) {
    if ((guchar)*p < 0x80) {
        return *p == ' ' || *p == '\t';
    }
    gunichar c = g_utf8_get_char(p);
    return g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT;
}

const char *chf_scan_spaces(const char *p) {
    while (chf_scan_is_space(p)) {
        p = g_utf8_next_char(p);
    }
    return p;
}

const char *chf_scan_blank(const char *p) {
    while (*p == '\n' || *p == '\r' || chf_scan_is_space(p)) {
        p = g_utf8_next_char(p);
    }
    return p;
}

const char *chf_scan_marks(const char *p, const char *set) {
    for (int i = 0; i < MAX_MARKS && chf_scan_is(p, set); i++) {
        p = g_utf8_next_char(p);
    }
    return p;
}

static gboolean is_of_word(const char *p) {
    gunichar c = chf_scan_char(p);
    return g_unichar_isdigit(c) || g_unichar_islower(c) || g_unichar_isupper(c);
}

gboolean chf_scan_is_within_word(const char *p) {
    return is_of_word(p) && is_of_word(g_utf8_prev_char(p));
}

static gboolean is_latin(const char *p) {
    gunichar c = chf_scan_char(p);
    return c >= 'a' && c <= 'z';
}

static gboolean ends_alternative(char c) {
    return c == '\0' || c == ',' || c == ' ' || c == '|' || c == '?';
}

static const char *match_alternative(const char *p, const char *letters) {
    for (; !ends_alternative(*letters); letters = g_utf8_next_char(letters)) {
        if (chf_scan_char(p) != chf_scan_char(letters)) {
            return NULL;
        }
        p = g_utf8_next_char(p);
    }
    return p;
}

static const char *longer(const char *a, const char *b) {
    return a == NULL || (b != NULL && b > a) ? b : a;
}

/* Matches the rest of a phrase, whose earlier words took the text from `start` to `p`. */
static const char *match_words(const char *start, const char *p, const char *word) {
    if (*word == '\0' || *word == ',') {
        return p > start && !(is_latin(p) && is_latin(g_utf8_prev_char(p))) ? p : NULL;
    }
    const char *word_end = word + strcspn(word, " ,");
    const char *next = word_end + (*word_end == ' ');
    const char *best = word_end[-1] == '?' ? match_words(start, p, next) : NULL;
    for (int gap = 0; p > start && gap < MAX_GAP && (chf_scan_is_space(p) || chf_scan_is(p, "_-"));
         gap++) {
        p = g_utf8_next_char(p);
    }
    char first[6];
    g_unichar_to_utf8(chf_scan_char(p), first);
    for (const char *at = word; (at = memchr(at, first[0], word_end - at)) != NULL; at++) {
        const char *end = at == word || at[-1] == '|' ? match_alternative(p, at) : NULL;
        best = end != NULL ? longer(best, match_words(start, end, next)) : best;
    }
    return best;
}

const char *chf_scan_match(const char *p, ChfPattern pattern) {
    const char *best = NULL;
    for (const char *phrase = pattern; phrase != NULL; phrase = strchr(phrase, ',')) {
        phrase += *phrase == ',';
        best = longer(best, match_words(p, p, phrase));
    }
    return best;
}

gboolean chf_scan_equals(const char *text, ChfPattern pattern) {
    const char *end = chf_scan_match(text, pattern);
    return end != NULL && *end == '\0';
}

GRegex *chf_scan_regex(GRegex **cache, const char *expression) {
    if (g_once_init_enter(cache)) {
        g_once_init_leave(cache, g_regex_new(expression, G_REGEX_CASELESS, 0, NULL));
    }
    return *cache;
}
