#include "core/chf-design-files.h"

#include "core/chf-belief-json.h"
#include "core/chf-design.h"
#include "core/chf-error.h"
#include "core/chf-network-embedded.h"
#include "core/chf-network-file.h"
#include "core/chf-network-param.h"
#include "core/chf-policy-file.h"
#include "core/chf-settings.h"

#include <glib/gi18n.h>

typedef struct {
    const char *kind, *path, *name;
    gboolean largest_part;
} Request;

static const ChfParam request_params[] = {
    {"kind", .type = CHF_PARAM_TEXT, .fallback = "\"\"", .offset = offsetof(Request, kind)},
    {"path", .type = CHF_PARAM_TEXT, .fallback = "\"\"", .offset = offsetof(Request, path)},
    {"name", .type = CHF_PARAM_TEXT, .fallback = "\"\"", .offset = offsetof(Request, name)},
    {"largest_part", .type = CHF_PARAM_BOOLEAN, .fallback = "false",
     .offset = offsetof(Request, largest_part)},
    {NULL},
};

/* `value` is whatever stands where a network belongs, or NULL. */
static gboolean embed_network(JsonNode *value, const char *folder, const char *key,
                              GError **error) {
    JsonObject *given = chf_json_as_object(value);
    if (chf_network_kind(given) != CHF_NETWORK_FILE || !json_object_has_member(given, "path")) {
        return TRUE;
    }
    g_autoptr(JsonObject) resolved = json_object_new();
    if (!chf_params_resolve(request_params, given, key, resolved, error) ||
        !chf_params_check_unknown(given, resolved, key, error)) {
        return FALSE;
    }
    Request request = {0};
    chf_params_read(request_params, resolved, &request);
    g_autofree char *path = g_canonicalize_filename(request.path, folder);
    g_autoptr(GError) failure = NULL;
    g_autoptr(JsonObject) whole = chf_network_read_file(path, &failure);
    if (whole == NULL) {
        g_autofree char *blamed = chf_path_join(key, "path");
        return chf_refuse_key(error, blamed, _("%s: %s"), request.path, failure->message);
    }
    if (*request.name != '\0') {
        json_object_set_string_member(whole, "name", request.name);
    }
    json_node_take_object(value, request.largest_part ? chf_embedded_network_largest_part(whole)
                                                      : json_object_ref(whole));
    return TRUE;
}

static gboolean embed_belief_model(JsonObject *owner, const char *member, const char *folder,
                                   const char *key, GError **error) {
    const char *given = chf_json_as_string(json_object_get_member(owner, member));
    if (given == NULL) {
        return TRUE;
    }
    g_autofree char *path = g_canonicalize_filename(given, folder);
    g_autoptr(GError) failure = NULL;
    JsonObject *model = chf_belief_json_read_file(path, &failure);
    if (model == NULL) {
        return chf_refuse_key(error, key, _("%s: %s"), given, failure->message);
    }
    json_object_set_object_member(owner, member, model);
    return TRUE;
}

static gboolean embed_member(const ChfParam *rule, JsonObject *owner, const char *member,
                             const char *folder, const char *key, GError **error) {
    return owner == NULL ||
           (rule->type == CHF_PARAM_NETWORK
                ? embed_network(json_object_get_member(owner, member), folder, key, error)
                : embed_belief_model(owner, member, folder, key, error));
}

/* What each named level changes. */
static GList *list_named_levels(JsonObject *vary) {
    GList *all = NULL;
    CHF_JSON_FOREACH(vary, name, factor) {
        JsonObject *levels = chf_json_as_object(chf_json_at(chf_json_as_object(factor), "levels"));
        all = g_list_concat(all, levels != NULL ? json_object_get_values(levels) : NULL);
    }
    return all;
}

static gboolean embed_rule(JsonObject *design, const ChfParam *rule, const char *folder,
                           GError **error) {
    g_autofree char *key = chf_path_join("rules", rule->key);
    g_autofree char *varied_key = chf_path_join("vary", key);
    JsonObject *rules = chf_json_as_object(chf_json_at(design, "rules"));
    JsonObject *vary = chf_json_as_object(chf_json_at(design, "vary"));
    gboolean read = embed_member(rule, rules, rule->key, folder, key, error);
    g_autoptr(GList) named = vary != NULL ? list_named_levels(vary) : NULL;
    for (GList *level = named; read && level != NULL; level = level->next) {
        read = embed_member(rule, chf_json_as_object(level->data), key, folder, varied_key, error);
    }
    JsonArray *listed = vary != NULL ? chf_json_as_array(json_object_get_member(vary, key)) : NULL;
    for (guint i = 0; read && listed != NULL && i < json_array_get_length(listed); i++) {
        read = embed_network(json_array_get_element(listed, i), folder, varied_key, error);
    }
    return read;
}

JsonObject *chf_design_read_with_files(const char *path, GError **error) {
    g_autoptr(JsonObject) design = chf_design_read_file(path, error);
    const ChfGame *game = design != NULL ? chf_settings_game(design) : NULL;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    for (guint i = 0; game != NULL && game->rules[i].key != NULL; i++) {
        ChfParamType type = game->rules[i].type;
        if ((type == CHF_PARAM_NETWORK || type == CHF_PARAM_BELIEF_MODEL) &&
            !embed_rule(design, &game->rules[i], folder, error)) {
            return NULL;
        }
    }
    return design != NULL && chf_design_embed_policies(design, folder, error)
               ? g_steal_pointer(&design)
               : NULL;
}
