#include "app/model/chf-draft.h"

#include "core/chf-design.h"
#include "core/chf-error.h"
#include "core/chf-factor.h"
#include "core/chf-level-text.h"
#include "core/chf-llm-agent.h"
#include "core/chf-policy-set.h"
#include "core/chf-prompt-sets.h"
#include "core/chf-settings.h"
#include "core/chf-tournament.h"
#include "core/chf-twin.h"

#include <glib/gi18n.h>

#define LEVELS_LISTED 5
#define LEVEL_CHARACTERS 24

static gboolean blames_shares(JsonObject *given, const GError *error) {
    const char *path = chf_error_path(error);
    const ChfParam *param = path != NULL && g_str_has_prefix(path, "rules.")
                                ? chf_settings_find_param(given, path)
                                : NULL;
    return param != NULL && param->type == CHF_PARAM_SHARES;
}

/* Resolves all but the shares, which it keeps as they were given. */
static JsonObject *resolve_around_shares(JsonObject *given, GError **error) {
    g_autoptr(JsonObject) rest = chf_json_copy_object(given);
    g_autoptr(JsonObject) shares = json_object_new();
    for (const ChfParam *param = chf_settings_game(given)->rules; param->key != NULL; param++) {
        g_autofree char *path = chf_path_join("rules", param->key);
        if (param->type == CHF_PARAM_SHARES && chf_json_as_object(chf_json_at(given, path))) {
            json_object_set_member(shares, path, chf_json_copy(chf_json_at(given, path)));
            json_object_remove_member(chf_draft_section(rest, "rules"), param->key);
        }
    }
    g_autoptr(JsonObject) draft = chf_settings_resolve(rest, error);
    if (draft == NULL) {
        return NULL;
    }
    CHF_JSON_FOREACH(chf_draft_section(draft, "vary"), name, levels) {
        g_autoptr(ChfFactor) factor = chf_factor_new(name, levels, error);
        if (factor == NULL) {
            return NULL;
        }
    }
    CHF_JSON_FOREACH(shares, path, value) {
        chf_json_put(draft, path, chf_json_copy(value));
    }
    return g_steal_pointer(&draft);
}

JsonObject *chf_draft_import(JsonObject *given, GError **error) {
    g_autoptr(GError) mistake = NULL;
    g_autoptr(ChfDesign) design = chf_design_new(given, &mistake);
    if (design != NULL) {
        return json_object_ref(design->json);
    }
    if (blames_shares(given, mistake)) {
        return resolve_around_shares(given, error);
    }
    g_propagate_error(error, g_steal_pointer(&mistake));
    return NULL;
}

JsonObject *chf_draft_section(JsonObject *draft, const char *key) {
    return json_object_get_object_member(draft, key);
}

char *chf_draft_unused_name(JsonObject *object, const char *stem) {
    char *name = g_strdup(stem);
    for (int number = 2; json_object_has_member(object, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", stem, number);
    }
    return name;
}

JsonObject *chf_draft_named_levels(JsonNode *factor) {
    return chf_json_as_object(chf_json_at(chf_json_as_object(factor), "levels"));
}

void chf_draft_add_group(JsonObject *draft, const char *stem) {
    JsonObject *agents = chf_draft_section(draft, "agents");
    g_autoptr(GList) groups = json_object_get_values(agents);
    g_autofree char *name = chf_draft_unused_name(agents, stem);
    g_autoptr(JsonObject) bare = json_object_new();
    json_object_set_string_member(bare, "game", chf_settings_game(draft)->key);
    g_autoptr(JsonObject) defaults = chf_settings_resolve(bare, NULL);
    if (groups == NULL) {
        groups = json_object_get_values(chf_draft_section(defaults, "agents"));
    }
    json_object_set_member(agents, name, chf_json_copy(g_list_last(groups)->data));
}

static gboolean is_within(const char *path, const char *root) {
    return g_str_has_prefix(path, root) && strchr(".", path[strlen(root)]) != NULL;
}

/* Rewrites the keys within `root` to be within `new_root`, in the same order; NULL drops them. */
static void move_keys(JsonObject *object, const char *root, const char *new_root) {
    g_autoptr(JsonObject) before = chf_json_copy_object(object);
    CHF_JSON_FOREACH(before, key, value) {
        json_object_remove_member(object, key);
    }
    CHF_JSON_FOREACH(before, path, kept) {
        gboolean moves = is_within(path, root);
        g_autofree char *new_path =
            moves ? g_strconcat(new_root, path + strlen(root), NULL) : g_strdup(path);
        if (new_path != NULL) {
            json_object_set_member(object, new_path, chf_json_copy(kept));
        }
    }
}

static void move_varied(JsonObject *draft, const char *root, const char *new_root) {
    JsonObject *vary = chf_draft_section(draft, "vary");
    move_keys(vary, root, new_root);
    g_autoptr(GList) names = json_object_get_members(vary);
    for (GList *name = names; name != NULL; name = name->next) {
        JsonObject *levels = chf_draft_named_levels(json_object_get_member(vary, name->data));
        guint n_changes = levels == NULL;
        g_autoptr(GList) changes = levels != NULL ? json_object_get_values(levels) : NULL;
        for (GList *level = changes; level != NULL; level = level->next) {
            move_keys(json_node_get_object(level->data), root, new_root);
            n_changes += json_object_get_size(json_node_get_object(level->data));
        }
        if (n_changes == 0) {
            json_object_remove_member(vary, name->data);
        }
    }
}

void chf_draft_stop_varying(JsonObject *draft, const char *path) {
    move_varied(draft, path, NULL);
}

void chf_draft_rename_group(JsonObject *draft, const char *name, const char *new_name) {
    g_autofree char *path = chf_path_join("agents", name);
    g_autofree char *new_path = new_name != NULL ? chf_path_join("agents", new_name) : NULL;
    move_keys(chf_draft_section(draft, "agents"), name, new_name);
    move_varied(draft, path, new_path);
}

void chf_draft_remove_group(JsonObject *draft, const char *name) {
    chf_draft_rename_group(draft, name, NULL);
}

void chf_draft_set_kind(JsonObject *draft, const char *name, JsonNode *kind) {
    JsonObject *group = chf_draft_section(chf_draft_section(draft, "agents"), name);
    g_autoptr(JsonObject) before = chf_json_copy_object(group);
    const ChfAgentKind *old =
        chf_game_find_kind(chf_settings_game(draft), json_object_get_string_member(group, "kind"));
    chf_settings_change_kind(draft, name, kind);
    const ChfAgentKind *now =
        chf_game_find_kind(chf_settings_game(draft), chf_json_as_string(kind));
    for (const ChfParam *param = now->params; param->key != NULL; param++) {
        const ChfParam *was = chf_params_find(old->params, param->key);
        g_autoptr(JsonNode) old_default = was != NULL ? chf_json_literal(was->fallback) : NULL;
        if (was == NULL || chf_json_equal(json_object_get_member(group, param->key), old_default)) {
            json_object_set_member(group, param->key, chf_json_literal(param->fallback));
        }
    }
    CHF_JSON_FOREACH(before, key, value) {
        if (!json_object_has_member(group, key)) {
            g_autofree char *path = g_strjoin(".", "agents", name, key, NULL);
            move_varied(draft, path, NULL);
        }
    }
}

static gboolean is_unfit(const ChfGame *game, JsonNode *kind, const char *role) {
    const ChfAgentKind *found = chf_game_find_kind(game, chf_json_as_string(kind));
    return found != NULL && !g_str_equal(role, CHF_ANY_ROLE) && !chf_agent_kind_fits(found, role);
}

void chf_draft_set_role(JsonObject *draft, const char *name, const char *role) {
    const ChfGame *game = chf_settings_game(draft);
    JsonObject *group = chf_draft_section(chf_draft_section(draft, "agents"), name);
    JsonObject *vary = chf_draft_section(draft, "vary");
    g_autofree char *path = g_strjoin(".", "agents", name, "kind", NULL);
    g_autoptr(JsonNode) usual = chf_json_new_string(chf_game_default_kind(game, role)->key);
    if (is_unfit(game, chf_json_at(group, "kind"), role)) {
        chf_draft_set_kind(draft, name, usual);
    }
    json_object_set_string_member(group, "role", role);

    CHF_JSON_FOREACH(vary, factor_name, factor) {
        JsonObject *levels = chf_draft_named_levels(factor);
        g_autoptr(GList) changes = levels != NULL ? json_object_get_values(levels) : NULL;
        for (GList *level = changes; level != NULL; level = level->next) {
            JsonObject *values = json_node_get_object(level->data);
            if (is_unfit(game, json_object_get_member(values, path), role)) {
                json_object_set_member(values, path, chf_json_copy(usual));
            }
        }
    }
    JsonArray *kinds = chf_json_as_array(json_object_get_member(vary, path));
    for (guint i = kinds != NULL ? json_array_get_length(kinds) : 0; i > 0; i--) {
        if (is_unfit(game, json_array_get_element(kinds, i - 1), role)) {
            json_array_remove_element(kinds, i - 1);
        }
    }
    if (kinds != NULL && json_array_get_length(kinds) == 0) {
        json_object_remove_member(vary, path);
    }
}

static gboolean level_sets(JsonObject *changes, const char *path) {
    CHF_JSON_FOREACH(changes, changed, value) {
        if (is_within(path, changed) || is_within(changed, path)) {
            return TRUE;
        }
    }
    return FALSE;
}

const char *chf_draft_factor_setting(JsonObject *draft, const char *path) {
    CHF_JSON_FOREACH(chf_draft_section(draft, "vary"), name, factor) {
        JsonObject *levels = chf_draft_named_levels(factor);
        if (levels == NULL && !g_str_equal(name, path) &&
            (is_within(path, name) || is_within(name, path))) {
            return name;
        }
        g_autoptr(GList) changes = levels != NULL ? json_object_get_values(levels) : NULL;
        for (GList *level = changes; level != NULL; level = level->next) {
            if (level_sets(json_node_get_object(level->data), path)) {
                return name;
            }
        }
    }
    return NULL;
}

static void collect_paths(JsonObject *draft, JsonObject *object, const char *parent,
                          GStrvBuilder *paths) {
    CHF_JSON_FOREACH(object, key, value) {
        g_autofree char *path = chf_path_join(parent, key);
        const ChfParam *param = chf_settings_find_param(draft, path);
        if (param == NULL && JSON_NODE_HOLDS_OBJECT(value)) {
            collect_paths(draft, json_node_get_object(value), path, paths);
        } else if (param != NULL && !(param->flags & CHF_PARAM_FIXED) &&
                   !(chf_is_tournament(draft) &&
                     chf_tournament_sets(chf_settings_game(draft), path)) &&
                   (param->choices == NULL || param->choices[1].key != NULL)) {
            g_strv_builder_add(paths, path);
        }
    }
}

GStrv chf_draft_variable_paths(JsonObject *draft) {
    static const char *const sections[] = {"agents", "rules", "models", "on_bad_reply"};
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
        collect_paths(draft, chf_draft_section(draft, sections[i]), sections[i], paths);
    }
    return g_strv_builder_end(paths);
}

/* A few characters would not tell two of these apart. */
static gboolean is_table(const ChfParam *param) {
    return param != NULL && param->type >= CHF_PARAM_TABLE && param->type <= CHF_PARAM_GLOSSARY;
}

char *chf_draft_describe_levels(JsonObject *draft, const char *name, JsonNode *given) {
    g_autoptr(ChfFactor) factor = chf_factor_new(name, given, NULL);
    if (factor == NULL) {
        return NULL;
    }
    guint n_levels = factor->levels->len;
    if (chf_draft_named_levels(given) == NULL &&
        is_table(chf_settings_find_exact_param(draft, name))) {
        return g_strdup_printf(ngettext("%u level", "%u levels", n_levels), n_levels);
    }
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < n_levels; i++) {
        if (n_levels > LEVELS_LISTED && i == LEVELS_LISTED - 2) {
            g_string_append(list, ", …");
            i = n_levels - 1;
        }
        g_autofree char *text =
            chf_level_describe(draft, name, g_array_index(factor->levels, ChfLevel, i).value);
        gboolean is_long = g_utf8_strlen(text, -1) > LEVEL_CHARACTERS;
        g_autofree char *shown = is_long ? g_utf8_substring(text, 0, LEVEL_CHARACTERS) : NULL;
        g_string_append_printf(list, "%s%s%s", i > 0 ? ", " : "", is_long ? shown : text,
                               is_long ? "…" : "");
    }
    return g_strdup_printf(ngettext("%u level: %s", "%u levels: %s", n_levels), n_levels,
                           list->str);
}

/* The model and prompts that a twin or policy names are those of its source, not of this design. */
static gboolean holds_settings(JsonNode *node) {
    return JSON_NODE_HOLDS_OBJECT(node) && !chf_twin_check(node, "", NULL) &&
           !chf_policy_set_check(node, "", NULL);
}

static gboolean mentions(JsonNode *node, const char *text) {
    g_autoptr(GList) inner =
        holds_settings(node)          ? json_object_get_values(json_node_get_object(node))
        : JSON_NODE_HOLDS_ARRAY(node) ? json_array_get_elements(json_node_get_array(node))
                                      : NULL;
    gboolean found = g_strcmp0(chf_json_as_string(node), text) == 0;
    for (GList *each = inner; each != NULL && !found; each = each->next) {
        found = mentions(each->data, text);
    }
    return found;
}

static gboolean groups_mention(JsonObject *draft, const char *text) {
    return mentions(chf_json_at(draft, "agents"), text) ||
           mentions(chf_json_at(draft, "vary"), text);
}

typedef struct {
    const char *key; /* a setting that holds a name */
    const char *name, *new_name;
} Renaming;

/* `is_reference` is whether `node` is, or lists, the value of that setting. */
static void rename_references(JsonNode *node, gboolean is_reference, const Renaming *renaming) {
    if (holds_settings(node)) {
        CHF_JSON_FOREACH(json_node_get_object(node), key, member) {
            gboolean is_path = g_str_has_prefix(key, "agents.") || g_str_has_prefix(key, "rules.");
            const char *last = is_path ? strrchr(key, '.') + 1 : key;
            if (!g_str_has_prefix(key, "models.")) {
                rename_references(member, g_str_equal(last, renaming->key), renaming);
            }
        }
    } else if (JSON_NODE_HOLDS_ARRAY(node)) {
        for (guint i = 0; i < json_array_get_length(json_node_get_array(node)); i++) {
            rename_references(json_array_get_element(json_node_get_array(node), i), is_reference,
                              renaming);
        }
    } else if (is_reference && g_strcmp0(chf_json_as_string(node), renaming->name) == 0) {
        json_node_set_string(node, renaming->new_name);
    }
}

static void rename_entry(JsonObject *draft, const char *section, const Renaming *renaming) {
    move_keys(chf_draft_section(draft, section), renaming->name, renaming->new_name);
    rename_references(chf_json_at(draft, "agents"), FALSE, renaming);
    rename_references(chf_json_at(draft, "vary"), FALSE, renaming);
}

void chf_draft_rename_model(JsonObject *draft, const char *name, const char *new_name) {
    g_autofree char *path = chf_path_join("models", name);
    g_autofree char *new_path = chf_path_join("models", new_name);
    move_varied(draft, path, new_path);
    rename_entry(draft, "models", &(Renaming){"model", name, new_name});
    const ChfParam *rule = chf_game_embedder_rule(chf_settings_game(draft));
    if (rule != NULL) {
        Renaming renaming = {rule->key, name, new_name};
        rename_references(chf_json_at(draft, "rules"), FALSE, &renaming);
        rename_references(chf_json_at(draft, "vary"), FALSE, &renaming);
    }
}

void chf_draft_rename_prompt_set(JsonObject *draft, const char *name, const char *new_name) {
    rename_entry(draft, "prompts", &(Renaming){"prompt", name, new_name});
}

void chf_draft_remove_prompt_set(JsonObject *draft, const char *name) {
    rename_references(chf_json_at(draft, "agents"), FALSE,
                      &(Renaming){"prompt", name, CHF_STANDARD_PROMPT});
    json_object_remove_member(chf_draft_section(draft, "prompts"), name);
}

static JsonObject *find_edits(JsonObject *draft, const char *set, const char *language) {
    g_autofree char *path = g_strjoin(".", "prompts", set, language, NULL);
    return chf_json_as_object(chf_json_at(draft, path));
}

const char *chf_draft_template(JsonObject *draft, const char *set, const char *language,
                               const char *key) {
    JsonObject *edits = find_edits(draft, set, language);
    return edits != NULL ? chf_json_as_string(json_object_get_member(edits, key)) : NULL;
}

void chf_draft_set_template(JsonObject *draft, const char *set, const char *language,
                            const char *key, const char *text) {
    g_autofree char *path = g_strjoin(".", "prompts", set, language, NULL);
    if (find_edits(draft, set, language) == NULL) {
        chf_json_put(draft, path, chf_json_take_object(json_object_new()));
    }
    JsonObject *edits = find_edits(draft, set, language);
    if (text != NULL) {
        json_object_set_string_member(edits, key, text);
        return;
    }
    json_object_remove_member(edits, key);
    if (json_object_get_size(edits) == 0) {
        *strrchr(path, '.') = '\0';
        json_object_remove_member(chf_json_as_object(chf_json_at(draft, path)), language);
    }
}

static gboolean names_model(JsonObject *draft, const char *name) {
    const ChfParam *rule = chf_game_embedder_rule(chf_settings_game(draft));
    JsonNode *embedder =
        rule != NULL ? chf_json_at(chf_draft_section(draft, "rules"), rule->key) : NULL;
    return groups_mention(draft, name) || g_strcmp0(chf_json_as_string(embedder), name) == 0;
}

gboolean chf_draft_needs_model(JsonObject *draft) {
    return groups_mention(draft, chf_llm_kind.key);
}

void chf_draft_adopt_models(JsonObject *draft, JsonArray *library) {
    JsonObject *models = chf_draft_section(draft, "models");
    gboolean needs_model = chf_draft_needs_model(draft);
    for (guint i = 0; needs_model && i < json_array_get_length(library); i++) {
        JsonObject *entry = json_array_get_object_element(library, i);
        const char *name = json_object_get_string_member(entry, "name");
        CHF_JSON_FOREACH(chf_draft_section(draft, "agents"), group_name, group) {
            if (g_strcmp0(chf_json_as_string(chf_json_at(json_node_get_object(group), "model")),
                          "") == 0) {
                json_object_set_string_member(json_node_get_object(group), "model", name);
            }
        }
        if (!json_object_has_member(models, name) && names_model(draft, name)) {
            json_object_set_member(models, name, chf_json_copy(chf_json_at(entry, "settings")));
        }
    }
    /* A group that only a factor makes a model gets the design's one model. */
    if (needs_model && json_object_get_size(models) == 0) {
        JsonObject *first = json_array_get_object_element(library, 0);
        json_object_set_member(models, json_object_get_string_member(first, "name"),
                               chf_json_copy(chf_json_at(first, "settings")));
    }
    g_autoptr(GList) names = json_object_get_members(models);
    for (GList *name = names; name != NULL; name = name->next) {
        if (!names_model(draft, name->data) && (!needs_model || json_object_get_size(models) > 1)) {
            json_object_remove_member(models, name->data);
        }
    }
}

char *chf_draft_setting_name(JsonObject *draft, const char *path) {
    const ChfParam *param = chf_settings_find_exact_param(draft, path);
    g_auto(GStrv) parts = g_strsplit(path, ".", -1);
    if (param == NULL) {
        return g_strdup(path);
    }
    return g_strv_length(parts) == 3 ? g_strdup_printf(_("%s: %s"), parts[1], _(param->label))
                                     : g_strdup(_(param->label));
}
