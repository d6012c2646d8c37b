#include "store/chf-passes.h"

#include "core/chf-error.h"
#include "store/chf-experiment-private.h"
#include "store/chf-spend.h"
#include "store/chf-sql.h"

#include <glib/gi18n.h>

#define ORPHANED_CODES                                                                             \
    "FROM codes WHERE NOT EXISTS (SELECT 1 FROM experiments e "                                    \
    "WHERE e.pass_of = codes.experiment AND e.codebook = codes.codebook)"

static void free_stored(gpointer data) {
    ChfStoredPass *pass = data;
    g_clear_pointer(&pass->json, json_object_unref);
    g_clear_pointer(&pass->prompts, json_object_unref);
    g_hash_table_unref(pass->conditions);
    g_free(pass);
}

static gboolean read_conditions(ChfProject *project, ChfStoredPass *pass, GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error, "SELECT identity, id FROM conditions WHERE experiment = ?", "i", pass->id);
    while (chf_sql_next(row)) {
        g_hash_table_insert(pass->conditions, chf_sql_text(row, 0),
                            g_memdup2(&(gint64){sqlite3_column_int64(row, 1)}, sizeof(gint64)));
    }
    return chf_sql_done(project, row, error);
}

GPtrArray *chf_passes_read(ChfProject *project, gint64 experiment, gint64 id, GError **error) {
    g_autoptr(GPtrArray) passes = g_ptr_array_new_with_free_func(free_stored);
    g_autoptr(sqlite3_stmt) row =
        chf_sql_prepare(project, error,
                        "SELECT id, design, prompts, rules_version FROM experiments "
                        "WHERE pass_of = ? AND ? IN (0, id) ORDER BY id",
                        "ii", experiment, id);
    while (chf_sql_next(row)) {
        ChfStoredPass *pass = g_new0(ChfStoredPass, 1);
        g_ptr_array_add(passes, pass);
        pass->id = sqlite3_column_int64(row, 0);
        pass->rules_version = sqlite3_column_int64(row, 3);
        pass->conditions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        pass->json = chf_sql_json(project, row, 1, error);
        pass->prompts = pass->json != NULL ? chf_sql_json(project, row, 2, error) : NULL;
        if (pass->prompts == NULL || !read_conditions(project, pass, error)) {
            return NULL;
        }
    }
    return chf_sql_done(project, row, error) ? g_steal_pointer(&passes) : NULL;
}

static gboolean write_name(ChfProject *project, const ChfPassToStore *pass, gint64 *id,
                           GError **error) {
    /* No name of a user's has two lines. */
    g_autofree char *name =
        g_strdup_printf("pass %s\nof %ld", pass->design->name, (long)pass->experiment);
    gint64 namesake = 0;
    if (!chf_sql_integer(project, &namesake, error, "SELECT id FROM experiments WHERE name = ?",
                         "t", name)) {
        return FALSE;
    }
    if (namesake != 0 && namesake != *id) {
        return chf_refuse_key(error, "name", _("the experiment has a pass called “%s” already"),
                              pass->design->name);
    }
    const char *sql = *id == 0 ? "INSERT INTO experiments (name, codebook, pass_of) "
                                 "SELECT ?1, ?2, id FROM experiments WHERE id = ?3 AND ?4 = 0"
                               : "UPDATE experiments SET name = ?1, codebook = ?2 "
                                 "WHERE pass_of = ?3 AND id = ?4";
    return chf_sql_run(project, error, sql, "ttii", name, pass->codebook, pass->experiment, *id) &&
           chf_sql_integer(project, id, error, "SELECT id FROM experiments WHERE name = ?", "t",
                           name) &&
           (*id != 0 || chf_refuse(error, _("the pass or its experiment has been deleted")));
}

static gboolean keep_codes(ChfProject *project, const char *name, GError **error) {
    gint64 lost = 0;
    if (!chf_sql_integer(project, &lost, error, "SELECT count(labels) " ORPHANED_CODES, "")) {
        return FALSE;
    }
    if (lost > 0) {
        g_set_error(
            error, CHF_ERROR, CHF_ERROR_FROZEN,
            _("runs have been coded by the rubric of “%s”, so only its keywords can change"), name);
    }
    return lost == 0 && chf_sql_run(project, error, "DELETE " ORPHANED_CODES, "");
}

static gboolean store(ChfProject *project, const ChfPassToStore *pass, gint64 *id, GError **error) {
    const ChfDesign *design = pass->design;
    gint64 has_results = 0;
    return write_name(project, pass, id, error) && chf_project_claim(project, *id, error) &&
           chf_experiment_has_results(project, *id, &has_results, error) &&
           (!has_results || pass->check_change(pass->data, *id, project, error)) &&
           keep_codes(project, design->name, error) &&
           chf_spend_price_calls(project, *id, design, error) &&
           (has_results || chf_experiment_start_afresh(project, *id, design->game, FALSE, error)) &&
           chf_experiment_store_design(project, *id, design, error);
}

gboolean chf_passes_store(ChfProject *project, const ChfPassToStore *pass, gint64 *id,
                          GError **error) {
    return chf_sql_begin(project, error) &&
           chf_sql_end(project, store(project, pass, id, error), error);
}

gboolean chf_passes_delete(ChfProject *project, gint64 id, GError **error) {
    return chf_sql_begin(project, error) &&
           chf_sql_end(project,
                       chf_experiment_remove(project, id, error) &&
                           chf_sql_run(project, error, "DELETE " ORPHANED_CODES, ""),
                       error);
}
