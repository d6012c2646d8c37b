#include "core/chf-renames.h"

#include "core/chf-factor.h"
#include "core/chf-settings.h"
#include "core/chf-shares.h"

/* What the keys at each depth of a rule's value are. */
typedef enum { KEYS_END, KEYS_OTHER, KEYS_NAMES, KEYS_ITEMS } Keys;

typedef struct {
    const ChfRenames *renames;
    const ChfParam *table;
    JsonObject *value; /* its new one */
    GStrv in_use;      /* afterwards */
} Change;

/* A place inside some rule's value. */
typedef struct {
    const ChfParam *param;
    const Keys *keys;
    const char *list; /* the old name of the list that it is within, or NULL */
} Place;

static Place place_of(const Change *change, const ChfParam *param) {
    static const Keys none[] = {KEYS_END};
    static const Keys names[] = {KEYS_NAMES, KEYS_END};
    static const Keys lists[] = {KEYS_NAMES, KEYS_ITEMS, KEYS_END};
    static const Keys chances[] = {KEYS_OTHER, KEYS_NAMES, KEYS_ITEMS, KEYS_END};
    const char *key = change->table->key;
    return (Place){param, param == change->table ? (param->type == CHF_PARAM_LISTS ? lists : names)
                          : g_strcmp0(param->base, key) == 0 ? names
                          : param->type == CHF_PARAM_CHANCES && g_strcmp0(param->lists, key) == 0
                              ? chances
                              : none};
}

static JsonObject *map_at(const Change *change, Place place) {
    return *place.keys == KEYS_NAMES ? change->renames->names
           : *place.keys == KEYS_ITEMS
               ? chf_json_as_object(chf_names_look_up(change->renames->items, place.list))
               : NULL;
}

/* NULL if it is removed. */
static const char *rename_by(JsonObject *map, const char *name) {
    JsonNode *fate = chf_names_look_up(map, name);
    return fate != NULL ? chf_json_as_string(fate) : name;
}

static Place step_into(Place place, const char *key) {
    return (Place){place.param, place.keys + (*place.keys != KEYS_END),
                   *place.keys == KEYS_NAMES ? key : place.list};
}

static gboolean is_added(JsonObject *map, const char *name) {
    CHF_JSON_FOREACH(map, old, fate) {
        if (g_strcmp0(chf_json_as_string(fate), name) == 0) {
            return FALSE;
        }
    }
    return TRUE;
}

/* The table's own new value at a place, where its names or a list's items are. */
static JsonNode *new_list(const Change *change, Place place) {
    return chf_names_look_up(change->value, rename_by(change->renames->names, place.list));
}

static JsonNode *follow_items(const Change *change, Place place, JsonNode *node) {
    JsonObject *map = map_at(change, place);
    g_auto(GStrv) before = chf_names_of(node);
    g_auto(GStrv) now = chf_names_of(new_list(change, place));
    g_autoptr(JsonObject) seen = json_object_new();
    JsonArray *items = json_array_new();
    for (char **item = before; *item != NULL; item++) {
        if (rename_by(map, *item) != NULL) {
            json_array_add_string_element(items, rename_by(map, *item));
            json_object_set_null_member(seen, rename_by(map, *item));
        }
    }
    for (char **item = now; map != NULL && *item != NULL; item++) {
        if (is_added(map, *item) && chf_names_look_up(seen, *item) == NULL) {
            json_array_add_string_element(items, *item);
        }
    }
    return chf_json_take_array(items);
}

/* What was removed goes to those that are left; if none is, to all that there now are. */
static JsonNode *rescale(const Change *change, Place place, JsonObject *left) {
    g_autoptr(JsonNode) kept = chf_json_take_object(left);
    g_autoptr(JsonNode) table = chf_json_take_object(json_object_ref(change->value));
    g_auto(GStrv) names = chf_names_of(json_object_get_size(left) > 0 ? kept
                                       : *place.keys == KEYS_ITEMS    ? new_list(change, place)
                                                                      : table);
    ChfShares shares;
    chf_shares_init(&shares, (const char *const *)names, left);
    chf_shares_scale(&shares);
    return chf_json_take_object(chf_shares_write(&shares, (const char *const *)names));
}

static JsonNode *follow_names(const Change *change, Place place, JsonNode *node) {
    if (*place.keys == KEYS_ITEMS && JSON_NODE_HOLDS_ARRAY(node)) {
        return follow_items(change, place, node);
    }
    if (*place.keys == KEYS_END || !JSON_NODE_HOLDS_OBJECT(node)) {
        return chf_json_copy(node);
    }
    JsonObject *result = json_object_new();
    CHF_JSON_FOREACH(json_node_get_object(node), key, member) {
        const char *name = rename_by(map_at(change, place), key);
        if (name != NULL) {
            json_object_set_member(result, name,
                                   follow_names(change, step_into(place, key), member));
        }
    }
    gboolean shrank =
        json_object_get_size(result) < json_object_get_size(json_node_get_object(node));
    if (shrank && (place.param->type == CHF_PARAM_SHARES || *place.keys == KEYS_ITEMS)) {
        return rescale(change, place, result);
    }
    CHF_JSON_FOREACH(change->value, name, row) {
        if ((place.param == change->table || place.param->type == CHF_PARAM_TABLE) &&
            is_added(change->renames->names, name) && chf_names_look_up(result, name) == NULL) {
            json_object_set_member(result, name,
                                   place.param == change->table
                                       ? chf_json_copy(row)
                                       : chf_table_default_row(place.param));
        }
    }
    return chf_json_take_object(result);
}

/* A word may name several things, so its entry goes only when none has it any longer. */
static void move_glosses(const Change *change, JsonObject *map, JsonObject *before,
                         JsonObject *glossary) {
    CHF_JSON_FOREACH(map, old, fate) {
        const char *name = chf_json_as_string(fate);
        JsonNode *gloss = json_object_get_member(before, old);
        if (name != NULL && gloss != NULL && !json_object_has_member(before, name)) {
            json_object_set_member(glossary, name, chf_json_copy(gloss));
        }
        if (!g_strv_contains((const char *const *)change->in_use, old)) {
            json_object_remove_member(glossary, old);
        }
    }
}

static JsonNode *follow_glossary(const Change *change, const ChfParam *param, JsonObject *before) {
    JsonObject *glossary = chf_json_copy_object(before);
    move_glosses(change, change->renames->names, before, glossary);
    CHF_JSON_FOREACH(change->renames->items, list, map) {
        move_glosses(change, json_node_get_object(map), before, glossary);
    }
    chf_glossary_complete(param, glossary);
    return chf_json_take_object(glossary);
}

static JsonNode *follow(const Change *change, Place place, JsonNode *node) {
    const ChfParam *param = place.param;
    if (param->type == CHF_PARAM_TEXT && g_strcmp0(param->lists, change->table->key) == 0 &&
        chf_json_as_string(node) != NULL) {
        const char *name = rename_by(change->renames->names, json_node_get_string(node));
        g_autoptr(GList) names = json_object_get_members(change->value);
        return chf_json_new_string(name != NULL ? name : names != NULL ? names->data : "");
    }
    if (change->in_use != NULL && chf_glossary_is_of_names(param) && JSON_NODE_HOLDS_OBJECT(node)) {
        return follow_glossary(change, param, json_node_get_object(node));
    }
    return follow_names(change, place, node);
}

/* The new path, or NULL if it leads into what is removed. `place` borrows from `parts`. */
static char *follow_path(const Change *change, GStrv parts, Place *place) {
    g_autoptr(GString) path = g_string_new(NULL);
    g_string_printf(path, "%s.%s", parts[0], parts[1]);
    for (char **part = parts + 2; *part != NULL; part++) {
        const char *name = rename_by(map_at(change, *place), *part);
        if (name == NULL) {
            return NULL;
        }
        g_string_append_printf(path, ".%s", name);
        *place = step_into(*place, *part);
    }
    return g_strdup(path->str);
}

/* Levels that differed only in what is removed become one. */
static JsonNode *follow_levels(const Change *change, Place place, JsonArray *levels) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    JsonArray *result = json_array_new();
    for (guint i = 0; i < json_array_get_length(levels); i++) {
        g_autoptr(JsonNode) level = follow(change, place, json_array_get_element(levels, i));
        if (g_hash_table_add(seen, chf_json_display(level))) {
            json_array_add_element(result, g_steal_pointer(&level));
        }
    }
    return chf_json_take_array(result);
}

/* Adds to `out` what becomes of a path with its value or, in `vary` itself, with its levels. */
static void follow_entry(const Change *change, JsonObject *design, const char *path, JsonNode *node,
                         gboolean is_factor, JsonObject *out) {
    const ChfParam *param =
        g_str_has_prefix(path, "rules.") ? chf_settings_find_param(design, path) : NULL;
    if (param == NULL) {
        json_object_set_member(out, path, chf_json_copy(node));
        return;
    }
    g_auto(GStrv) parts = g_strsplit(path, ".", -1);
    Place place = place_of(change, param);
    g_autofree char *new_path = follow_path(change, parts, &place);
    if (new_path != NULL) {
        json_object_set_member(out, new_path,
                               !is_factor ? follow(change, place, node)
                               : JSON_NODE_HOLDS_ARRAY(node)
                                   ? follow_levels(change, place, json_node_get_array(node))
                                   : chf_json_copy(node));
    }
}

static JsonObject *follow_vary(const Change *change, JsonObject *design) {
    JsonObject *vary = json_object_new();
    CHF_JSON_FOREACH(json_object_get_object_member(design, "vary"), name, factor) {
        g_autoptr(JsonNode) copy = chf_json_copy(factor);
        JsonObject *levels = chf_json_as_object(chf_json_at(chf_json_as_object(copy), "levels"));
        if (levels == NULL) {
            follow_entry(change, design, name, factor, TRUE, vary);
            continue;
        }
        guint n_changes = 0;
        CHF_JSON_FOREACH(levels, label, level) {
            JsonObject *changes = json_object_new();
            CHF_JSON_FOREACH(json_node_get_object(level), path, value) {
                follow_entry(change, design, path, value, FALSE, changes);
            }
            n_changes += json_object_get_size(changes);
            json_node_take_object(level, changes);
        }
        if (n_changes > 0) {
            json_object_set_member(vary, name, g_steal_pointer(&copy));
        }
    }
    return vary;
}

static void follow_design(const Change *change, JsonObject *design) {
    JsonObject *rules = json_object_get_object_member(design, "rules");
    for (const ChfParam *param = chf_settings_game(design)->rules; param->key != NULL; param++) {
        JsonNode *node = json_object_get_member(rules, param->key);
        if (node != NULL) {
            json_object_set_member(rules, param->key,
                                   param == change->table
                                       ? chf_json_take_object(chf_json_copy_object(change->value))
                                       : follow(change, place_of(change, param), node));
        }
    }
    json_object_set_object_member(design, "vary", follow_vary(change, design));
}

void chf_renames_apply(const ChfRenames *self, JsonObject *design, const ChfParam *table,
                       JsonNode *value) {
    /* A trial on a copy tells which words will still be in use. */
    Change change = {self, table, json_node_get_object(value)};
    g_autoptr(JsonObject) trial = chf_json_copy_object(design);
    follow_design(&change, trial);
    g_auto(GStrv) in_use = chf_names_in_use(trial);
    change.in_use = in_use;
    follow_design(&change, design);
    json_node_unref(value);
}

/* With `only` set, the names of that rule alone, and not their items. */
static void collect_names(const ChfParam *param, JsonNode *value, const char *only,
                          JsonObject *found) {
    if (param == NULL || (only != NULL && !g_str_equal(param->key, only)) ||
        (param->type != CHF_PARAM_TABLE && param->type != CHF_PARAM_LISTS) ||
        chf_json_as_object(value) == NULL) {
        return;
    }
    CHF_JSON_FOREACH(json_node_get_object(value), name, member) {
        json_object_set_null_member(found, name);
        g_auto(GStrv) items =
            chf_names_of(only == NULL && JSON_NODE_HOLDS_ARRAY(member) ? member : NULL);
        for (char **item = items; *item != NULL; item++) {
            json_object_set_null_member(found, *item);
        }
    }
}

static GStrv find_names(JsonObject *design, const char *only) {
    JsonObject *found = json_object_new();
    g_autoptr(JsonNode) holder = chf_json_take_object(found);
    JsonObject *rules = json_object_get_object_member(design, "rules");
    for (const ChfParam *param = chf_settings_game(design)->rules; param->key != NULL; param++) {
        collect_names(param, json_object_get_member(rules, param->key), only, found);
    }
    CHF_JSON_FOREACH(json_object_get_object_member(design, "vary"), name, given) {
        g_autoptr(ChfFactor) factor = chf_factor_new(name, given, NULL);
        for (guint i = 0; factor != NULL && i < factor->levels->len; i++) {
            CHF_JSON_FOREACH(g_array_index(factor->levels, ChfLevel, i).changes, path, value) {
                collect_names(chf_settings_find_exact_param(design, path), value, only, found);
            }
        }
    }
    return chf_names_of(holder);
}

GStrv chf_names_in_use(JsonObject *design) {
    return find_names(design, NULL);
}

GStrv chf_names_in_rule(JsonObject *design, const char *key) {
    return find_names(design, key);
}
