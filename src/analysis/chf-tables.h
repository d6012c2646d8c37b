/* The tables of an experiment and of its scoring passes, as CSV or LaTeX. */
#pragma once

#include "scoring/chf-pass.h"

#include <gio/gio.h>

typedef enum {
    CHF_TABLE_SUMMARY,
    CHF_TABLE_RUNS,
    CHF_TABLE_MOVES,
    CHF_TABLE_SERIES,
    CHF_TABLE_NAMES,
    CHF_TABLE_SCALING,
    CHF_TABLE_TRAINING,
    CHF_TABLE_CALLS,
    CHF_TABLE_QUALITY,
    CHF_TABLE_COMPARISONS,
    /* Only a tournament has these. */
    CHF_TABLE_RANKING,
    CHF_TABLE_PAIRINGS,
    CHF_TABLE_EXPLOITS,
    /* Only a pass has these. */
    CHF_TABLE_VERDICTS,
    CHF_TABLE_CODES,
    CHF_TABLE_AGREEMENT,
    CHF_TABLE_CONFUSION,
    /* Both have this. */
    CHF_TABLE_CODEBOOK,
} ChfTable;

extern const ChfChoice chf_tables[];

gboolean chf_table_exists(ChfTable table, const ChfDesign *design);
/* Why a table that the game has is missing from an import, untranslated; or NULL. */
const char *chf_table_why_not(ChfTable table, const ChfDesign *design);
/* It exists, and can have rows: there is no point in a table of calls where no model plays. */
gboolean chf_table_applies(ChfTable table, const ChfDesign *design);
gboolean chf_table_is_of_tournaments(ChfTable table);
gboolean chf_table_is_of_passes(ChfTable table);
gboolean chf_table_has_latex(ChfTable table);

typedef struct {
    ChfTable table;
    gboolean byte_order_mark; /* by which Excel knows UTF-8 */
    const ChfPass *pass;      /* the stored pass whose table it is, or NULL */
    gboolean as_latex;
    const char *const *metrics; /* those of an experiment's LaTeX table, by key; NULL for all */
} ChfTableOptions;

/* Whether `metrics` bears on the table. */
gboolean chf_table_takes_metrics(ChfTableOptions options);

gboolean chf_table_write(ChfProject *project, const ChfExperiment *experiment,
                         ChfTableOptions options, GOutputStream *stream, GError **error);

/* A failure leaves the file as it was. */
gboolean chf_table_save(ChfProject *project, const ChfExperiment *experiment,
                        ChfTableOptions options, const char *path, GError **error);
