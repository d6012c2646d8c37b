/* The points and slopes of a game's chart of time against the number of agents, as CSV. */
#pragma once

#include "analysis/chf-rows.h"

/* Why the design has no such table, untranslated; NULL if it has. */
const char *chf_scaling_why_not(const ChfDesign *design);

/* NULL if the game has no such chart. */
const ChfChartRecipe *chf_scaling_recipe(const ChfGame *game);

gboolean chf_scaling_table_write(ChfProject *project, const ChfExperiment *experiment,
                                 ChfRows *rows, GError **error);
