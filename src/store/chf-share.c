#include "store/chf-share.h"

#include "core/chf-error.h"
#include "llm/chf-chat.h"
#include "store/chf-experiment-private.h"
#include "store/chf-sql.h"

#include <glib/gi18n.h>

#define STEPS_BETWEEN_LOOKS 10000

/* Every text that says which model was called, or how: in a design, a twin or a call. */
static const char model_texts[] =
    "SELECT atom FROM (SELECT design stored FROM experiments UNION SELECT settings FROM "
    "conditions), json_tree(stored) WHERE type = 'text' AND (fullkey GLOB '*.models.*' OR "
    "fullkey GLOB '*.source.model.*' OR fullkey GLOB '*.twin.name') UNION SELECT model FROM calls "
    "UNION SELECT requested_model FROM calls UNION SELECT returned_model FROM calls WHERE "
    "returned_model NOTNULL";

/* One word after a slash, such as "/no_think", is a treatment and no path. */
static gboolean is_path(const char *text) {
    return g_regex_match_simple("^(/+[^/]+/|~[^/]*/|\\.\\.?[/\\\\]|[A-Za-z]:[/\\\\]|\\\\\\\\|file:)"
                                ".*[^/\\\\].*$",
                                text, 0, 0);
}

static gboolean is_private_address(const char *text) {
    for (int api = 0; api < CHF_N_APIS; api++) {
        if (g_strcmp0(text, chf_providers[api].url) == 0) {
            return FALSE;
        }
    }
    return g_regex_match_simple("^https?://", text, G_REGEX_CASELESS, 0);
}

/* The last part of a path, numbered if that would make two models one. Adds it to `taken`. */
static const char *shorten(const char *path, GHashTable *taken) {
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
    g_autofree char *stem = g_path_get_basename(slashed);
    char *name = g_strdup(stem);
    for (guint number = 2; g_hash_table_contains(taken, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s (%u)", stem, number);
    }
    g_hash_table_add(taken, name);
    return name;
}

static void hash_request(sqlite3_context *context, int n_arguments, sqlite3_value **arguments) {
    const char *request = (const char *)sqlite3_value_text(arguments[0]);
    sqlite3_result_text(context, request != NULL ? chf_chat_hash(request) : NULL, -1, g_free);
}

static char *quote(const char *text) {
    GString *quoted = g_string_new(NULL);
    chf_json_append_string(quoted, text);
    return g_string_free(quoted, FALSE);
}

/* Only whole JSON strings are replaced, so what a prompt or a reply says stays as it was. A request
 * gets a new hash only if the old one was right. */
static gboolean replace(ChfProject *copy, const char *from, const char *to, GError **error) {
    static const char *const statements[] = {
        "UPDATE experiments SET design = replace(design, ?3, ?4)",
        "UPDATE conditions SET settings = replace(settings, ?3, ?4)",
        ("UPDATE calls SET request = replace(request, ?3, ?4), request_hash = iif(request_hash = "
         "hash_request(request), hash_request(replace(request, ?3, ?4)), request_hash) "
         "WHERE instr(request, ?3)"),
        ("UPDATE calls SET response = replace(response, ?3, ?4), model = iif(model = ?1, ?2, "
         "model), requested_model = iif(requested_model = ?1, ?2, requested_model), "
         "returned_model = iif(returned_model = ?1, ?2, returned_model) "
         "WHERE ?1 IN (requested_model, returned_model) OR instr(response, ?3)"),
        /* The server may have escaped the name in another way. */
        ("UPDATE calls SET response = json_set(response, '$.model', json(?4)) WHERE returned_model "
         "= ?2 AND iif(json_valid(response), response ->> 'model' = ?1, FALSE)"),
    };
    g_autofree char *quoted_from = quote(from);
    g_autofree char *quoted_to = quote(to);
    gint64 is_level = 0;
    gboolean going = chf_sql_integer(
        copy, &is_level, error,
        "SELECT 1 FROM conditions WHERE instr(identity, substr(?1, 2, length(?1) - 2))", "t",
        quoted_from);
    if (going && is_level) {
        return chf_refuse(error,
                          _("“%s” is a level of a factor, from which the runs’ seeds were drawn, "
                            "so it cannot be taken out; leave that experiment out"),
                          from);
    }
    for (gsize i = 0; going && i < G_N_ELEMENTS(statements); i++) {
        going = chf_sql_run(copy, error, statements[i], "tttt", from, to, quoted_from, quoted_to);
    }
    return going;
}

static gboolean remove_places(ChfProject *copy, GError **error) {
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(copy, error, model_texts, "");
    while (chf_sql_next(row)) {
        char *text = chf_sql_text(row, 0);
        g_ptr_array_add(texts, text);
        g_hash_table_add(taken, text);
    }
    gboolean going = chf_sql_done(copy, row, error);
    sqlite3_create_function(copy->db, "hash_request", 1, SQLITE_UTF8 | SQLITE_DIRECTONLY, NULL,
                            hash_request, NULL, NULL);
    for (guint i = 0; going && i < texts->len; i++) {
        const char *text = texts->pdata[i];
        if (is_private_address(text)) {
            going = replace(copy, text, CHF_REMOVED_ADDRESS, error);
        } else if (is_path(text)) {
            going = replace(copy, text, shorten(text, taken), error);
        }
    }
    return going;
}

/* A figure that lost one of its experiments would be another figure under the same name. */
static gboolean remove_figures(ChfProject *copy, gint64 experiment, GPtrArray *names,
                               GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        copy, error,
        "DELETE FROM figures WHERE CASE WHEN json_valid(spec) THEN EXISTS (SELECT 1 FROM "
        "json_tree(spec) WHERE path LIKE '$.views[%].experiments' AND atom = ?) END RETURNING "
        "ifnull(name, '')",
        "i", experiment);
    while (chf_sql_next(row)) {
        g_ptr_array_add(names, chf_sql_text(row, 0));
    }
    return chf_sql_done(copy, row, error);
}

static gboolean keep_only(ChfProject *copy, const char *const *names, GPtrArray *lost_figures,
                          GError **error) {
    for (const char *const *name = names; name != NULL && *name != NULL; name++) {
        g_autoptr(ChfExperiment) experiment = chf_experiment_load_by_name(copy, *name, error);
        if (experiment == NULL) {
            return FALSE;
        }
    }
    g_autoptr(GPtrArray) listings = chf_experiments_list(copy, error);
    guint kept = 0;
    for (guint i = 0; listings != NULL && i < listings->len; i++) {
        const ChfListing *listing = listings->pdata[i];
        if (listing->launched && (names == NULL || g_strv_contains(names, listing->name))) {
            kept++;
        } else if (!remove_figures(copy, listing->id, lost_figures, error) ||
                   !chf_experiment_remove(copy, listing->id, error)) {
            return FALSE;
        }
    }
    return listings != NULL && (kept > 0 || chf_refuse(error, _("no experiment has been run yet")));
}

/* A failure's words and body can name hosts and accounts. That it failed stays on record. */
static gboolean remove_asides(ChfProject *copy, GError **error) {
    return chf_sql_run(copy, error, "DELETE FROM preferences", "") &&
           chf_sql_run(copy, error, "UPDATE experiments SET draft = NULL", "") &&
           chf_sql_run(copy, error,
                       "UPDATE calls SET reason = 'Removed from this copy', response = NULL, reply "
                       "= NULL WHERE status = 'transport-error' AND reason IS NOT ?",
                       "t", CHF_REASON_OTHER_MODEL);
}

static int is_cancelled(void *cancellable) {
    return g_cancellable_is_cancelled(cancellable);
}

GPtrArray *chf_share_copy(ChfProject *project, const char *const *names, const char *path,
                          GCancellable *cancellable, GError **error) {
    g_autoptr(GPtrArray) lost_figures = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autoptr(ChfProject) copy =
        chf_project_check_output(project, path, error) ? chf_project_clone(project, error) : NULL;
    if (copy == NULL) {
        return NULL;
    }
    copy->cancellable = cancellable;
    sqlite3_progress_handler(copy->db, STEPS_BETWEEN_LOOKS, is_cancelled, cancellable);
    gboolean made = chf_sql_run(copy, error, "PRAGMA journal_mode = OFF", "") &&
                    keep_only(copy, names, lost_figures, error) && remove_asides(copy, error) &&
                    remove_places(copy, error) && chf_project_save_compact(copy, path, error);
    if (!made && g_cancellable_is_cancelled(cancellable)) {
        g_clear_error(error);
        g_cancellable_set_error_if_cancelled(cancellable, error);
    }
    return made ? g_steal_pointer(&lost_figures) : NULL;
}

char *chf_share_describe_loss(const GPtrArray *lost_figures) {
    g_autofree char *names = g_strjoinv(_("; "), (char **)lost_figures->pdata);
    return lost_figures->len == 0
               ? NULL
               : g_strdup_printf(
                     ngettext("A saved figure is left out with an experiment that it shows: %s.",
                              "Saved figures are left out with experiments that they show: %s.",
                              lost_figures->len),
                     names);
}
