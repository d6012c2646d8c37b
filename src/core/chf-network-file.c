#include "core/chf-network-file.h"

#include "core/chf-belief-json.h"
#include "core/chf-delimited.h"
#include "core/chf-design.h"
#include "core/chf-error.h"
#include "core/chf-named-graph.h"
#include "core/chf-network-embedded.h"
#include "core/chf-network-param.h"
#include "core/chf-policy-file.h"
#include "core/chf-settings.h"

#include <glib/gi18n.h>

JsonObject *chf_network_read_file(const char *path, GError **error) {
    g_autofree char *whole = chf_delimited_read_text(path, error);
    if (whole == NULL) {
        return NULL;
    }
    const char *text = g_utf8_get_char(whole) == 0xfeff ? g_utf8_next_char(whole) : whole;
    gboolean is_xml = text[strspn(text, " \t\r\n")] == '<';
    g_autoptr(ChfNamedGraph) graph = chf_named_graph_new();
    g_autofree char *name = g_filename_display_basename(path);
    char *extension = strrchr(name, '.');
    if (extension != NULL) {
        *extension = '\0';
    }
    return (is_xml ? chf_graphml_read : chf_edge_list_read)(text, graph, error)
               ? chf_named_graph_embed(graph, name, error)
               : NULL;
}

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

static gboolean embed_belief_model(JsonNode *value, const char *folder, const char *key,
                                   GError **error) {
    const char *given = chf_json_as_string(value);
    if (given == NULL) {
        return TRUE;
    }
    g_autofree char *path = g_canonicalize_filename(given, folder);
    g_autoptr(GError) failure = NULL;
    g_autoptr(JsonObject) model = chf_belief_json_read_file(path, &failure);
    if (model == NULL) {
        return chf_refuse_key(error, key, _("%s: %s"), given, failure->message);
    }
    json_node_init_object(value, model);
    return TRUE;
}

/* The values that `vary` gives the setting at `key`, in its own factor or in named ones. */
static GList *list_levels(JsonObject *vary, const char *key) {
    JsonArray *own = chf_json_as_array(json_object_get_member(vary, key));
    GList *values = own != NULL ? json_array_get_elements(own) : NULL;
    CHF_JSON_FOREACH(vary, name, factor) {
        JsonObject *levels = chf_json_as_object(chf_json_at(chf_json_as_object(factor), "levels"));
        g_autoptr(GList) changes = levels != NULL ? json_object_get_values(levels) : NULL;
        for (GList *level = changes; level != NULL; level = level->next) {
            if (JSON_NODE_HOLDS_OBJECT(level->data)) {
                values = g_list_prepend(
                    values, json_object_get_member(json_node_get_object(level->data), key));
            }
        }
    }
    return values;
}

static gboolean embed_rule(JsonObject *design, const ChfParam *rule, const char *folder,
                           GError **error) {
    gboolean (*embed)(JsonNode *, const char *, const char *, GError **) =
        rule->type == CHF_PARAM_NETWORK ? embed_network : embed_belief_model;
    g_autofree char *key = chf_path_join("rules", rule->key);
    g_autofree char *varied_key = chf_path_join("vary", key);
    JsonObject *vary = chf_json_as_object(chf_json_at(design, "vary"));
    g_autoptr(GList) levels = vary != NULL ? list_levels(vary, key) : NULL;
    gboolean read = embed(chf_json_at(design, key), folder, key, error);
    for (GList *level = levels; read && level != NULL; level = level->next) {
        read = embed(level->data, folder, varied_key, error);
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
