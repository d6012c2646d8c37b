/* The presets that an experiment is started from, by game, with a search. */
#pragma once

#include "core/chf-json.h"

#include <gtk/gtk.h>

/* Its rows activate "win.add-preset". */
void chf_presets_fill(GtkBox *box);

/* The design that such a row names, with every default resolved. */
JsonObject *chf_preset_load(GVariant *target);
