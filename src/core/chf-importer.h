/* How a game takes results that were played elsewhere, from the rows of a file. */
#pragma once

#include "core/chf-condition.h"
#include "core/chf-delimited.h"

#define CHF_IMPORT_MAX_COLUMNS 16

/* The rows of one condition. */
typedef struct {
    const ChfDelimited *table;
    const guint *rows; /* in the file's order */
    guint n_rows;
    /* For each of the importer's columns: its place in the table, and, unless it is text, its
     * number in each of the table's rows. */
    int columns[CHF_IMPORT_MAX_COLUMNS];
    double *numbers[CHF_IMPORT_MAX_COLUMNS];
} ChfImportRows;

typedef struct {
    void (*func)(const ChfOutcome *outcome, gpointer data);
    gpointer data;
} ChfOutcomeSink;

struct ChfImporter {
    const char *layout; /* a sentence that says what a row is */
    const ChfColumn *columns;
    /* For each column, headings that often mean it, with spaces between and the likeliest first. */
    const char *const *other_headings;
    const char *const *rules; /* the keys of those that bear on imported runs, and then NULL */
    const char *found_rule; /* one of them that is found from the rows unless it is set, or NULL */

    /* Checks the rows and makes runs of them. `settings` has the game and the rules that the user
     * set, and gains what the rows show. */
    gpointer (*read)(const ChfImportRows *rows, JsonObject *settings, GError **error);
    GDestroyNotify free;
    /* Gives each run's outcome, numbered from 1, under the condition made of those settings.
     * Returns how many rows were left out because their run had ended. */
    guint (*play)(gconstpointer runs, const ChfCondition *condition, const ChfOutcomeSink *sink);
    /* Works an outcome out again from what it records, with a state from ChfGame.state_new; FALSE
     * if that is damaged. `sink` may be NULL. */
    gboolean (*replay)(gpointer state, const ChfOutcome *stored, const ChfMoveSink *sink,
                       ChfOutcome *outcome);
    /* What the rows showed of a condition, as a translated sentence. */
    char *(*describe)(const ChfCondition *condition);
};

/* An imported factor of this name is taken as the agents' temperature. */
static inline gboolean chf_import_is_temperature(const char *factor) {
    return g_ascii_strcasecmp(factor, "temperature") == 0;
}

static inline const char *chf_import_rows_text(const ChfImportRows *self, guint row, int column) {
    return chf_delimited_cell(self->table, row, (guint)self->columns[column]);
}
