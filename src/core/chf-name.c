#include "core/chf-name.h"

char *chf_name_tidy(const char *text) {
    g_autofree char *normal = g_strstrip(g_utf8_normalize(text, -1, G_NORMALIZE_NFKC));
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *p = normal; *p != '\0'; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        if (g_unichar_iscntrl(c) || (c != ' ' && g_unichar_isspace(c))) {
            return NULL;
        }
        if (g_unichar_type(c) != G_UNICODE_FORMAT && !(c == ' ' && p[1] == ' ')) {
            g_string_append_unichar(name, c);
        }
    }
    glong length = g_utf8_strlen(g_strstrip(name->str), -1);
    return length > 0 && length <= CHF_NAME_MAX_CHARACTERS ? g_strdup(name->str) : NULL;
}

char *chf_name_fold(const char *name) {
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
}
