/* A scoring pass's own tables, for chf_table_write(). */
#pragma once

#include "analysis/chf-rows.h"
#include "analysis/chf-tables.h"

gboolean chf_pass_table_write(ChfProject *project, const ChfPass *pass, ChfTable table,
                              ChfRows *rows, GError **error);
