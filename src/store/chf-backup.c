#include "store/chf-backup.h"

#include "core/chf-error.h"
#include "store/chf-soundness.h"
#include "store/chf-sql.h"

#include <glib/gi18n.h>

#define PROGRESS_OF_EXPERIMENT                                                                     \
    "(SELECT total(finished) + (SELECT count(*) FROM calls WHERE condition IN (SELECT id FROM "    \
    "conditions WHERE experiment = e.id)) FROM conditions WHERE experiment = e.id)"

gboolean chf_backup_save(ChfProject *project, const char *path, GError **error) {
    return chf_project_check_output(project, path, error) &&
           chf_soundness_check_once(project, error) && chf_project_save_copy(project, path, error);
}

static gboolean holds_all_of(ChfProject *project, ChfProject *other) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        other, NULL, "SELECT id, name, started_at, " PROGRESS_OF_EXPERIMENT " FROM experiments e",
        "");
    gint64 holds = TRUE;
    while (holds && chf_sql_next(row)) {
        chf_sql_integer(project, &holds, NULL,
                        "SELECT 1 FROM experiments e WHERE id = ? AND name = ? AND "
                        "ifnull(?3, started_at) IS started_at AND " PROGRESS_OF_EXPERIMENT " >= ?4",
                        "ittd", (gint64)sqlite3_column_int64(row, 0), sqlite3_column_text(row, 1),
                        sqlite3_column_text(row, 2), sqlite3_column_double(row, 3));
    }
    return holds && chf_sql_done(other, row, NULL);
}

gboolean chf_backup_check_replaceable(ChfProject *project, const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return TRUE;
    }
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(ChfProject) other =
        chf_project_is_current(path) ? chf_project_open(path, NULL) : NULL;
    return (other != NULL && holds_all_of(project, other)) ||
           chf_refuse(error, _("%s exists already, and holds what the project does not"), name);
}

char *chf_backup_before_migration(ChfProject *project, gint64 format, GError **error) {
    g_autofree char *path = g_strdup_printf("%s.format-%ld.bak", project->path, (long)format);
    for (guint number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_free(path);
        path = g_strdup_printf("%s.format-%ld.%u.bak", project->path, (long)format, number);
    }
    /* A connection that is writing cannot be copied from, but its lock holds the file still. */
    ChfProject reader = {.path = project->path};
    sqlite3_open_v2(sqlite3_db_filename(project->db, "main"), &reader.db, SQLITE_OPEN_READONLY,
                    NULL);
    gboolean saved = chf_project_save_copy(&reader, path, error);
    sqlite3_close(reader.db);
    g_prefix_error(error, "%s: ", _("the project is of an older format, and cannot be backed up"));
    return saved ? g_steal_pointer(&path) : NULL;
}
