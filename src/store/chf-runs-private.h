#pragma once

#include "store/chf-runs.h"
#include "store/chf-sql.h"

const char *chf_runs_table(const ChfGame *game, gboolean of_pilots);
gboolean chf_runs_create_table(ChfProject *project, const ChfGame *game, gboolean of_pilots,
                               GError **error);
/* Gives the game's tables, where they exist, the columns that they lack, and fills in those that
 * the game can work out. */
gboolean chf_runs_complete_tables(ChfProject *project, const ChfGame *game, GError **error);
gboolean chf_runs_delete(ChfProject *project, gint64 experiment, GError **error);

/* The type decides which part of `value` is bound. Text is not copied. */
static inline void chf_runs_bind(sqlite3_stmt *statement, int place, ChfColumnType type,
                                 ChfValue value) {
    if (type == CHF_COLUMN_TEXT) {
        sqlite3_bind_text(statement, place, value.text, -1, SQLITE_STATIC);
    } else if (isnan(value.number)) {
        sqlite3_bind_null(statement, place);
    } else if (type == CHF_COLUMN_INTEGER) {
        sqlite3_bind_int64(statement, place, (gint64)value.number);
    } else {
        sqlite3_bind_double(statement, place, value.number);
    }
}
