/* SQLite's calls with GLib's errors, for store/ alone. */
#pragma once

#include "store/chf-project.h"

#include <gio/gio.h>
#include <sqlite3.h>

struct ChfProject {
    sqlite3 *db;
    char *path;
    guint64 device, inode;         /* of the file that was opened */
    gboolean is_private;           /* a clone, which no other connection can reach */
    GCancellable *cancellable;     /* borrowed, or NULL; once it is cancelled no copy is saved */
    int claims;                    /* the descriptor that holds them, or -1 */
    sqlite3_stmt *last_runs_query; /* kept, as preparing it takes longer than reading one run */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* A log that was left by an earlier file of this name would be played into a new one. */
void chf_project_remove_log(const char *path);

/* A project may come from anyone, so its schema gets to run nothing. */
void chf_sql_distrust(ChfProject *project);

/* Sets an error from the connection's last failure, and returns FALSE. */
gboolean chf_sql_fail(ChfProject *project, GError **error);
gboolean chf_sql_damaged(ChfProject *project, const char *cause, GError **error);

/* Makes the project's database what `original` is. */
gboolean chf_sql_copy(ChfProject *project, sqlite3 *original, GError **error);

/* `types` has a letter for each argument: i for gint64, d for double (NAN binds NULL), t for text,
 * which is copied. */
sqlite3_stmt *chf_sql_prepare(ChfProject *project, GError **error, const char *sql,
                              const char *types, ...);
gboolean chf_sql_run(ChfProject *project, GError **error, const char *sql, const char *types, ...);

/* Runs a query for one integer, which is 0 if there is no row. */
gboolean chf_sql_integer(ChfProject *project, gint64 *result, GError **error, const char *sql,
                         const char *types, ...);

/* Steps through a statement's rows. `statement` may be NULL, after a failure to prepare it. */
gboolean chf_sql_next(sqlite3_stmt *statement);
/* Whether the rows ran out without a failure. Resets the statement. */
gboolean chf_sql_done(ChfProject *project, sqlite3_stmt *statement, GError **error);

double chf_sql_number(sqlite3_stmt *statement, int column); /* NAN for NULL */
char *chf_sql_text(sqlite3_stmt *statement, int column);    /* a valid copy, or NULL */
JsonObject *chf_sql_json(ChfProject *project, sqlite3_stmt *statement, int column, GError **error);

/* Every write stands between these two. chf_sql_end() commits if `succeeded`, or else rolls back.
 */
gboolean chf_sql_begin(ChfProject *project, GError **error);
gboolean chf_sql_end(ChfProject *project, gboolean succeeded, GError **error);
