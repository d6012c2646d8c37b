#include "scoring/chf-sentences.h"

#include <string.h>

#define LONGEST_ABBREVIATION 8

static gboolean is_among(const char *characters, const char *p) {
    return *p != '\0' && g_utf8_strchr(characters, -1, g_utf8_get_char(p)) != NULL;
}

static const char *skip(const char *characters, const char *p) {
    while (is_among(characters, p)) {
        p = g_utf8_next_char(p);
    }
    return p;
}

/* Whether the full stop at `dot` ends a shortened word, rather than a sentence. */
static gboolean is_abbreviation(const char *start, const char *dot) {
    static const char *const always[] = {"mr", "mrs", "ms",  "dr",  "prof",   "st",
                                         "vs", "cf",  "e.g", "i.e", "approx", NULL};
    static const char *const before_numbers[] = {"no", "ca", "est", "max", "min", NULL};
    static const char *const inside_sentences[] = {"etc", "incl", "a.m", "p.m", "u.s", "u.k", NULL};
    const char *first = dot;
    while (first > start && dot - first < LONGEST_ABBREVIATION &&
           (g_ascii_isalpha(first[-1]) || first[-1] == '.')) {
        first--;
    }
    g_autofree char *word = g_ascii_strdown(first, dot - first);
    char next = dot[1 + strspn(dot + 1, " ")];
    gboolean after_digit = first > start && g_ascii_isdigit(first[-1]); /* as in "1st." */
    return !after_digit && (g_strv_contains(always, word) ||
                            (g_ascii_isdigit(next) && g_strv_contains(before_numbers, word)) ||
                            (g_ascii_islower(next) && g_strv_contains(inside_sentences, word)));
}

/* Where a sentence ends, if one does at the mark `p`. Sets `next` to where to look on. */
static const char *end_at(const char *start, const char *p, const char **next) {
    if (g_ascii_isalnum(*p) || *p == ' ') {
        *next = p + 1;
        return NULL;
    }
    const char *marks_end = skip(".!?。！？．｡…", p);
    *next = marks_end > p ? marks_end : g_utf8_next_char(p);
    if (marks_end == p) {
        return is_among("\n\r\u2028\u2029", p) ? *next : NULL;
    }
    const char *end = skip("\"')]*_”’）】」』", marks_end);
    if (is_among("。！？｡", g_utf8_prev_char(marks_end))) {
        return end;
    }
    gunichar after = g_utf8_get_char(end);
    gunichar before = p > start ? g_utf8_get_char(g_utf8_prev_char(p)) : 0;
    /* Chinese leaves no space after a mark, even one of ASCII. */
    gboolean parted =
        g_unichar_isspace(after) ||
        (g_unichar_isalpha(after) && (g_unichar_iswide(after) || g_unichar_iswide(before)));
    gboolean trails_off = is_among("…", p) || g_str_has_prefix(p, "..");
    if (trails_off) {
        return parted && g_unichar_isupper(g_utf8_get_char(skip(" ", end))) ? end : NULL;
    }
    return parted && !(*p == '.' && is_abbreviation(start, p)) ? end : NULL;
}

static gboolean has_letter(const char *p, const char *end) {
    while (p < end && !g_unichar_isalpha(g_utf8_get_char(p))) {
        p = g_utf8_next_char(p);
    }
    return p < end;
}

static void add_trimmed(GStrvBuilder *sentences, const char *start, const char *end) {
    while (start < end && g_unichar_isspace(g_utf8_get_char(start))) {
        start = g_utf8_next_char(start);
    }
    while (end > start && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end)))) {
        end = g_utf8_prev_char(end);
    }
    g_autofree char *sentence = g_strndup(start, end - start);
    if (*sentence != '\0') {
        g_strv_builder_add(sentences, sentence);
    }
}

/* A piece without letters, such as a list's "1.", joins the next, or at the end the last. */
GStrv chf_sentences_split(const char *text) {
    g_autoptr(GStrvBuilder) sentences = g_strv_builder_new();
    const char *text_end = text + strlen(text);
    const char *last_letter = text_end;
    while (last_letter > text && !has_letter(last_letter, g_utf8_next_char(last_letter))) {
        last_letter = g_utf8_prev_char(last_letter);
    }
    const char *start = text;
    const char *piece = text;
    for (const char *p = text, *next = NULL; p < last_letter; p = next) {
        const char *end = end_at(start, p, &next);
        if (end != NULL && has_letter(piece, end)) {
            add_trimmed(sentences, start, end);
            start = end;
        }
        if (end != NULL) {
            next = piece = end;
        }
    }
    add_trimmed(sentences, start, text_end);
    return g_strv_builder_end(sentences);
}
