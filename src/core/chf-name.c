#include "core/chf-name.h"

static char *without_invisibles(const char *text) {
    GString *visible = g_string_new(NULL);
    for (const char *p = text; *p != '\0'; p = g_utf8_next_char(p)) {
        if (g_unichar_type(g_utf8_get_char(p)) != G_UNICODE_FORMAT) {
            g_string_append_unichar(visible, g_utf8_get_char(p));
        }
    }
    return g_string_free(visible, FALSE);
}

char *chf_name_tidy(const char *text) {
    /* First, or what they kept apart would merge when the name is tidied again. */
    g_autofree char *visible = without_invisibles(text);
    g_autofree char *normal = g_strstrip(g_utf8_normalize(visible, -1, G_NORMALIZE_NFKC));
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *p = normal; *p != '\0'; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        if (g_unichar_iscntrl(c) || (c != ' ' && g_unichar_isspace(c))) {
            return NULL;
        }
        if (c != ' ' || p[1] != ' ') {
            g_string_append_unichar(name, c);
        }
    }
    glong length = g_utf8_strlen(name->str, -1);
    return length > 0 && length <= CHF_NAME_MAX_CHARACTERS ? g_strdup(name->str) : NULL;
}

char *chf_name_fold(const char *name) {
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
}
