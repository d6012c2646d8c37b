#include "store/chf-stars.h"

#include "store/chf-sql.h"

/* g_int64_hash() would put one replication of every condition in the same place. */
static guint hash_run(gconstpointer run) {
    return (guint)(*(const guint64 *)run * 0x9e3779b97f4a7c15 >> 32);
}

GHashTable *chf_stars_new(void) {
    return g_hash_table_new_full(hash_run, g_int64_equal, g_free, NULL);
}

GHashTable *chf_stars_read(ChfProject *project, const ChfExperiment *experiment, GError **error) {
    g_autoptr(GHashTable) stars = chf_stars_new();
    g_autoptr(sqlite3_stmt) row =
        chf_sql_prepare(project, error,
                        "SELECT condition << 32 | replication FROM stars WHERE condition IN "
                        "(SELECT id FROM conditions WHERE experiment = ?)",
                        "i", experiment->id);
    while (chf_sql_next(row)) {
        gint64 run = sqlite3_column_int64(row, 0);
        g_hash_table_add(stars, g_memdup2(&run, sizeof run));
    }
    return chf_sql_done(project, row, error) ? g_steal_pointer(&stars) : NULL;
}

gboolean chf_stars_write(ChfProject *project, const gint64 *runs, guint n_runs, gboolean starred,
                         GError **error) {
    if (!chf_sql_begin(project, error)) {
        return FALSE;
    }
    g_autoptr(sqlite3_stmt) change = chf_sql_prepare(
        project, error,
        starred
            ? "REPLACE INTO stars SELECT id, ?1 & 4294967295 FROM conditions WHERE id = ?1 >> 32"
            : "DELETE FROM stars WHERE (condition, replication) = (?1 >> 32, ?1 & 4294967295)",
        "");
    gboolean written = change != NULL;
    for (guint i = 0; written && i < n_runs; i++) {
        sqlite3_bind_int64(change, 1, runs[i]);
        chf_sql_next(change);
        written = chf_sql_done(project, change, error);
    }
    return chf_sql_end(project, written, error);
}
