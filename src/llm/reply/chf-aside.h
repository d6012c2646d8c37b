/* Words beside a value that do not change it: "(he was evasive)", "— a fine car", "because …". */
#pragma once

#include <glib.h>

typedef struct {
    const char *text, *end;
    gboolean in_brackets;
} ChfAside;

/* FALSE if none begins at `p`, or it begins by taking the value back, as "(or so I say)" does. One
 * that is not in brackets runs to a semicolon or the end of the line. */
gboolean chf_aside_read(const char *p, ChfAside *aside);
