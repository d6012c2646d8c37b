/* From a design's factors to its conditions. */
#pragma once

#include "core/chf-condition.h"

/* Appends to `conditions` a ChfCondition for each combination of levels of a resolved design. */
gboolean chf_sweep_expand(JsonObject *design, GPtrArray *conditions, GError **error);

/* Why the setting at a dotted path of the design has no effect in any of its conditions,
 * untranslated; or NULL. */
const char *chf_sweep_why_idle(JsonObject *design, GPtrArray *conditions, const char *path);

/* Whether some table of the game has a column of that name, which a factor therefore cannot. */
gboolean chf_sweep_is_column(const ChfGame *game, const char *name);
