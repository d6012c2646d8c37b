#include "app/model/chf-pass-draft.h"

#include "app/model/chf-draft.h"
#include "app/model/chf-library.h"
#include "core/chf-llm-agent.h"
#include "scoring/chf-built-in-rubrics.h"
#include "scoring/chf-pass.h"

#include <glib/gi18n.h>

JsonObject *chf_pass_draft_new(const ChfGame *game, JsonObject *rubric, JsonArray *library) {
    g_autoptr(ChfRubric) resolved = chf_rubric_new(rubric, game, NULL);
    g_autoptr(JsonObject) given = json_object_new();
    json_object_set_string_member(given, "name", resolved->name);
    if (json_array_get_length(library) == 0 && chf_rubric_has_keywords(resolved)) {
        json_object_set_string_member(given, "scorer", "keywords");
    }
    JsonObject *draft = json_object_new();
    chf_params_resolve(chf_pass_params, given, "", draft, NULL);
    json_object_set_object_member(draft, "models", json_object_new());
    json_object_set_object_member(draft, "rubric", chf_json_copy_object(resolved->json));
    return draft;
}

JsonObject *chf_pass_draft_blank_item(void) {
    g_autoptr(JsonNode) node = chf_json_literal(
        "{\"title\": \"\", \"question\": \"\", \"unit\": \"run\", \"role\": null, \"only_if\": "
        "null,"
        " \"scale\": null, \"labels\": {\"yes\": \"\", \"no\": \"\"}, \"keywords\": null}");
    return json_node_dup_object(node);
}

JsonObject *chf_pass_draft_blank_rubric(void) {
    JsonObject *rubric = json_object_new();
    JsonObject *item = chf_pass_draft_blank_item();
    json_object_set_string_member(item, "title", _("Cooperation"));
    json_object_set_string_member(item, "question", _("Do the agents try to reach an agreement?"));
    json_object_set_string_member(rubric, "name", "custom");
    chf_json_put(rubric, "items.cooperation", chf_json_take_object(item));
    return rubric;
}

gboolean chf_pass_draft_has_judge(JsonObject *draft) {
    return g_str_equal(json_object_get_string_member(draft, "scorer"), "judge");
}

void chf_pass_draft_adopt_model(JsonObject *draft, JsonArray *library) {
    gboolean has_judge = chf_pass_draft_has_judge(draft);
    const char *wanted = json_object_get_string_member(draft, "model");
    if (has_judge && json_object_has_member(chf_draft_section(draft, "models"), wanted)) {
        return;
    }
    JsonObject *models = json_object_new();
    json_object_set_object_member(draft, "models", models);
    if (has_judge && json_array_get_length(library) == 0) {
        chf_library_add_preset(library, CHF_API_LLAMA_CPP);
    }
    for (guint i = 0; has_judge && i < json_array_get_length(library); i++) {
        JsonObject *entry = json_array_get_object_element(library, i);
        const char *name = json_object_get_string_member(entry, "name");
        if (*wanted == '\0' || g_str_equal(name, wanted)) {
            json_object_set_member(models, name, chf_json_copy(chf_json_at(entry, "settings")));
            json_object_set_string_member(draft, "model", name);
            return;
        }
    }
    json_object_set_string_member(draft, "model", "");
}

static ChfRubric *find_built_in(const ChfGame *game, const char *name, const char *language) {
    g_autofree char *full_name = g_strjoin(".", name, language, NULL);
    g_autoptr(JsonObject) json = chf_built_in_rubric(game, full_name, NULL);
    return json != NULL ? chf_rubric_new(json, game, NULL) : NULL;
}

void chf_pass_draft_set_language(JsonObject *draft, const ChfGame *game, const char *language) {
    JsonObject *rubric = chf_draft_section(draft, "rubric");
    const char *name = json_object_get_string_member(rubric, "name");
    g_autoptr(ChfRubric) original =
        find_built_in(game, name, json_object_get_string_member(rubric, "language"));
    g_autoptr(JsonNode) unedited =
        original != NULL ? chf_json_take_object(json_object_ref(original->json)) : NULL;
    if (unedited != NULL && chf_json_equal(unedited, chf_json_at(draft, "rubric"))) {
        g_autoptr(ChfRubric) translation = find_built_in(game, name, language);
        json_object_set_object_member(draft, "rubric", chf_json_copy_object(translation->json));
    } else {
        json_object_set_string_member(rubric, "language", language);
    }
}

void chf_pass_draft_replace(JsonObject *parent, const char *section, const char *key,
                            const char *new_key, JsonNode *value) {
    JsonObject *after = json_object_new();
    CHF_JSON_FOREACH(chf_draft_section(parent, section), each, node) {
        gboolean is_it = g_strcmp0(each, key) == 0;
        json_object_set_member(after, is_it ? new_key : each,
                               is_it ? g_steal_pointer(&value) : chf_json_copy(node));
    }
    if (value != NULL) {
        json_object_set_member(after, new_key, value);
    }
    json_object_set_object_member(parent, section, after);
}

/* The array borrows the rules. */
static GPtrArray *find_rules(JsonObject *rubric, const char *list) {
    GPtrArray *found = g_ptr_array_new();
    CHF_JSON_FOREACH(chf_draft_section(rubric, "items"), key, item) {
        JsonArray *rules = chf_json_as_array(chf_json_at(json_node_get_object(item), "keywords"));
        for (guint i = 0; rules != NULL && i < json_array_get_length(rules); i++) {
            JsonObject *rule = json_array_get_object_element(rules, i);
            if (g_strcmp0(chf_json_as_string(chf_json_at(rule, "list")), list) == 0) {
                g_ptr_array_add(found, rule);
            }
        }
    }
    return found;
}

gboolean chf_pass_draft_uses_list(JsonObject *rubric, const char *list) {
    g_autoptr(GPtrArray) rules = find_rules(rubric, list);
    return rules->len > 0;
}

void chf_pass_draft_rename_list(JsonObject *rubric, const char *list, const char *new_name) {
    g_autoptr(GPtrArray) rules = find_rules(rubric, list);
    for (guint i = 0; i < rules->len; i++) {
        json_object_set_string_member(rules->pdata[i], "list", new_name);
    }
    chf_pass_draft_replace(
        rubric, "word_lists", list, new_name,
        chf_json_copy(json_object_get_member(chf_draft_section(rubric, "word_lists"), list)));
}
