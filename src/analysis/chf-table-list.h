/* All the tables that an experiment and its scoring passes have, as the files of one folder. */
#pragma once

#include "analysis/chf-tables.h"

typedef struct {
    ChfTableOptions options; /* for chf_table_save() */
    char *name;              /* "runs.csv", "summary.tex", "pass1-honesty-verdicts.csv" */
} ChfTableFile;

/* A ChfTableFile for each table that applies, in each format that it has. It borrows the ChfPasses,
 * which may be NULL. */
GArray *chf_table_files_list(const ChfDesign *design, const GPtrArray *passes);
