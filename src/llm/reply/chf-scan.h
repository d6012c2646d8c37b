/* Small steps through a reply's text, which is valid UTF-8. Each takes letters in either case, and
 * full-width forms as their ASCII ones. */
#pragma once

#include "core/chf-question.h"

/* The character at `p`, in lower case if it is ASCII or the full-width form of that. */
static inline gunichar chf_scan_char(const char *p) {
    gunichar c = (guchar)*p < 0x80 ? (gunichar)*p : g_utf8_get_char(p);
    c -= c >= 0xff01 && c <= 0xff5e ? 0xfee0 : 0;
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

static inline gboolean chf_scan_is_line_end(const char *p) {
    return *p == '\0' || *p == '\n' || *p == '\r';
}

/* Whether the character at `p` is one of those in `set`. */
gboolean chf_scan_is(const char *p, const char *set);

/* Whether it is a space within a line, or invisible. */
gboolean chf_scan_is_space(const char *p);
const char *chf_scan_spaces(const char *p);
/* Passes line ends too. */
const char *chf_scan_blank(const char *p);

#define CHF_OPENING_MARKS "*_`\"'“‘「『[(【"
#define CHF_CLOSING_MARKS "*_`\"'”’」』])】"

/* Passes a few of the characters in `set`. */
const char *chf_scan_marks(const char *p, const char *set);

/* Whether `p`, which is past the text's start, is between two letters or digits of a script that
 * parts its words. */
gboolean chf_scan_is_within_word(const char *p);

/* Just past the longest match of `pattern` at `p` that does not end within a word; or NULL. */
const char *chf_scan_match(const char *p, ChfPattern pattern);
gboolean chf_scan_equals(const char *text, ChfPattern pattern);

/* Compiles a caseless expression once. Use it on text of bounded length only. */
GRegex *chf_scan_regex(GRegex **cache, const char *expression);
