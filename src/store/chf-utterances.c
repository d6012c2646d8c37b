#include "store/chf-utterances.h"

#include "store/chf-sql.h"

gboolean chf_utterances_read(ChfProject *project, const ChfCondition *condition, gint64 replication,
                             ChfUtteranceFunc func, gpointer data, GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error,
        "SELECT reply, reading, reasoning FROM calls INDEXED BY calls_by_run WHERE condition = ? "
        "AND replication = ? AND NOT past_end AND purpose <> '" CHF_PURPOSE_EMBED "'",
        "ii", condition->id, replication);
    for (gboolean going = TRUE; going && chf_sql_next(row);) {
        going = func(&(ChfUtterance){(const char *)sqlite3_column_text(row, 0),
                                     (const char *)sqlite3_column_text(row, 1),
                                     (const char *)sqlite3_column_text(row, 2)},
                     data);
    }
    return chf_sql_done(project, row, error);
}
