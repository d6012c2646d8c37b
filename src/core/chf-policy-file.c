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

/* Where a `policy` stands. */
typedef struct {
    JsonObject *owner;
    char *member;
    char *blamed; /* its own path, or that of the factor which sets it */
} Site;

static void clear_site(gpointer data) {
    g_free(((Site *)data)->member);
    g_free(((Site *)data)->blamed);
}

/* The member is the setting at `key`, which may be a policy, a whole group or all of them. */
static void find_in_setting(JsonObject *owner, const char *member, const char *key,
                            const char *factor, GArray *sites) {
    g_auto(GStrv) parts = g_strsplit(key, ".", 3);
    JsonObject *inner = chf_json_as_object(json_object_get_member(owner, member));
    if (g_strcmp0(parts[0], "agents") != 0) {
        return;
    }
    if (g_strv_length(parts) < 3 && inner != NULL) {
        CHF_JSON_FOREACH(inner, name, value) {
            g_autofree char *path = chf_path_join(key, name);
            find_in_setting(inner, name, path, factor, sites);
        }
    } else if (g_strv_length(parts) == 3 && g_str_equal(parts[2], "policy")) {
        Site site = {owner, g_strdup(member), g_strdup(factor != NULL ? factor : key)};
        g_array_append_val(sites, site);
    }
}

static void find_in_levels(const char *name, JsonObject *levels, GArray *sites) {
    g_autofree char *factor = chf_path_join("vary", name);
    CHF_JSON_FOREACH(levels, level, changes) {
        if (JSON_NODE_HOLDS_OBJECT(changes)) {
            CHF_JSON_FOREACH(json_node_get_object(changes), key, value) {
                find_in_setting(json_node_get_object(changes), key, key, factor, sites);
            }
        }
    }
}

static GArray *find_sites(JsonObject *design) {
    GArray *sites = g_array_new(FALSE, FALSE, sizeof(Site));
    g_array_set_clear_func(sites, clear_site);
    find_in_setting(design, "agents", "agents", NULL, sites);
    JsonObject *vary = chf_json_as_object(chf_json_at(design, "vary"));
    if (vary != NULL) {
        CHF_JSON_FOREACH(vary, name, factor) {
            JsonObject *levels =
                chf_json_as_object(chf_json_at(chf_json_as_object(factor), "levels"));
            if (levels != NULL) {
                find_in_levels(name, levels, sites);
            }
        }
    }
    return sites;
}

GPtrArray *chf_design_list_policies(JsonObject *design) {
    g_autoptr(GArray) sites = find_sites(design);
    GPtrArray *list = g_ptr_array_new();
    for (guint i = 0; i < sites->len; i++) {
        const Site *site = &g_array_index(sites, Site, i);
        g_ptr_array_add(list, json_object_get_member(site->owner, site->member));
    }
    return list;
}

gboolean chf_design_embed_policies(JsonObject *design, const char *folder, GError **error) {
    g_autoptr(GArray) sites = find_sites(design);
    for (guint i = 0; i < sites->len; i++) {
        const Site *site = &g_array_index(sites, Site, i);
        const char *given = chf_json_as_string(json_object_get_member(site->owner, site->member));
        if (given == NULL) {
            continue;
        }
        g_autofree char *path = g_canonicalize_filename(given, folder);
        g_autoptr(GError) failure = NULL;
        JsonObject *set = chf_policy_file_read(path, &failure);
        if (set == NULL) {
            return chf_refuse_key(error, site->blamed, _("%s: %s"), given, failure->message);
        }
        json_object_set_object_member(site->owner, site->member, set);
    }
    return TRUE;
}
