/* What sets overlaid experiments apart, besides the factors that a legend names. */
#pragma once

#include "charts/chf-overlay.h"

/* Appends the settings in which the experiments differ, if there are any, going by the conditions
 * that are `shown`. Imported results have no settings. */
void chf_overlay_say_differences(const ChfOverlay *self, const gboolean *shown, GString *note);
