#include "core/chf-file-name.h"

#include <glib.h>

#define MOST_CHARACTERS 40

char *chf_file_stem(const char *name) {
    GString *stem = g_string_new(NULL);
    for (int i = 0; i < MOST_CHARACTERS && *name != '\0'; i++, name = g_utf8_next_char(name)) {
        gunichar character = g_utf8_get_char(name);
        if (g_unichar_isalnum(character)) {
            g_string_append_unichar(stem, g_unichar_tolower(character));
        } else if (stem->len > 0 && !g_str_has_suffix(stem->str, "-")) {
            g_string_append_c(stem, '-');
        }
    }
    g_string_truncate(stem, stem->len - g_str_has_suffix(stem->str, "-"));
    return g_string_free(stem, FALSE);
}
