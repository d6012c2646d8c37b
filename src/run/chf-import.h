/* From a file's rows to an experiment whose runs were played elsewhere. */
#pragma once

#include "core/chf-importer.h"
#include "store/chf-imported.h"

#include <gio/gio.h>

#define CHF_IMPORT_MAX_FACTORS 20

typedef struct {
    const char *name;
    const ChfGame *game;                 /* one with an importer */
    int columns[CHF_IMPORT_MAX_COLUMNS]; /* the table's for each of the importer's, or -1 */
    ChfImportFactor factors[CHF_IMPORT_MAX_FACTORS];
    guint n_factors;
    JsonObject *rules; /* those of the importer's that are not left to their defaults */
} ChfImportPlan;

/* A checked file, ready to be stored. It needs the table no more. */
typedef struct {
    ChfDesign *design;
    GHashTable *runs; /* from each condition to what the importer read of it */
    GString *remarks;
    guint rows_left_out; /* as they came after the end of their run */
    guint copies;        /* runs whose moves are those of an earlier one of their condition */
} ChfImport;

/* Refuses a game that there is not, or that has no importer. */
const ChfGame *chf_import_find_game(const char *key, GError **error);

/* A rule's value as it is typed: a list has commas between its texts, and what is no JSON is text.
 */
JsonNode *chf_import_read_rule(const ChfParam *param, const char *text);

/* The table's column whose heading suggests that it is one of the importer's, or -1. */
int chf_import_guess_column(const ChfDelimited *table, const ChfImporter *importer, guint column);

/* The game that finds the most of its required columns in the table. */
const ChfGame *chf_import_guess_game(const ChfDelimited *table);

/* Checks every row and works out the runs. It touches no project. */
ChfImport *chf_import_new(const ChfDelimited *table, const ChfImportPlan *plan,
                          GCancellable *cancellable, GError **error);
void chf_import_free(ChfImport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfImport, chf_import_free)

/* As chf_imported_store(). */
ChfExperiment *chf_import_store(const ChfImport *self, ChfProject *project, GError **error);

/* "40 runs in 1 condition.", and what was left out or is there twice. */
char *chf_import_describe(const ChfImport *self);
