#include "core/chf-sweep.h"

#include "core/chf-error.h"
#include "core/chf-factor.h"
#include "core/chf-level-text.h"
#include "core/chf-network-param.h"
#include "core/chf-prompt-sets.h"
#include "core/chf-settings.h"
#include "core/chf-tournament.h"

#include <glib/gi18n.h>

typedef struct {
    const char *path;
    JsonNode *value;
} Change;

static guint count_parts(const char *path) {
    guint parts = 1;
    for (; *path != '\0'; path++) {
        parts += *path == '.';
    }
    return parts;
}

static gboolean is_kind_path(const char *path) {
    return g_str_has_suffix(path, ".kind") && count_parts(path) == 3;
}

/* A whole group or network is set before its kind, and its kind before its other values. */
static int compare_changes(gconstpointer a, gconstpointer b) {
    const char *a_path = ((const Change *)a)->path;
    const char *b_path = ((const Change *)b)->path;
    return (int)(2 * count_parts(a_path) - is_kind_path(a_path)) -
           (int)(2 * count_parts(b_path) - is_kind_path(b_path));
}

static void put_value(JsonObject *settings, const Change *change, const ChfParam *param) {
    g_auto(GStrv) parts = g_strsplit(change->path, ".", -1);
    JsonObject *rules = json_object_get_object_member(settings, "rules");
    JsonObject *network =
        param == &chf_network_kind_param ? chf_json_as_object(chf_json_at(rules, parts[1])) : NULL;
    if (is_kind_path(change->path) && network != NULL) {
        chf_network_change_kind(network, change->value);
    } else if (is_kind_path(change->path) && g_str_equal(parts[0], "agents")) {
        chf_settings_change_kind(settings, parts[1], change->value);
    } else {
        chf_json_put(settings, change->path, chf_json_copy(change->value));
    }
}

static gboolean apply_change(JsonObject *settings, const Change *change, GError **error) {
    const char *path = change->path;
    g_autofree char *blamed = chf_path_join("vary", path);
    const ChfParam *param = chf_settings_find_param(settings, path);
    gboolean whole_groups = g_str_equal(path, "agents") ||
                            (g_str_has_prefix(path, "agents.") && count_parts(path) == 2);
    if (param == NULL && !whole_groups) {
        return chf_refuse_key(error, blamed, _("there is no such setting to vary"));
    }
    if (param != NULL && (param->flags & CHF_PARAM_FIXED)) {
        return chf_refuse_key(error, blamed, _("this setting cannot be varied"));
    }
    if (chf_is_tournament(settings) && chf_tournament_sets(chf_settings_game(settings), path)) {
        return chf_refuse_key(error, blamed, _("the tournament sets it, so it cannot be varied"));
    }
    gboolean inside = param != NULL && chf_settings_find_exact_param(settings, path) == NULL;
    gboolean takes_any_part =
        inside && (param->type == CHF_PARAM_OBJECT || param->type == CHF_PARAM_NETWORK);
    if (inside && !takes_any_part && chf_json_at(settings, path) == NULL) {
        return chf_refuse_key(error, blamed, _("“%s” has no such part to vary"), param->key);
    }
    if (count_parts(path) > CHF_JSON_MAX_DEPTH / 4) {
        return chf_refuse_key(error, blamed, _("the path has too many parts"));
    }
    put_value(settings, change, param);
    return TRUE;
}

/* `index` counts the combinations of the factors' levels. */
static gboolean add_conditions(JsonObject *base, JsonObject *sets, GPtrArray *factors, guint index,
                               GPtrArray *conditions, GError **error) {
    g_autoptr(JsonObject) varied = json_object_new();
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    for (guint i = 0; i < factors->len; i++) {
        const ChfFactor *factor = factors->pdata[i];
        const ChfLevel *level =
            &g_array_index(factor->levels, ChfLevel, index % factor->levels->len);
        index /= factor->levels->len;
        json_object_set_member(varied, factor->name, chf_json_copy(level->value));
        CHF_JSON_FOREACH(level->changes, path, value) {
            g_array_append_vals(changes, &(Change){path, value}, 1);
        }
    }
    g_array_sort(changes, compare_changes);

    g_autoptr(JsonObject) settings = chf_json_copy_object(base);
    for (guint i = 0; i < changes->len; i++) {
        if (!apply_change(settings, &g_array_index(changes, Change, i), error)) {
            return FALSE;
        }
    }
    /* Lent rather than copied for each condition, which takes only the sets that it uses. */
    json_object_set_object_member(settings, "prompts", json_object_ref(sets));
    if (chf_is_tournament(settings)) {
        return chf_tournament_expand(varied, settings, conditions, error);
    }
    ChfCondition *condition = chf_condition_new(varied, settings, error);
    if (condition != NULL) {
        g_ptr_array_add(conditions, condition);
    }
    return condition != NULL && chf_prompt_sets_check_use(condition, NULL, error);
}

gboolean chf_sweep_is_column(const ChfGame *game, const char *name) {
    static const char shared[] =
        "^(condition|replication|end|step|agent|action|message|thought|played_by"
        "|metric|n|estimate|low|high|note|invalid|censored"
        "|purpose|sample|attempt|seed|status|reason|reply|reasoning_text|temperature_sent|past_end"
        "|(input|output)_tokens"
        "|(cost|unsure)_usd|latency_ms|requested_model|returned_(at|models?|model_changed)"
        "|api_(used|caveat)|turns_(skipped|repeated)|runs_(planned|finished|identical|invalid.*)"
        "|calls_.*)$";
    static const char *const of_names =
        "^(object_number|name|coiner|(birth|peak|death)_step|peak_holders)$";
    const ChfColumn *tables[] = {game->columns, game->move_columns, game->series_columns};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (guint column = 0; column < chf_columns_count(tables[i]); column++) {
            if (g_str_equal(tables[i][column].key, name)) {
                return TRUE;
            }
        }
    }
    return g_regex_match_simple(shared, name, 0, 0) ||
           (game->has_census && g_regex_match_simple(of_names, name, 0, 0));
}

/* Notes in `owners` which factor sets each path. */
static gboolean claim_paths(const ChfFactor *factor, GHashTable *owners, GError **error) {
    for (guint i = 0; i < factor->levels->len; i++) {
        CHF_JSON_FOREACH(g_array_index(factor->levels, ChfLevel, i).changes, path, value) {
            const ChfFactor *owner = g_hash_table_lookup(owners, path);
            if (owner != NULL && owner != factor) {
                g_autofree char *blamed = chf_path_join("vary", factor->name);
                return chf_refuse_key(error, blamed, _("%s is already set by the factor “%s”"),
                                      path, owner->name);
            }
            g_hash_table_insert(owners, (gpointer)path, (gpointer)factor);
        }
    }
    return TRUE;
}

/* As a level of a list, a whole twin or policy would be written into labels and tables. */
static gboolean check_labels(JsonObject *design, const char *name, GError **error) {
    const ChfParam *param = chf_settings_find_param(design, name);
    g_autofree char *blamed = chf_path_join("vary", name);
    return param == NULL || !chf_param_is_fitted(param) ||
           chf_refuse_key(
               error, blamed,
               _("twins, policies and belief models are varied by a factor with named levels"));
}

/* A network's label leaves out defaults, so levels that are written differently can share one. */
static gboolean check_cells(JsonObject *design, const ChfFactor *factor, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < factor->levels->len; i++) {
        char *label =
            chf_level_cell(design, factor->name, g_array_index(factor->levels, ChfLevel, i).value);
        if (!g_hash_table_add(seen, label)) {
            g_autofree char *blamed = chf_path_join("vary", factor->name);
            return chf_refuse_key(error, blamed, _("the level %s is there twice"), label);
        }
    }
    return TRUE;
}

const char *chf_sweep_why_idle(JsonObject *design, GPtrArray *conditions, const char *path) {
    gboolean is_tournament = chf_is_tournament(design);
    const char *why = NULL;
    for (guint i = 0; i < conditions->len; i++) {
        const char *own = (is_tournament ? chf_tournament_why_idle
                                         : chf_condition_why_idle)(conditions->pdata[i], path);
        if (own == NULL) {
            return NULL;
        }
        why = *own != '\0' ? own : why;
    }
    return why;
}

static gboolean is_taken(JsonObject *design, const char *name) {
    const ChfGame *game = chf_settings_game(design);
    return chf_sweep_is_column(game, name) ||
           (chf_is_tournament(design) && chf_choices_find(game->roles, name) >= 0);
}

static gboolean check_effects(JsonObject *design, GHashTable *owners, GPtrArray *conditions,
                              GError **error) {
    g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(owners), (GCompareFunc)strcmp);
    for (GList *path = paths; path != NULL; path = path->next) {
        const char *why = chf_sweep_why_idle(design, conditions, path->data);
        if (why != NULL) {
            g_autofree char *blamed = chf_path_join("vary", path->data);
            return chf_refuse_key(error, blamed, _("varying it can have no effect: %s"), _(why));
        }
    }
    return TRUE;
}

gboolean chf_sweep_expand(JsonObject *design, GPtrArray *conditions, GError **error) {
    g_autoptr(GPtrArray) factors = g_ptr_array_new_with_free_func((GDestroyNotify)chf_factor_free);
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    guint n_conditions = 1;
    CHF_JSON_FOREACH(json_object_get_object_member(design, "vary"), name, given) {
        ChfFactor *factor = chf_factor_new(name, given, error);
        if (factor == NULL) {
            return FALSE;
        }
        g_ptr_array_add(factors, factor);
        if (!claim_paths(factor, owners, error) || !check_labels(design, name, error) ||
            !check_cells(design, factor, error)) {
            return FALSE;
        }
        if (!g_hash_table_contains(owners, name) && (*name == '\0' || is_taken(design, name))) {
            g_autofree char *blamed = chf_path_join("vary", name);
            return chf_refuse_key(error, blamed,
                                  _("a factor needs a name that no column of the tables has"));
        }
        n_conditions *= factor->levels->len;
        if (n_conditions > CHF_MAX_CONDITIONS) {
            return chf_refuse_key(error, "vary", _("there can be at most 2,000 conditions"));
        }
    }

    JsonObject *sets = json_object_get_object_member(design, "prompts");
    if (!chf_prompt_sets_check(chf_settings_game(design), sets, error)) {
        return FALSE;
    }
    g_autoptr(JsonObject) base = chf_json_copy_object(design);
    json_object_remove_member(base, "prompts");
    json_object_remove_member(base, "vary");
    for (guint i = 0; i < n_conditions; i++) {
        if (!add_conditions(base, sets, factors, i, conditions, error)) {
            return FALSE;
        }
    }
    return check_effects(design, owners, conditions, error);
}
