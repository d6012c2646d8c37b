/* How a game takes results that were played elsewhere, from the rows of a file. */
#pragma once

#include "core/chf-condition.h"
#include "core/chf-delimited.h"

#define CHF_IMPORT_MAX_COLUMNS 16

/* For ChfImporter.why_untold, besides the run columns. */
enum { CHF_UNTOLD_MOVES = -1, CHF_UNTOLD_END = -2 };

typedef struct {
    guint column;
    const char *name;
} ChfImportFactor;

/* The rows of one condition. */
typedef struct {
    const ChfDelimited *table;
    const guint *rows; /* in the file's order */
    guint n_rows;
    /* For each of the importer's columns: its place in the table, or -1, and, unless it is text,
     * its number in each of the table's rows. */
    int columns[CHF_IMPORT_MAX_COLUMNS];
    double *numbers[CHF_IMPORT_MAX_COLUMNS];
    const ChfImportFactor *factors;
    guint n_factors;
    gconstpointer surveyed; /* what ChfImporter.survey gave */
} ChfImportRows;

typedef struct {
    void (*func)(const ChfOutcome *outcome, gpointer data);
    gpointer data;
} ChfOutcomeSink;

struct ChfImporter {
    const char *layout;       /* a sentence that says what a row is */
    const ChfColumn *columns; /* those of type CHF_COLUMN_NUMBER are sums of money */
    guint n_optional;         /* the last so many of them */
    guint may_share;          /* a bit for each of those that may be one column of the file */
    /* For each column, headings that often mean it, with spaces between and the likeliest first.
     * NULL for one that is used only when the user names it. */
    const char *const *other_headings;
    const char *const *rules; /* the keys of those that bear on imported runs, and then NULL */
    const char *found_rule; /* one of them that is found from the rows unless it is set, or NULL */
    int untold_end; /* the last of the game's ends, if only imported runs can have it; else 0 */

    /* Checks the whole table before it is parted into conditions, and adds sentences on it to
     * `remarks`, each after a space. The result is freed with g_free(). May be NULL. */
    gpointer (*survey)(const ChfImportRows *all, GString *remarks, GError **error);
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
    /* Why the condition's runs lack a run column or a CHF_UNTOLD_… part, as a ChfWhyNot gives it.
     * NULL in an importer whose runs lack nothing. */
    const char *(*why_untold)(const ChfCondition *condition, int column);
};

static inline gboolean chf_importer_requires(const ChfImporter *self, guint column) {
    return column + self->n_optional < chf_columns_count(self->columns);
}

/* NULL for a condition that was played, or whose file told it. */
static inline const char *chf_why_untold(const ChfCondition *condition, int column) {
    const ChfImporter *importer = condition->imported > 0 ? condition->game->importer : NULL;
    return importer != NULL && importer->why_untold != NULL
               ? importer->why_untold(condition, column)
               : NULL;
}

/* How many of the game's `ends` its runs can have. */
static inline guint chf_game_count_ends(const ChfGame *game, gboolean imported) {
    guint count = 0;
    while (game->ends[count].key != NULL) {
        count++;
    }
    return count - (!imported && game->importer != NULL && game->importer->untold_end > 0);
}

/* An imported factor of this name is taken as the agents' temperature. */
static inline gboolean chf_import_is_temperature(const char *factor) {
    return g_ascii_strcasecmp(factor, "temperature") == 0;
}

static inline const char *chf_import_rows_text(const ChfImportRows *self, guint row, int column) {
    return chf_delimited_cell(self->table, row, (guint)self->columns[column]);
}
