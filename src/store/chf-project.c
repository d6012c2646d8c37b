#include "store/chf-project.h"

#include "core/chf-data.h"
#include "core/chf-error.h"
#include "store/chf-locks.h"
#include "store/chf-migrate.h"
#include "store/chf-soundness.h"
#include "store/chf-sql.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/file.h>

#define BUSY_MILLISECONDS 60000
#define SETTLE_MILLISECONDS 2000
#define FEW_PAGES 200

static ChfProject *connect_to(const char *path, const char *location, GError **error) {
    chf_locks_protect();
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on a file's size is an error, as a full disk is */
    g_autoptr(ChfProject) self = g_new0(ChfProject, 1);
    self->path = g_strdup(path);
    self->claims = -1;
    if (sqlite3_open_v2(location, &self->db,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI,
                        NULL) != SQLITE_OK) {
        chf_sql_fail(self, error);
        return NULL;
    }
    sqlite3_busy_timeout(self->db, BUSY_MILLISECONDS);
    chf_sql_distrust(self);
    return g_steal_pointer(&self);
}

static gboolean check_format(const char *name, gint64 format, GError **error) {
    if (format < 1) {
        return chf_refuse(error, _("%s is not a Chaffer project"), name);
    }
    return format <= CHF_PROJECT_FORMAT ||
           chf_refuse(error,
                      _("%s was made by a newer version of Chaffer (format %ld; this one reads "
                        "format %d)"),
                      name, (long)format, CHF_PROJECT_FORMAT);
}

/* Reads the header without the recovery or the side files that opening a database can bring. */
static gboolean check_header(const char *path, const char *name, gint64 *format, GError **error) {
    struct {
        char magic[60];
        guint32 user_version, vacuum_mode, application_id;
    } header;
    FILE *file = g_fopen(path, "rbe");
    if (file == NULL) {
        return chf_refuse(error, _("%s cannot be read: %s"), name, g_strerror(errno));
    }
    gboolean whole = fread(&header, sizeof header, 1, file) == 1;
    fclose(file);
    if (!whole || strncmp(header.magic, "SQLite format 3", sizeof header.magic) != 0 ||
        GUINT32_FROM_BE(header.application_id) != CHF_PROJECT_APPLICATION_ID) {
        return chf_refuse(error, _("%s is not a Chaffer project"), name);
    }
    *format = GUINT32_FROM_BE(header.user_version);
    return check_format(name, *format, error);
}

/* Even to read, SQLite makes files beside the project. Where it cannot make them, or could not take
 * them away, it is told that nothing will change; unless there is a log, which must be read. */
static char *locate(const char *absolute) {
    g_autofree char *real = realpath(absolute, NULL);
    g_autofree char *folder = g_path_get_dirname(real != NULL ? real : absolute);
    g_autofree char *log = g_strconcat(real, "-wal", NULL);
    if ((g_access(absolute, W_OK) == 0 && g_access(folder, W_OK) == 0) ||
        g_file_test(log, G_FILE_TEST_EXISTS)) {
        return g_strdup(absolute);
    }
    g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
    return g_strconcat(uri, "?mode=ro&immutable=1", NULL);
}

ChfProject *chf_project_open(const char *path, GError **error) {
    g_autofree char *name = g_filename_display_name(path);
    /* Absolute, or SQLite would take ":memory:" and "file:" for something else. */
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!g_file_test(absolute, G_FILE_TEST_IS_REGULAR)) {
        chf_refuse(error,
                   g_file_test(absolute, G_FILE_TEST_EXISTS) ? _("%s is not a Chaffer project")
                                                             : _("%s does not exist"),
                   name);
        return NULL;
    }
    gint64 format = 0;
    if (!check_header(absolute, name, &format, error)) {
        return NULL;
    }
    g_autofree char *location = locate(absolute);
    GStatBuf file = {0};
    g_stat(absolute, &file);
    g_autoptr(ChfProject) self = connect_to(path, location, error);
    g_autoptr(GError) failure = NULL;
    if (self == NULL) {
        return NULL;
    }
    self->device = file.st_dev;
    self->inode = file.st_ino;
    if (!chf_sql_integer(self, &format, &failure, "PRAGMA user_version", "") ||
        !check_format(name, format, &failure) ||
        (format == CHF_PROJECT_FORMAT && !chf_soundness_check_tables(self, &failure))) {
        chf_refuse(error, "%s", failure->message);
        return NULL;
    }
    return format == CHF_PROJECT_FORMAT || chf_migrate(self, error) ? g_steal_pointer(&self) : NULL;
}

/* Fills the new file at `location`, which is to become `path`. */
typedef gboolean (*Filler)(ChfProject *source, const char *path, const char *location,
                           GError **error);

static gboolean write_empty_project(ChfProject *none, const char *path, const char *location,
                                    GError **error) {
    g_autoptr(ChfProject) self = connect_to(path, location, error);
    g_autofree char *schema = chf_data_text("schema.sql");
    /* Large pages make the rows of a million runs quicker to write and to scan. */
    g_autofree char *script = g_strdup_printf(
        "PRAGMA page_size = 32768; BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d;\n"
        "%s COMMIT; PRAGMA journal_mode = WAL",
        CHF_PROJECT_APPLICATION_ID, CHF_PROJECT_FORMAT, schema);
    return self != NULL && (sqlite3_exec(self->db, script, NULL, NULL, NULL) == SQLITE_OK ||
                            chf_sql_fail(self, error));
}

static gboolean refuse_creating(const char *path, int code, GError **error) {
    g_autofree char *name = g_filename_display_name(path);
    return chf_refuse(error, _("%s cannot be created: %s"), name, g_strerror(code));
}

/* With no log, the file can be read in a read-only folder. A small one is mostly the unused ends of
 * its pages, unless they are small too. */
static gboolean write_compactly(ChfProject *source, const char *path, const char *location,
                                GError **error) {
    g_assert(source != NULL);
    if (!chf_sql_run(source, NULL, "VACUUM INTO ?", "t", location)) {
        /* The fault is the new file's, and an error of the source's would name the project. */
        g_autofree char *name = g_filename_display_name(path);
        g_set_error(error, CHF_ERROR, CHF_ERROR_STORAGE, _("%s cannot be created: %s"), name,
                    sqlite3_errmsg(source->db));
        return FALSE;
    }
    g_autoptr(ChfProject) copy = connect_to(path, location, error);
    gint64 pages = 0;
    return copy != NULL && chf_sql_integer(copy, &pages, error, "PRAGMA page_count", "") &&
           (pages > FEW_PAGES || (chf_sql_run(copy, error, "PRAGMA page_size = 4096", "") &&
                                  chf_sql_run(copy, error, "VACUUM", "")));
}

static gboolean write_page_by_page(ChfProject *source, const char *path, const char *location,
                                   GError **error) {
    g_assert(source != NULL);
    g_autoptr(ChfProject) copy = connect_to(path, location, error);
    return copy != NULL && chf_sql_run(copy, error, "PRAGMA journal_mode = OFF", "") &&
           chf_sql_copy(copy, source->db, error);
}

/* Makes a project beside `path`, to be moved there whole, and returns its name. */
static char *create_beside(const char *path, Filler fill, ChfProject *source, GError **error) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *temporary = g_strconcat(absolute, ".XXXXXX", NULL);
    /* A copy is no more open to others than its source. */
    GStatBuf original;
    int mode = source != NULL && g_stat(source->path, &original) == 0 ? (int)original.st_mode | 0600
                                                                      : 0666;
    int descriptor = g_mkstemp_full(temporary, 0, mode & 0666);
    if (descriptor < 0) {
        refuse_creating(path, errno, error);
        return NULL;
    }
    gboolean written =
        fill(source, path, temporary, error) &&
        (source == NULL || g_fsync(descriptor) == 0 || refuse_creating(path, errno, error));
    g_close(descriptor, NULL);
    if (!written) {
        g_unlink(temporary);
        return NULL;
    }
    return g_steal_pointer(&temporary);
}

void chf_project_remove_log(const char *path) {
    g_autofree char *log = g_strconcat(path, "-wal", NULL);
    g_autofree char *log_index = g_strconcat(path, "-shm", NULL);
    g_unlink(log);
    g_unlink(log_index);
}

static gboolean create(const char *path, Filler fill, ChfProject *source, gboolean replace,
                       GError **error) {
    g_autofree char *temporary = create_beside(path, fill, source, error);
    if (temporary == NULL) {
        return FALSE;
    }
    /* Programs that start together take turns, so that none replaces what another has just made. */
    g_autofree char *folder = g_path_get_dirname(path);
    int folder_lock = g_open(folder, O_RDONLY | O_CLOEXEC, 0);
    flock(folder_lock, LOCK_EX);
    gboolean made =
        source == NULL || !g_cancellable_set_error_if_cancelled(source->cancellable, error);
    if (made && (replace || !g_file_test(path, G_FILE_TEST_EXISTS))) {
        chf_project_remove_log(path);
        made = g_rename(temporary, path) == 0 || refuse_creating(path, errno, error);
    }
    close(folder_lock);
    g_unlink(temporary);
    return made;
}

gboolean chf_project_create(const char *path, GError **error) {
    return create(path, write_empty_project, NULL, TRUE, error);
}

gboolean chf_project_save_compact(ChfProject *self, const char *path, GError **error) {
    return create(path, write_compactly, self, TRUE, error);
}

gboolean chf_project_save_copy(ChfProject *self, const char *path, GError **error) {
    return create(path, write_page_by_page, self, TRUE, error);
}

ChfProject *chf_project_clone(ChfProject *self, GError **error) {
    g_autoptr(ChfProject) clone = connect_to(self->path, "", error);
    if (clone == NULL || !chf_sql_copy(clone, self->db, error)) {
        g_prefix_error(error, "%s: ", _("a working copy cannot be made in the temporary folder"));
        return NULL;
    }
    clone->is_private = TRUE;
    return g_steal_pointer(&clone);
}

ChfProject *chf_project_open_or_create(const char *path, GError **error) {
    return g_file_test(path, G_FILE_TEST_EXISTS) ||
                   create(path, write_empty_project, NULL, FALSE, error)
               ? chf_project_open(path, error)
               : NULL;
}

void chf_project_close(ChfProject *self) {
    sqlite3_finalize(self->last_runs_query);
    sqlite3_close(self->db);
    if (self->claims >= 0) {
        close(self->claims);
    }
    g_free(self->path);
    g_free(self);
}

const char *chf_project_path(const ChfProject *self) {
    return self->path;
}

gboolean chf_project_check_output(const ChfProject *self, const char *path, GError **error) {
    GStatBuf ours;
    GStatBuf output;
    return g_stat(self->path, &ours) != 0 || g_stat(path, &output) != 0 ||
           ours.st_dev != output.st_dev || ours.st_ino != output.st_ino ||
           chf_refuse(error, _("the output would overwrite the project itself"));
}

gboolean chf_project_settle(ChfProject *self) {
    sqlite3_busy_timeout(self->db, SETTLE_MILLISECONDS);
    int result = sqlite3_wal_checkpoint_v2(self->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(self->db, BUSY_MILLISECONDS);
    return result == SQLITE_OK;
}

gboolean chf_project_hold_still(ChfProject *self, GError **error) {
    return chf_sql_run(self, error, "BEGIN", "") &&
           chf_sql_run(self, error, "SELECT count(*) FROM experiments", "");
}

JsonObject *chf_project_load_preference(ChfProject *self, const char *key, GError **error) {
    g_autoptr(sqlite3_stmt) row =
        chf_sql_prepare(self, error, "SELECT value FROM preferences WHERE key = ?", "t", key);
    if (chf_sql_next(row)) {
        return chf_sql_json(self, row, 0, error);
    }
    return chf_sql_done(self, row, error) ? json_object_new() : NULL;
}

gboolean chf_project_save_preference(ChfProject *self, const char *key, JsonObject *value,
                                     GError **error) {
    g_autofree char *text = chf_json_object_text(value, CHF_JSON_COMPACT);
    return chf_sql_begin(self, error) &&
           chf_sql_end(
               self,
               chf_sql_run(self, error, "REPLACE INTO preferences VALUES (?, ?)", "tt", key, text),
               error);
}
