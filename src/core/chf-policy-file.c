#include "core/chf-policy-file.h"

#include "core/chf-design.h"
#include "core/chf-error.h"
#include "core/chf-policy-set.h"
#include "core/chf-whole-file.h"

#include <glib/gi18n.h>

JsonObject *chf_policy_file_read(const char *path, GError **error) {
    g_autoptr(JsonObject) set = chf_design_read_file(path, error);
    if (set == NULL) {
        return NULL;
    }
    if (!json_object_has_member(set, "policies")) {
        chf_refuse(error, _("this is not a file of policies"));
        return NULL;
    }
    g_autoptr(JsonNode) node = chf_json_take_object(json_object_ref(set));
    return chf_policy_set_check(node, "", error) ? g_steal_pointer(&set) : NULL;
}

static gboolean write_set(GOutputStream *stream, gpointer set, GError **error) {
    g_autofree char *text = chf_json_object_text(set, CHF_JSON_PRETTY);
    return g_output_stream_printf(stream, NULL, NULL, error, "%s\n", text);
}

gboolean chf_policy_file_write(JsonObject *set, const char *path, GError **error) {
    return chf_whole_file_write(path, write_set, set, error);
}

/* `key` is the setting's path, and `factor` that of the factor which sets it, or NULL. */
typedef gboolean (*Visit)(JsonNode *value, const char *key, const char *factor, gpointer data);

/* `value` stands at `key`, which may be a policy, a whole group or all of them. */
static gboolean visit_setting(JsonNode *value, const char *key, const char *factor, Visit visit,
                              gpointer data) {
    g_auto(GStrv) parts = g_strsplit(key, ".", 3);
    if (value == NULL || g_strcmp0(parts[0], "agents") != 0) {
        return TRUE;
    }
    if (g_strv_length(parts) == 3) {
        return !g_str_equal(parts[2], "policy") || visit(value, key, factor, data);
    }
    if (JSON_NODE_HOLDS_OBJECT(value)) {
        CHF_JSON_FOREACH(json_node_get_object(value), name, member) {
            g_autofree char *inner = chf_path_join(key, name);
            if (!visit_setting(member, inner, factor, visit, data)) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

static gboolean visit_levels(const char *name, JsonObject *levels, Visit visit, gpointer data) {
    g_autofree char *factor = chf_path_join("vary", name);
    CHF_JSON_FOREACH(levels, level, changes) {
        if (!JSON_NODE_HOLDS_OBJECT(changes)) {
            continue;
        }
        CHF_JSON_FOREACH(json_node_get_object(changes), key, value) {
            if (!visit_setting(value, key, factor, visit, data)) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

static gboolean visit_policies(JsonObject *design, Visit visit, gpointer data) {
    if (!visit_setting(chf_json_at(design, "agents"), "agents", NULL, visit, data)) {
        return FALSE;
    }
    JsonObject *vary = chf_json_as_object(chf_json_at(design, "vary"));
    if (vary != NULL) {
        CHF_JSON_FOREACH(vary, name, factor) {
            JsonObject *levels =
                chf_json_as_object(chf_json_at(chf_json_as_object(factor), "levels"));
            if (levels != NULL && !visit_levels(name, levels, visit, data)) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

static gboolean add_to_list(JsonNode *value, const char *key, const char *factor, gpointer list) {
    g_ptr_array_add(list, value);
    return TRUE;
}

GPtrArray *chf_design_list_policies(JsonObject *design) {
    GPtrArray *list = g_ptr_array_new();
    visit_policies(design, add_to_list, list);
    return list;
}

typedef struct {
    const char *folder;
    GError **error;
} Embedding;

static gboolean embed(JsonNode *value, const char *key, const char *factor, gpointer data) {
    const Embedding *embedding = data;
    const char *given = chf_json_as_string(value);
    if (given == NULL) {
        return TRUE;
    }
    g_autofree char *path = g_canonicalize_filename(given, embedding->folder);
    g_autoptr(GError) failure = NULL;
    g_autoptr(JsonObject) set = chf_policy_file_read(path, &failure);
    if (set == NULL) {
        return chf_refuse_key(embedding->error, factor != NULL ? factor : key, _("%s: %s"), given,
                              failure->message);
    }
    json_node_init_object(value, set);
    return TRUE;
}

gboolean chf_design_embed_policies(JsonObject *design, const char *folder, GError **error) {
    return visit_policies(design, embed, &(Embedding){folder, error});
}
