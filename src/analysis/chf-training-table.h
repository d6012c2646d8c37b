/* The training curves: a row for each condition, policy and point. */
#pragma once

#include "analysis/chf-rows.h"

/* The names of the columns that depend on the game. */
GStrv chf_training_table_measures(const ChfGame *game);

gboolean chf_training_table_write(ChfProject *project, const ChfExperiment *experiment,
                                  ChfRows *rows, GError **error);
