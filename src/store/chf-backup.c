#include "store/chf-backup.h"

#include "store/chf-soundness.h"
#include "store/chf-sql.h"

#include <glib/gi18n.h>

gboolean chf_backup_save(ChfProject *project, const char *path, GError **error) {
    return chf_project_check_output(project, path, error) &&
           chf_soundness_check_once(project, error) && chf_project_save_copy(project, path, error);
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
