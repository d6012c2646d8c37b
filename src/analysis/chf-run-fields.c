#include "analysis/chf-run-fields.h"

#include "core/chf-error.h"
#include "core/chf-importer.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

static void free_field(gpointer data) {
    ChfRunField *field = data;
    g_clear_pointer(&field->values, g_ptr_array_unref);
    g_clear_pointer(&field->names, g_ptr_array_unref);
    g_free(field->label);
    g_free(field);
}

/* Takes `label`. */
static ChfRunField *add_field(GPtrArray *fields, ChfRunFieldKind kind, const char *key,
                              char *label) {
    ChfRunField field = {key, label, kind, .is_numeric = kind == CHF_RUN_FIELD_REPLICATION};
    *label = g_ascii_toupper(*label);
    if (chf_run_field_is_of_conditions(&field) || kind == CHF_RUN_FIELD_END) {
        field.values = g_ptr_array_new_null_terminated(1, g_free, TRUE);
        field.names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    }
    g_ptr_array_add(fields, g_memdup2(&field, sizeof field));
    return fields->pdata[fields->len - 1];
}

/* Takes both. */
static void add_value(ChfRunField *field, char *value, char *name) {
    g_ptr_array_add(field->values, value);
    g_ptr_array_add(field->names, name);
}

static void add_factor(GPtrArray *fields, const ChfDesign *design, const char *factor) {
    const ChfCondition *first = design->conditions->pdata[0];
    ChfRunField *field = add_field(fields, CHF_RUN_FIELD_FACTOR, factor,
                                   chf_factor_describe(first->settings, factor));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    field->is_numeric = TRUE;
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        JsonNode *level = json_object_get_member(condition->varied, factor);
        g_autofree char *value = chf_run_field_level(field, condition);
        if (value != NULL && !g_hash_table_contains(seen, value)) {
            field->is_numeric &= !isnan(chf_json_as_number(level));
            g_hash_table_add(seen, value);
            add_value(field, g_steal_pointer(&value),
                      chf_level_describe(condition->settings, factor, level));
        }
    }
}

static int compare_fields(gconstpointer a, gconstpointer b) {
    const ChfRunField *one = *(const ChfRunField *const *)a;
    const ChfRunField *other = *(const ChfRunField *const *)b;
    return one->kind != other->kind            ? (int)one->kind - (int)other->kind
           : one->kind == CHF_RUN_FIELD_COLUMN ? g_utf8_collate(one->label, other->label)
                                               : 0;
}

GPtrArray *chf_run_fields_list(const ChfDesign *design) {
    const ChfGame *game = design->game;
    GPtrArray *fields = g_ptr_array_new_with_free_func(free_field);
    ChfRunField *field =
        add_field(fields, CHF_RUN_FIELD_CONDITION, "condition", g_strdup(_("Condition")));
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        add_value(field, g_strdup(condition->label), chf_condition_describe(condition, ", "));
    }
    for (guint i = 0; i < design->factors->len; i++) {
        add_factor(fields, design, design->factors->pdata[i]);
    }
    add_field(fields, CHF_RUN_FIELD_REPLICATION, "replication", g_strdup(_("Run number")));
    field = add_field(fields, CHF_RUN_FIELD_END, "end", g_strdup(_("Ending")));
    for (guint end = 0; end < chf_game_count_ends(game, design->imported); end++) {
        add_value(field, g_strdup(game->ends[end].key), g_strdup(_(game->ends[end].label)));
    }
    for (const ChfColumn *column = game->columns; column->key != NULL; column++) {
        field = add_field(fields, CHF_RUN_FIELD_COLUMN, column->key,
                          column->label != NULL ? g_strdup(_(column->label))
                                                : g_strdelimit(g_strdup(column->key), "_", ' '));
        field->column = (guint)(column - game->columns);
        field->is_numeric = column->type != CHF_COLUMN_TEXT;
    }
    g_ptr_array_sort(fields, compare_fields);
    return fields;
}

const ChfRunField *chf_run_fields_find(GPtrArray *fields, const char *key, GError **error) {
    g_autoptr(GString) keys = g_string_new(NULL);
    for (guint i = 0; i < fields->len; i++) {
        const ChfRunField *field = fields->pdata[i];
        if (g_strcmp0(field->key, key) == 0) {
            return field;
        }
        g_string_append(g_string_append(keys, i > 0 ? ", " : ""), field->key);
    }
    chf_refuse(error, _("there is no column called “%s”; the runs have %s"), key != NULL ? key : "",
               keys->str);
    return NULL;
}

char *chf_run_field_level(const ChfRunField *field, const ChfCondition *condition) {
    if (field->kind == CHF_RUN_FIELD_CONDITION) {
        return g_strdup(condition->label);
    }
    JsonNode *level = json_object_get_member(condition->varied, field->key);
    return level == NULL || JSON_NODE_HOLDS_NULL(level)
               ? NULL
               : chf_level_cell(condition->settings, field->key, level);
}
