/* From a design's factors to its conditions. */
#pragma once

#include "core/chf-condition.h"

/* Appends to `conditions` a ChfCondition for each combination of levels of a resolved design. */
gboolean chf_sweep_expand(JsonObject *design, GPtrArray *conditions, GError **error);

/* Whether some table of the game has a column of that name, which a factor therefore cannot. */
gboolean chf_sweep_is_column(const ChfGame *game, const char *name);
