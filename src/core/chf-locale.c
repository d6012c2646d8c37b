#include "core/chf-locale.h"

#include <glib/gi18n.h>
#include <locale.h>

void chf_locale_init(void) {
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, CHF_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
