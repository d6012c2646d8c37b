#include "store/chf-codes.h"

#include "core/chf-error.h"
#include "store/chf-sql.h"

#include <glib/gi18n.h>

#define OF_PASS "(experiment, codebook) = (SELECT pass_of, codebook FROM experiments WHERE id = ?1)"

static void clear_run(gpointer data) {
    g_clear_pointer(&((ChfCodedRun *)data)->labels, json_object_unref);
}

static guint count_given(JsonObject *labels) {
    guint given = 0;
    CHF_JSON_FOREACH(labels, key, label) {
        given += !JSON_NODE_HOLDS_NULL(label);
    }
    return given;
}

GArray *chf_codes_read(ChfProject *project, gint64 pass, GError **error) {
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(ChfCodedRun));
    g_array_set_clear_func(runs, clear_run);
    g_autoptr(sqlite3_stmt) row =
        chf_sql_prepare(project, error,
                        "SELECT number, condition, replication, labels FROM codes WHERE " OF_PASS
                        " ORDER BY number",
                        "i", pass);
    while (chf_sql_next(row)) {
        ChfCodedRun run = {sqlite3_column_int64(row, 0), .condition = sqlite3_column_int64(row, 1),
                           .replication = sqlite3_column_int64(row, 2)};
        if (sqlite3_column_type(row, 3) != SQLITE_NULL) {
            run.labels = chf_sql_json(project, row, 3, error);
            if (run.labels == NULL) {
                return NULL;
            }
            run.done = count_given(run.labels) == json_object_get_size(run.labels);
        }
        g_array_append_val(runs, run);
    }
    return chf_sql_done(project, row, error) ? g_steal_pointer(&runs) : NULL;
}

gboolean chf_codes_count_unshared(ChfProject *project, gint64 pass, gint64 *count, GError **error) {
    return chf_sql_integer(project, count, error,
                           "SELECT count(labels) FROM codes WHERE " OF_PASS
                           " AND NOT EXISTS (SELECT 1 FROM experiments e WHERE e.id <> ?1 AND "
                           "e.pass_of = codes.experiment AND e.codebook = codes.codebook)",
                           "i", pass);
}

static gboolean check_changed(ChfProject *project, gint64 number, GError **error) {
    return sqlite3_changes(project->db) == 1 ||
           chf_refuse(error, _("the sample has no run %ld, or its pass has been deleted"),
                      (long)number);
}

gboolean chf_codes_add(ChfProject *project, gint64 pass, const ChfCodedRun *runs, guint n_runs,
                       GError **error) {
    if (!chf_sql_begin(project, error)) {
        return FALSE;
    }
    gboolean written = TRUE;
    for (const ChfCodedRun *run = runs; written && run < runs + n_runs; run++) {
        written = chf_sql_run(project, error,
                              "INSERT INTO codes SELECT pass_of, codebook, ?2, ?3, ?4, NULL "
                              "FROM experiments WHERE id = ?1",
                              "iiii", pass, run->number, run->condition, run->replication) &&
                  check_changed(project, run->number, error);
    }
    return chf_sql_end(project, written, error);
}

gboolean chf_codes_write(ChfProject *project, gint64 pass, const gint64 *numbers,
                         JsonObject *const *labels, guint n_runs, GError **error) {
    if (!chf_sql_begin(project, error)) {
        return FALSE;
    }
    gboolean written = TRUE;
    for (guint i = 0; written && i < n_runs; i++) {
        g_autofree char *text =
            count_given(labels[i]) > 0 ? chf_json_object_text(labels[i], CHF_JSON_COMPACT) : NULL;
        written = chf_sql_run(project, error,
                              "UPDATE codes SET labels = ?3 WHERE " OF_PASS " AND number = ?2",
                              "iit", pass, numbers[i], text) &&
                  check_changed(project, numbers[i], error);
    }
    return chf_sql_end(project, written, error);
}
