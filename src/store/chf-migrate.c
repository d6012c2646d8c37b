/* data/migrations/N.sql makes format N of the one before. Then the tables of runs gain the columns
 * that they lack, filled in where the game can, and the stored JSON the settings and templates,
 * whose defaults mean what their absence did. */
#include "store/chf-migrate.h"

#include "core/chf-data.h"
#include "core/chf-model.h"
#include "core/chf-settings.h"
#include "llm/chf-prompts.h"
#include "store/chf-backup.h"
#include "store/chf-format-1.h"
#include "store/chf-runs-private.h"
#include "store/chf-soundness.h"
#include "store/chf-sql.h"

#include <glib/gstdio.h>

static void add_defaults(JsonObject *values, const ChfParam *params) {
    for (; values != NULL && params != NULL && params->key != NULL; params++) {
        if (!json_object_has_member(values, params->key)) {
            json_object_set_member(values, params->key, chf_json_literal(params->fallback));
        }
    }
}

static JsonObject *section_of(JsonObject *parent, const char *key) {
    if (chf_json_as_object(json_object_get_member(parent, key)) == NULL) {
        json_object_set_object_member(parent, key, json_object_new());
    }
    return json_object_get_object_member(parent, key);
}

/* A draft may have wrong values, so it cannot simply be resolved. */
static void complete_design(JsonObject *design, const ChfGame *game) {
    add_defaults(design, chf_design_params);
    add_defaults(section_of(design, "rules"), game->rules);
    add_defaults(section_of(design, "on_bad_reply"), chf_bad_reply_params);
    section_of(design, "prompts");
    CHF_JSON_FOREACH(section_of(design, "models"), key, model) {
        add_defaults(chf_json_as_object(model), chf_model_params);
    }
    CHF_JSON_FOREACH(section_of(design, "agents"), name, node) {
        JsonObject *group = chf_json_as_object(node);
        const ChfAgentKind *kind =
            chf_game_find_kind(game, chf_json_as_string(chf_json_at(group, "kind")));
        add_defaults(group, kind != NULL ? kind->params : NULL);
        add_defaults(group, game->group_params);
    }
}

static void complete_prompts(JsonObject *prompts, const ChfGame *game) {
    g_autoptr(JsonObject) built_in = chf_prompts_for_game(game);
    CHF_JSON_FOREACH(built_in, language, templates) {
        JsonObject *stored = section_of(prompts, language);
        CHF_JSON_FOREACH(json_node_get_object(templates), key, lines) {
            if (!json_object_has_member(stored, key)) {
                json_object_set_member(stored, key, chf_json_copy(lines));
            }
        }
    }
}

static void complete_library(JsonObject *library, const ChfGame *game) {
    JsonArray *entries = chf_json_as_array(chf_json_at(library, "entries"));
    for (guint i = 0; entries != NULL && i < json_array_get_length(entries); i++) {
        JsonObject *entry = chf_json_as_object(json_array_get_element(entries, i));
        add_defaults(chf_json_as_object(chf_json_at(entry, "settings")), chf_model_params);
    }
}

typedef struct {
    const char *table, *key, *column, *game;
    void (*complete)(JsonObject *json, const ChfGame *game);
} JsonColumn;

/* What is damaged is left for whoever reads it to report, so that the rest still opens. */
static gboolean complete_column(ChfProject *project, const JsonColumn *place, GError **error) {
    g_autofree char *select =
        g_strdup_printf("SELECT %s, %s, %s FROM %s WHERE json_valid(%s)", place->key, place->column,
                        place->game, place->table, place->column);
    g_autofree char *update = g_strdup_printf("UPDATE %s SET %s = ? WHERE %s = ?", place->table,
                                              place->column, place->key);
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(project, error, select, "");
    while (chf_sql_next(row)) {
        g_autofree char *key = chf_sql_text(row, 0);
        g_autoptr(JsonObject) json = chf_sql_json(project, row, 1, NULL);
        const ChfGame *game = chf_game_find((const char *)sqlite3_column_text(row, 2));
        if (json != NULL && (game != NULL || place->complete == complete_library)) {
            place->complete(json, game);
            g_autofree char *text = chf_json_object_text(json, CHF_JSON_COMPACT);
            if (!chf_sql_run(project, error, update, "tt", text, key)) {
                return FALSE;
            }
        }
    }
    return chf_sql_done(project, row, error);
}

static void format_1_reading(sqlite3_context *context, int n_arguments, sqlite3_value **arguments) {
    const char *reply = (const char *)sqlite3_value_text(arguments[0]);
    const char *request = (const char *)sqlite3_value_text(arguments[1]);
    char *reading = reply != NULL && request != NULL ? chf_format_1_reading(reply, request) : NULL;
    sqlite3_result_text(context, reading, -1, g_free);
}

static gboolean migrate(ChfProject *project, char **backup, GError **error) {
    static const JsonColumn columns[] = {
        {"experiments", "id", "draft", "draft ->> 'game'", complete_design},
        {"experiments", "id", "design", "game", complete_design},
        {"experiments", "id", "prompts", "game", complete_prompts},
        {"preferences", "key", "value", "NULL", complete_library},
    };
    sqlite3_create_function(project->db, "format_1_reading", 2, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                            NULL, format_1_reading, NULL, NULL);
    /* Read again under the lock, as another program may have come first. */
    gint64 format = 0;
    gboolean going = chf_sql_integer(project, &format, error, "PRAGMA user_version", "");
    if (going && format < CHF_PROJECT_FORMAT && !project->is_private) {
        *backup = chf_backup_before_migration(project, format, error);
        going = *backup != NULL;
    }
    while (going && format < CHF_PROJECT_FORMAT) {
        g_autofree char *path = g_strdup_printf("migrations/%ld.sql", (long)++format);
        g_autofree char *changes = chf_data_text(path);
        g_autofree char *script =
            g_strdup_printf("%s PRAGMA user_version = %ld", changes, (long)format);
        going = sqlite3_exec(project->db, script, NULL, NULL, NULL) == SQLITE_OK ||
                chf_sql_fail(project, error);
    }
    going = going && chf_soundness_check_tables(project, error);
    for (const ChfGame *const *game = chf_games; going && *game != NULL; game++) {
        going = chf_runs_complete_tables(project, *game, error);
    }
    for (gsize i = 0; going && i < G_N_ELEMENTS(columns); i++) {
        going = complete_column(project, &columns[i], error);
    }
    return going;
}

/* A file that cannot be written is read through a private copy, which refuses writes as it does. */
static gboolean move_to_copy(ChfProject *project, GError **error) {
    sqlite3 *original = project->db;
    sqlite3_open_v2("", &project->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    chf_sql_distrust(project);
    gboolean copied = chf_sql_copy(project, original, error);
    sqlite3_close(original);
    project->is_private = TRUE;
    return copied;
}

gboolean chf_migrate(ChfProject *project, GError **error) {
    gboolean read_only = sqlite3_db_readonly(project->db, "main") == 1;
    g_autofree char *backup = NULL;
    if ((read_only && !move_to_copy(project, error)) || !chf_sql_begin(project, error)) {
        return FALSE;
    }
    gboolean migrated = migrate(project, &backup, error);
    if (!migrated && backup != NULL) {
        g_unlink(backup); /* the project stays as it was */
    }
    return chf_sql_end(project, migrated, error) &&
           (!read_only || chf_sql_run(project, error, "PRAGMA query_only = TRUE", ""));
}
