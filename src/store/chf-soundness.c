#include "store/chf-soundness.h"

#include "core/chf-data.h"
#include "store/chf-sql.h"

#include <glib/gi18n.h>

/* A line for each column of a table, and for each of its unique indexes. */
static const char shape_query[] =
    "SELECT format('%s %s %d %d %d', c.name, c.type, c.\"notnull\", c.pk, c.hidden) FROM "
    "pragma_table_xinfo(?1) c UNION ALL SELECT 'unique ' || (SELECT group_concat(name) FROM "
    "pragma_index_info(i.name)) FROM pragma_index_list(?1) i WHERE \"unique\"";

static const char ordinary_tables[] = "SELECT name FROM pragma_table_list WHERE schema = 'main' "
                                      "AND type = 'table' AND name NOT GLOB 'sqlite_*'";

static GHashTable *new_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Each line of each table's shape, after the table's name. */
static GHashTable *read_shapes(ChfProject *project, GError **error) {
    g_autoptr(GHashTable) lines = new_set();
    g_autoptr(sqlite3_stmt) table = chf_sql_prepare(project, error, ordinary_tables, "");
    g_autoptr(sqlite3_stmt) line =
        table != NULL ? chf_sql_prepare(project, error, shape_query, "") : NULL;
    while (line != NULL && chf_sql_next(table)) {
        const char *name = (const char *)sqlite3_column_text(table, 0);
        sqlite3_bind_text(line, 1, name, -1, SQLITE_TRANSIENT);
        while (chf_sql_next(line)) {
            g_hash_table_add(lines, g_strjoin(" ", name, sqlite3_column_text(line, 0), NULL));
        }
        if (!chf_sql_done(project, line, error)) {
            return NULL;
        }
    }
    return line != NULL && chf_sql_done(project, table, error) ? g_steal_pointer(&lines) : NULL;
}

static gpointer read_wanted_shapes(gpointer none) {
    ChfProject blank = {0};
    g_autofree char *schema = chf_data_text("schema.sql");
    sqlite3_open(":memory:", &blank.db);
    sqlite3_exec(blank.db, schema, NULL, NULL, NULL);
    GHashTable *shapes = read_shapes(&blank, NULL);
    sqlite3_close(blank.db);
    return shapes;
}

static gboolean say_altered(ChfProject *project, const char *line, GError **error) {
    g_autofree char *table = g_utf8_make_valid(line, (gssize)strcspn(line, " "));
    g_autofree char *cause =
        g_strdup_printf(_("its table “%s” is missing or has been altered"), table);
    return chf_sql_damaged(project, cause, error);
}

/* Their columns are the games', and a query names any that is missing. A computed one could take
 * for ever, and without the key a run could count twice. */
static gboolean check_tables_of_runs(ChfProject *project, GError **error) {
    g_autoptr(sqlite3_stmt) row =
        chf_sql_prepare(project, error,
                        "SELECT t.name FROM pragma_table_list t WHERE schema = 'main' AND t.type "
                        "IN ('table', 'virtual') AND "
                        "(t.name LIKE 'runs!_%' ESCAPE '!' OR t.name LIKE 'pilot!_runs!_%' ESCAPE "
                        "'!') AND (t.type = 'virtual' OR "
                        "(SELECT total(name = 'moves') > 0 AND (total(pk) <> 1 OR total(pk AND "
                        "name = 'id' AND type = 'INTEGER') = 0 OR "
                        "total(hidden AND name NOT IN ('condition', 'replication')) > 0) FROM "
                        "pragma_table_xinfo(t.name))) "
                        "AND replace(replace(lower(t.name), 'pilot_', ''), '_', '-') IN (SELECT "
                        "'runs-' || game FROM experiments)",
                        "");
    return chf_sql_next(row)
               ? say_altered(project, (const char *)sqlite3_column_text(row, 0), error)
               : chf_sql_done(project, row, error);
}

/* What has passed a check in this program. */
static GMutex lock;
static GHashTable *passed;

static char *name_check(const ChfProject *project, gint64 variant) {
    return g_strdup_printf("%lx %lx %lx %s", (gulong)project->device, (gulong)project->inode,
                           (gulong)variant, project->path);
}

static gboolean has_passed(const char *check) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    passed = passed != NULL ? passed : new_set();
    return g_hash_table_contains(passed, check);
}

static gboolean note_passed(const char *check) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_hash_table_add(passed, g_strdup(check));
    return TRUE;
}

static gboolean check_shapes(ChfProject *project, GError **error) {
    static GOnce wanted = G_ONCE_INIT;
    g_autoptr(GHashTable) found = read_shapes(project, error);
    GHashTableIter lines;
    g_hash_table_iter_init(&lines, g_once(&wanted, read_wanted_shapes, NULL));
    for (gpointer line = NULL; found != NULL && g_hash_table_iter_next(&lines, &line, NULL);) {
        if (!g_hash_table_contains(found, line)) {
            return say_altered(project, line, error);
        }
    }
    return found != NULL && check_tables_of_runs(project, error);
}

gboolean chf_soundness_check_tables(ChfProject *project, GError **error) {
    gint64 version = 0;
    if (!chf_sql_integer(project, &version, error, "PRAGMA schema_version", "")) {
        return FALSE;
    }
    g_autofree char *check = name_check(project, version);
    return has_passed(check) || (check_shapes(project, error) && note_passed(check));
}

static gboolean check_pages(ChfProject *project, const char *pragma, GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(project, error, pragma, "");
    g_autofree char *verdict = chf_sql_next(row) ? chf_sql_text(row, 0) : NULL;
    return chf_sql_done(project, row, error) &&
           (g_strcmp0(verdict, "ok") == 0 ||
            chf_sql_damaged(project, _("it fails SQLite’s integrity check, and is left as it is"),
                            error));
}

gboolean chf_soundness_check_once(ChfProject *project, GError **error) {
    g_autofree char *check = name_check(project, G_MININT64);
    return has_passed(check) ||
           (check_pages(project, "PRAGMA quick_check(1)", error) && note_passed(check));
}

gboolean chf_soundness_check_fully(ChfProject *project, GError **error) {
    return check_pages(project, "PRAGMA integrity_check(1)", error);
}
