#include "scoring/chf-built-in-rubrics.h"

#include "core/chf-data.h"
#include "core/chf-error.h"
#include "core/chf-llm-agent.h"

#include <glib/gi18n.h>

static void lay_over(JsonObject *under, JsonObject *over) {
    CHF_JSON_FOREACH(over, key, value) {
        JsonObject *inner = chf_json_as_object(json_object_get_member(under, key));
        if (inner != NULL && JSON_NODE_HOLDS_OBJECT(value)) {
            lay_over(inner, json_node_get_object(value));
        } else {
            json_object_set_member(under, key, chf_json_copy(value));
        }
    }
}

static JsonObject *load(const char *file, int language) {
    g_autofree char *path = g_strjoin("/", "rubrics", chf_languages[language].key, file, NULL);
    return chf_data_load(path);
}

GPtrArray *chf_built_in_rubrics(const ChfGame *game, int language) {
    GPtrArray *rubrics = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    g_auto(GStrv) files = chf_data_list("rubrics/en");
    for (char **file = files; *file != NULL; file++) {
        g_autoptr(JsonObject) rubric = load(*file, 0);
        g_autoptr(JsonObject) translation = load(*file, language);
        lay_over(rubric, translation);
        JsonNode *facts =
            json_object_get_member(json_object_get_object_member(rubric, "facts"), game->key);
        if (facts != NULL) {
            json_object_set_member(rubric, "facts", chf_json_copy(facts));
            g_ptr_array_add(rubrics, g_steal_pointer(&rubric));
        }
    }
    return rubrics;
}

JsonObject *chf_built_in_rubric(const ChfGame *game, const char *name, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (int language = 0; chf_languages[language].key != NULL; language++) {
        g_autoptr(GPtrArray) rubrics = chf_built_in_rubrics(game, language);
        for (guint i = 0; i < rubrics->len; i++) {
            const char *bare = json_object_get_string_member(rubrics->pdata[i], "name");
            g_autofree char *full = g_strjoin(".", bare, chf_languages[language].key, NULL);
            if (g_str_equal(name, full) || g_str_equal(name, bare)) {
                return json_object_ref(rubrics->pdata[i]);
            }
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "",
                                   language == 0 ? bare : full);
        }
    }
    chf_refuse_key(error, "rubric", _("there is no built-in rubric called “%s”; this game has %s"),
                   name, names->len > 0 ? names->str : _("none"));
    return NULL;
}
