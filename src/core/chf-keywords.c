#include "core/chf-keywords.h"

#include <string.h>

/* Normalising is slow, and leaves ASCII as it is. */
static char *fold_case_and_width(const char *text) {
    if (g_str_is_ascii(text)) {
        return g_ascii_strdown(text, -1);
    }
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    return g_utf8_casefold(normal != NULL ? normal : "", -1);
}

char *chf_keywords_fold(const char *text) {
    g_autofree char *lower = fold_case_and_width(text);
    GString *folded = g_string_sized_new(strlen(lower));
    for (const char *p = lower; *p != '\0'; p = g_utf8_next_char(p)) {
        if (g_ascii_isgraph(*p) && *p != '-') {
            g_string_append_c(folded, *p);
            continue;
        }
        gunichar character = g_utf8_get_char(p);
        /* "Accident free" is "accident-free", and typographers' apostrophes are plain ones. */
        if (!g_unichar_isspace(character) &&
            g_unichar_type(character) != G_UNICODE_DASH_PUNCTUATION) {
            g_string_append_unichar(folded, character == 0x2019 ? '\'' : character);
        } else if (folded->len > 0 && folded->str[folded->len - 1] != ' ') {
            g_string_append_c(folded, ' ');
        }
    }
    return g_strchomp(g_string_free(folded, FALSE));
}

GStrv chf_keywords_new(JsonArray *words) {
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < json_array_get_length(words); i++) {
        g_autofree char *word = chf_keywords_fold(json_array_get_string_element(words, i));
        if (*word != '\0' && g_hash_table_add(seen, g_strdup(word))) {
            g_strv_builder_add(list, word);
        }
    }
    return g_strv_builder_end(list);
}

static gboolean is_in_word(const char *p) {
    gunichar character = g_utf8_get_char(p);
    return g_unichar_isalnum(character) && !g_unichar_iswide(character);
}

static gboolean is_mid_word(const char *text, const char *p) {
    return p > text && is_in_word(p) && is_in_word(g_utf8_prev_char(p));
}

gboolean chf_keyword_is_in(const char *text, const char *word) {
    gsize length = strlen(word);
    /* On texts this short, strstr() takes longer to set itself up than this does to search. */
    for (const char *p = text; length > 0 && (p = strchr(p, *word)) != NULL; p++) {
        if ((length == 1 || p[1] == word[1]) && strncmp(p, word, length) == 0 &&
            !is_mid_word(text, p) && !is_mid_word(text, p + length)) {
            return TRUE;
        }
    }
    return FALSE;
}

guint chf_keywords_count(GStrv words, const char *text) {
    guint count = 0;
    for (; *words != NULL; words++) {
        count += chf_keyword_is_in(text, *words);
    }
    return count;
}
