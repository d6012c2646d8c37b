#include "core/chf-extension.h"

#include "core/chf-condition.h"
#include "core/chf-error.h"
#include "core/chf-factor.h"

#include <glib/gi18n.h>

static ChfFactor *find_factor(JsonObject *design, const char *wanted, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    CHF_JSON_FOREACH(json_object_get_object_member(design, "vary"), name, given) {
        if (g_str_equal(name, wanted) || g_str_equal(chf_factor_short_name(name), wanted)) {
            return chf_factor_new(name, given, error);
        }
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", name);
    }
    chf_refuse(error,
               _("the experiment does not vary “%s”, and cannot gain a factor; it varies %s"),
               wanted, names->len > 0 ? names->str : _("nothing"));
    return NULL;
}

static JsonObject *named_levels(JsonObject *design, const ChfFactor *factor) {
    JsonNode *given =
        json_object_get_member(json_object_get_object_member(design, "vary"), factor->name);
    return chf_json_as_object(chf_json_at(chf_json_as_object(given), "levels"));
}

static gboolean add(JsonObject *design, const ChfFactor *factor, JsonNode *level, GError **error) {
    JsonObject *named = named_levels(design, factor);
    if (named != NULL && chf_json_as_object(level) == NULL) {
        return chf_refuse(error, _("a level of “%s” is written {\"label\": {\"path\": value}}"),
                          factor->name);
    }
    if (named != NULL) {
        CHF_JSON_FOREACH(json_node_get_object(level), label, changes) {
            json_object_set_member(named, label, chf_json_copy(changes));
        }
        return TRUE;
    }
    JsonArray *list = json_array_new();
    gboolean is_new = TRUE;
    for (guint i = 0; i < factor->levels->len; i++) {
        JsonNode *value = g_array_index(factor->levels, ChfLevel, i).value;
        is_new &= !chf_json_equal(value, level);
        json_array_add_element(list, chf_json_copy(value));
    }
    if (is_new) {
        json_array_add_element(list, chf_json_copy(level));
    }
    json_object_set_array_member(json_object_get_object_member(design, "vary"), factor->name, list);
    return TRUE;
}

gboolean chf_design_add_level(JsonObject *design, const char *factor, JsonNode *level,
                              GError **error) {
    g_autoptr(ChfFactor) found = find_factor(design, factor, error);
    return found != NULL && add(design, found, level, error);
}

gboolean chf_design_add_typed_level(JsonObject *design, const char *factor, const char *text,
                                    GError **error) {
    g_autoptr(ChfFactor) found = find_factor(design, factor, error);
    if (found == NULL) {
        return FALSE;
    }
    gboolean has_texts =
        named_levels(design, found) == NULL &&
        chf_json_as_string(g_array_index(found->levels, ChfLevel, 0).value) != NULL;
    g_autofree char *wrapped = g_strdup_printf("{\"level\": %s}", text);
    g_autoptr(JsonObject) parsed = has_texts ? NULL : chf_json_parse_object(wrapped, -1, NULL);
    g_autoptr(JsonNode) level =
        parsed != NULL ? json_object_dup_member(parsed, "level") : chf_json_new_string(text);
    return add(design, found, level, error);
}
