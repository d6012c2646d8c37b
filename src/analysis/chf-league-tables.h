/* A tournament's tables: the ranking, the pairings, and who exploits whom. */
#pragma once

#include "analysis/chf-rows.h"
#include "analysis/chf-tables.h"

gboolean chf_league_table_write(ChfProject *project, ChfDesign *design, ChfTable table,
                                ChfRows *rows, GError **error);
