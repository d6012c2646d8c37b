#include "analysis/chf-search.h"

#include "core/chf-error.h"

#include <glib/gi18n.h>

#define TO_FULL_WIDTH 0xfee0

struct ChfSearch {
    guint n_terms;
    GRegex *patterns[CHF_SEARCH_MOST_TERMS];
    gint64 numbers[CHF_SEARCH_MOST_TERMS]; /* -1 for a term that is none */
};

static void append_escaped(GString *pattern, gunichar character) {
    g_string_append_printf(pattern, "\\x{%x}", character);
}

/* The pattern takes each form of a character, so that no text has to be normalised. */
static void append_forms(GString *pattern, gunichar character) {
    if (character == ' ' || character == '-') {
        g_string_append(pattern, character == ' ' ? "[\\s\\p{Pd}]+" : "\\p{Pd}");
        return;
    }
    if (character == '\'' || character == 0x2019) {
        g_string_append(pattern, "['\\x{2019}]");
        return;
    }
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH] = {character + TO_FULL_WIDTH};
    gsize n_parts = character > ' ' && character <= '~'
                        ? 1
                        : g_unichar_fully_decompose(character, FALSE, parts, G_N_ELEMENTS(parts));
    append_escaped(g_string_append(pattern, "(?:"), character);
    g_string_append_c(pattern, '|');
    for (gsize i = 0; i < n_parts; i++) {
        append_escaped(pattern, parts[i]);
    }
    g_string_append_c(pattern, ')');
}

static gboolean add_term(ChfSearch *self, const char *term, GError **error) {
    if (self->n_terms == CHF_SEARCH_MOST_TERMS) {
        return chf_refuse(error, _("a search has at most %d words; put a long phrase in quotes"),
                          CHF_SEARCH_MOST_TERMS);
    }
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *p = term; *p != '\0'; p = g_utf8_next_char(p)) {
        if (p[0] != ' ' || p[1] != ' ') {
            append_forms(pattern, g_utf8_get_char(p));
        }
    }
    GRegex *regex = g_regex_new(pattern->str, G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, error);
    if (regex != NULL) {
        self->numbers[self->n_terms] = -1;
        g_ascii_string_to_signed(term, 10, 1, G_MAXINT32, &self->numbers[self->n_terms], NULL);
        self->patterns[self->n_terms++] = regex;
    }
    return regex != NULL;
}

ChfSearch *chf_search_new(const char *words, GError **error) {
    words = words != NULL ? words : "";
    if (!g_utf8_validate(words, -1, NULL) ||
        g_utf8_strlen(words, -1) > CHF_SEARCH_MOST_CHARACTERS) {
        chf_refuse(error, _("a search is text in UTF-8, of at most %d characters"),
                   CHF_SEARCH_MOST_CHARACTERS);
        return NULL;
    }
    g_autoptr(ChfSearch) self = g_new0(ChfSearch, 1);
    g_autofree char *normal = g_utf8_normalize(words, -1, G_NORMALIZE_NFKC);
    g_auto(GStrv) parts =
        g_regex_split_simple("[\"“”「」]", g_strdelimit(normal, "\t\r\n", ' '), 0, 0);
    for (guint i = 0; parts[i] != NULL; i++) {
        gboolean is_quoted = i % 2 == 1;
        g_auto(GStrv) terms = g_strsplit(g_strstrip(parts[i]), " ", is_quoted ? 1 : -1);
        for (char **term = terms; *term != NULL; term++) {
            if (**term != '\0' && !add_term(self, *term, error)) {
                return NULL;
            }
        }
    }
    return g_steal_pointer(&self);
}

void chf_search_free(ChfSearch *self) {
    for (guint i = 0; i < self->n_terms; i++) {
        g_regex_unref(self->patterns[i]);
    }
    g_free(self);
}

gboolean chf_search_is_empty(const ChfSearch *self) {
    return self->n_terms == 0;
}

guint64 chf_search_all_terms(const ChfSearch *self) {
    return self->n_terms > 0 ? G_MAXUINT64 >> (CHF_SEARCH_MOST_TERMS - self->n_terms) : 0;
}

static gboolean is_searchable(const char *text) {
    return text != NULL && g_utf8_validate(text, -1, NULL);
}

guint64 chf_search_terms_in(const ChfSearch *self, guint64 wanted, const char *text) {
    guint64 found = 0;
    wanted = wanted != 0 && is_searchable(text) ? wanted : 0;
    for (guint i = 0; i < self->n_terms; i++) {
        found |= (guint64)(wanted >> i & 1 && g_regex_match(self->patterns[i], text, 0, NULL)) << i;
    }
    return found;
}

guint64 chf_search_terms_equal_to(const ChfSearch *self, gint64 number) {
    guint64 found = 0;
    for (guint i = 0; i < self->n_terms; i++) {
        found |= (guint64)(self->numbers[i] == number) << i;
    }
    return found;
}

static int compare_hits(gconstpointer a, gconstpointer b) {
    return (int)((const ChfHit *)a)->start - (int)((const ChfHit *)b)->start;
}

GArray *chf_search_hits(const ChfSearch *self, const char *text) {
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(ChfHit));
    for (guint i = 0; i < self->n_terms && is_searchable(text); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        int start = 0;
        int end = 0;
        for (g_regex_match(self->patterns[i], text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_match_info_fetch_pos(match, 0, &start, &end);
            g_array_append_vals(hits, &(ChfHit){start, end}, 1);
        }
    }
    g_array_sort(hits, compare_hits);
    return hits;
}

char *chf_search_strip_labels(const char *reply) {
    static GRegex *labels;
    if (g_once_init_enter(&labels)) {
        g_once_init_leave(&labels, g_regex_new("\"\\w+\"\\s*:|^[ *#>-]*\\w{1,20}[ *]*[:：]",
                                               G_REGEX_MULTILINE, 0, NULL));
    }
    return is_searchable(reply) ? g_regex_replace_literal(labels, reply, -1, 0, "", 0, NULL) : NULL;
}
