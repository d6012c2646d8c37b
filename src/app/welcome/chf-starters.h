/* The lists that a project, and an experiment, are started from. */
#pragma once

#include "core/chf-json.h"

#include <gtk/gtk.h>

/* Rows that activate "win.add-preset". */
void chf_presets_fill(GtkBox *box);

/* The design that such a row names, with every default resolved. */
JsonObject *chf_preset_load(GVariant *target);

/* Rows that activate "win.open-path". Returns whether there are any. */
gboolean chf_recent_fill(GtkListBox *list);
void chf_recent_add(const char *path);
