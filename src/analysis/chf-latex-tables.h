/* Summaries, comparisons and rankings as LaTeX. */
#pragma once

#include "analysis/chf-comparisons.h"
#include "analysis/chf-tables.h"

/* Of a table for which chf_table_has_latex() holds. */
char *chf_latex_table(ChfProject *project, ChfDesign *design, ChfTableOptions options,
                      GError **error);

char *chf_latex_comparisons(const ChfComparisons *comparisons);
