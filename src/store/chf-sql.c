#include "store/chf-sql.h"

#include "core/chf-error.h"
#include "store/chf-soundness.h"

#include <glib/gi18n.h>
#include <math.h>

void chf_sql_distrust(ChfProject *project) {
    sqlite3_db_config(project->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(project->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(project->db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(project->db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_exec(project->db, "PRAGMA cell_size_check = ON", NULL, NULL, NULL);
}

static char *explain(sqlite3 *db, const char *name) {
    int cause = sqlite3_system_errno(db);
    if (sqlite3_extended_errcode(db) == SQLITE_IOERR_WRITE) {
        return g_strdup_printf(_("%s cannot be written: the disk has failed, or your quota on it "
                                 "is used up; what it held is kept"),
                               name);
    }
    switch (sqlite3_errcode(db)) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return g_strdup_printf(_("%s is damaged: %s"), name, sqlite3_errmsg(db));
    case SQLITE_READONLY:
        return g_strdup_printf(_("%s is read-only, or its folder is; work on a copy"), name);
    case SQLITE_BUSY:
        return g_strdup_printf(_("%s is locked by another program"), name);
    case SQLITE_FULL:
        return g_strdup_printf(_("%s cannot be written, as the disk is full; what it held is kept, "
                                 "so make room and go on"),
                               name);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return g_strdup_printf(_("%s cannot be used: %s"), name,
                               cause != 0 ? g_strerror(cause) : sqlite3_errmsg(db));
    default:
        return g_strdup_printf("%s: %s", name, sqlite3_errmsg(db));
    }
}

gboolean chf_sql_fail(ChfProject *project, GError **error) {
    g_autofree char *name = g_filename_display_name(project->path);
    g_autofree char *message = explain(project->db, name);
    /* It may quote a damaged schema. */
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_set_error_literal(error, CHF_ERROR, CHF_ERROR_STORAGE, valid);
    return FALSE;
}

gboolean chf_sql_copy(ChfProject *project, sqlite3 *original, GError **error) {
    sqlite3_backup *backup = sqlite3_backup_init(project->db, "main", original, "main");
    sqlite3_backup_step(backup, -1);
    return (backup != NULL && sqlite3_backup_finish(backup) == SQLITE_OK) ||
           chf_sql_fail(project, error);
}

gboolean chf_sql_damaged(ChfProject *project, const char *cause, GError **error) {
    g_autofree char *name = g_filename_display_name(project->path);
    g_set_error(error, CHF_ERROR, CHF_ERROR_STORAGE, _("%s is damaged: %s"), name, cause);
    return FALSE;
}

static sqlite3_stmt *prepare(ChfProject *project, GError **error, const char *sql,
                             const char *types, va_list values) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(project->db, sql, -1, &statement, NULL) != SQLITE_OK) {
        chf_sql_fail(project, error);
        return NULL;
    }
    /* NOLINTBEGIN(clang-analyzer-valist.Uninitialized): it overlooks the callers' va_start(). */
    for (int i = 0; types[i] != '\0'; i++) {
        if (types[i] == 'i') {
            sqlite3_bind_int64(statement, i + 1, va_arg(values, gint64));
        } else if (types[i] == 'd') {
            sqlite3_bind_double(statement, i + 1, va_arg(values, double));
        } else {
            sqlite3_bind_text(statement, i + 1, va_arg(values, const char *), -1, SQLITE_TRANSIENT);
        }
    }
    /* NOLINTEND(clang-analyzer-valist.Uninitialized) */
    return statement;
}

sqlite3_stmt *chf_sql_prepare(ChfProject *project, GError **error, const char *sql,
                              const char *types, ...) {
    va_list values;
    va_start(values, types);
    sqlite3_stmt *statement = prepare(project, error, sql, types, values);
    va_end(values);
    return statement;
}

gboolean chf_sql_run(ChfProject *project, GError **error, const char *sql, const char *types, ...) {
    va_list values;
    va_start(values, types);
    g_autoptr(sqlite3_stmt) statement = prepare(project, error, sql, types, values);
    va_end(values);
    chf_sql_next(statement);
    return chf_sql_done(project, statement, error);
}

gboolean chf_sql_integer(ChfProject *project, gint64 *result, GError **error, const char *sql,
                         const char *types, ...) {
    va_list values;
    va_start(values, types);
    g_autoptr(sqlite3_stmt) statement = prepare(project, error, sql, types, values);
    va_end(values);
    *result = chf_sql_next(statement) ? sqlite3_column_int64(statement, 0) : 0;
    return chf_sql_done(project, statement, error);
}

gboolean chf_sql_next(sqlite3_stmt *statement) {
    return statement != NULL && sqlite3_step(statement) == SQLITE_ROW;
}

gboolean chf_sql_done(ChfProject *project, sqlite3_stmt *statement, GError **error) {
    return statement != NULL &&
           (sqlite3_reset(statement) == SQLITE_OK || chf_sql_fail(project, error));
}

double chf_sql_number(sqlite3_stmt *statement, int column) {
    sqlite3_value *value = sqlite3_column_value(statement, column);
    double number = sqlite3_value_type(value) == SQLITE_NULL ? NAN : sqlite3_value_double(value);
    return isfinite(number) ? number : NAN;
}

char *chf_sql_text(sqlite3_stmt *statement, int column) {
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return text != NULL ? g_utf8_make_valid(text, -1) : NULL;
}

JsonObject *chf_sql_json(ChfProject *project, sqlite3_stmt *statement, int column, GError **error) {
    const char *text = (const char *)sqlite3_column_text(statement, column);
    g_autoptr(GError) failure = NULL;
    JsonObject *object = chf_json_parse_object(text != NULL ? text : "", -1, &failure);
    if (object == NULL) {
        chf_sql_damaged(project, failure->message, error);
    }
    return object;
}

/* SQLite's own lock is polled, so a run that commits without a break would starve the window's
 * edits. This program's writers therefore queue, first come first served. */
static struct {
    GMutex lock;
    GCond moved;
    guint64 issued, serving;
} turns;

static void pass_turn(void) {
    g_mutex_lock(&turns.lock);
    turns.serving++;
    g_cond_broadcast(&turns.moved);
    g_mutex_unlock(&turns.lock);
}

gboolean chf_sql_begin(ChfProject *project, GError **error) {
    if (!chf_soundness_check_once(project, error)) {
        return FALSE;
    }
    g_mutex_lock(&turns.lock);
    for (guint64 ticket = turns.issued++; ticket != turns.serving;) {
        g_cond_wait(&turns.moved, &turns.lock);
    }
    g_mutex_unlock(&turns.lock);

    /* A shared copy has no log until it is first written to. */
    chf_sql_run(project, NULL, "PRAGMA journal_mode = WAL", "");
    gboolean begun = chf_sql_run(project, error, "BEGIN IMMEDIATE", "");
    if (!begun) {
        pass_turn();
    }
    return begun;
}

gboolean chf_sql_end(ChfProject *project, gboolean succeeded, GError **error) {
    gboolean committed = succeeded && chf_sql_run(project, error, "COMMIT", "");
    if (!committed) {
        chf_sql_run(project, NULL, "ROLLBACK", "");
    }
    pass_turn();
    return committed;
}
