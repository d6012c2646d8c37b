#include "core/chf-param.h"

#include "core/chf-belief-json.h"
#include "core/chf-distribution.h"
#include "core/chf-error.h"
#include "core/chf-name.h"
#include "core/chf-network-param.h"
#include "core/chf-number.h"
#include "core/chf-param-tables.h"
#include "core/chf-policy-set.h"
#include "core/chf-twin.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

char *chf_path_join(const char *path, const char *key) {
    return *path == '\0' ? g_strdup(key) : g_strconcat(path, ".", key, NULL);
}

const ChfParam *chf_params_find(const ChfParam *params, const char *key) {
    for (; params->key != NULL; params++) {
        if (g_strcmp0(params->key, key) == 0) {
            return params;
        }
    }
    return NULL;
}

int chf_choices_find(const ChfChoice *choices, const char *key) {
    for (int i = 0; choices[i].key != NULL; i++) {
        if (g_strcmp0(choices[i].key, key) == 0) {
            return i;
        }
    }
    return -1;
}

gboolean chf_param_refuse(JsonNode *value, const char *expected, const char *path, GError **error) {
    g_autofree char *text = chf_json_text(value, CHF_JSON_COMPACT);
    g_autofree char *shown = g_utf8_make_valid(text, (gssize)MIN(strlen(text), 60));
    /* Translators: the first is what a setting takes, such as "true or false"; then its value. */
    return chf_refuse_key(error, path, _("must be %s, not %s"), expected, shown);
}

static gboolean check_number(const ChfParam *param, JsonNode *value, const char *path,
                             GError **error) {
    double number = chf_json_as_number(value);
    gboolean whole = param->type == CHF_PARAM_INTEGER;
    if (number >= param->min && number <= param->max && (!whole || number == floor(number))) {
        return TRUE;
    }
    g_autofree char *min = chf_number_text(param->min);
    g_autofree char *max = chf_number_text(param->max);
    g_autofree char *expected = g_strdup_printf(
        whole ? _("a whole number from %s to %s") : _("a number from %s to %s"), min, max);
    return chf_param_refuse(value, expected, path, error);
}

static gboolean check_choice(const ChfParam *param, JsonNode *value, const char *path,
                             GError **error) {
    if (chf_choices_find(param->choices, chf_json_as_string(value)) >= 0) {
        return TRUE;
    }
    g_autoptr(GString) keys = g_string_new(NULL);
    for (const ChfChoice *choice = param->choices; choice->key != NULL; choice++) {
        g_string_append_printf(keys, "%s\"%s\"", keys->len > 0 ? _(" or ") : "", choice->key);
    }
    return chf_param_refuse(value, keys->str, path, error);
}

static gboolean check_text(JsonNode *value, const char *path, GError **error) {
    const char *text = chf_json_as_string(value);
    return (text != NULL && strlen(text) <= CHF_TEXT_MAX_BYTES) ||
           chf_param_refuse(value, _("text of up to 20,000 bytes, in quotes"), path, error);
}

static gboolean check_texts(const ChfParam *param, JsonNode *value, const char *path,
                            GError **error) {
    JsonArray *texts = chf_json_as_array(value);
    guint n_texts = texts != NULL ? json_array_get_length(texts) : 0;
    guint most = (guint)param->max;
    g_autofree char *expected = g_strdup_printf(
        ngettext("a list of %u text, in brackets", "a list of 1 to %u texts, in brackets", most),
        most);
    gboolean sound =
        (n_texts >= 1 && n_texts <= most) || chf_param_refuse(value, expected, path, error);
    for (guint i = 0; sound && i < n_texts; i++) {
        sound = check_text(json_array_get_element(texts, i), path, error);
    }
    return sound;
}

static gboolean check_weights(JsonNode *value, const char *path, GError **error) {
    JsonObject *weights = chf_json_as_object(value);
    if (weights == NULL || json_object_get_size(weights) > CHF_WEIGHTS_MAX) {
        return chf_param_refuse(
            value, _("up to 1,000 names with weights, as in {\"a\": 2, \"b\": 1}"), path, error);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    CHF_JSON_FOREACH(weights, text, weight) {
        g_autofree char *name = chf_name_tidy(text);
        if (name == NULL) {
            return chf_refuse_key(error, path, _("a name is 1 to 60 characters on one line"));
        }
        if (!g_hash_table_add(seen, chf_name_fold(name))) {
            return chf_refuse_key(error, path, _("the name “%s” is there twice"), name);
        }
        if (!(chf_json_as_number(weight) > 0)) {
            return chf_refuse_key(error, path, _("the weight of “%s” must be a number above 0"),
                                  name);
        }
    }
    return TRUE;
}

gboolean chf_param_check(const ChfParam *param, JsonNode *value, const char *path, GError **error) {
    if ((param->flags & CHF_PARAM_OPTIONAL) && JSON_NODE_HOLDS_NULL(value)) {
        return TRUE;
    }
    switch (param->type) {
    case CHF_PARAM_INTEGER:
    case CHF_PARAM_NUMBER:
        return check_number(param, value, path, error);
    case CHF_PARAM_BOOLEAN:
        return json_node_get_value_type(value) == G_TYPE_BOOLEAN ||
               chf_param_refuse(value, _("true or false"), path, error);
    case CHF_PARAM_CHOICE:
        return check_choice(param, value, path, error);
    case CHF_PARAM_TEXT:
    case CHF_PARAM_MODEL:
    case CHF_PARAM_PROMPT_SET:
        return check_text(value, path, error);
    case CHF_PARAM_TEXTS:
        return check_texts(param, value, path, error);
    case CHF_PARAM_DISTRIBUTION:
        return chf_distribution_read(value, param->base, path, &(ChfDistribution){0}, error);
    case CHF_PARAM_WEIGHTS:
        return check_weights(value, path, error);
    case CHF_PARAM_OBJECT:
        return JSON_NODE_HOLDS_OBJECT(value) ||
               chf_param_refuse(value, _("an object, in braces"), path, error);
    case CHF_PARAM_TWIN:
        return chf_twin_check(value, path, error);
    case CHF_PARAM_POLICY:
        return chf_policy_set_check(value, path, error);
    case CHF_PARAM_BELIEF_MODEL:
        return chf_belief_json_check(value, path, error);
    case CHF_PARAM_NETWORK:
        return chf_param_check_network(value, path, error);
    case CHF_PARAM_TABLE:
    case CHF_PARAM_LISTS:
    case CHF_PARAM_SHARES:
    case CHF_PARAM_CHANCES:
    case CHF_PARAM_GLOSSARY:
        return chf_param_check_table(param, value, path, error);
    }
    g_return_val_if_reached(FALSE);
}

JsonObject *chf_param_object(JsonNode *value, const char *path, GError **error) {
    static const ChfParam any_object = {.type = CHF_PARAM_OBJECT};
    return chf_param_check(&any_object, value, path, error) ? json_node_get_object(value) : NULL;
}

gboolean chf_params_resolve(const ChfParam *params, JsonObject *given, const char *path,
                            JsonObject *resolved, GError **error) {
    for (const ChfParam *param = params; param->key != NULL; param++) {
        JsonNode *value = json_object_get_member(given, param->key);
        g_autofree char *value_path = chf_path_join(path, param->key);
        if (value != NULL && !chf_param_check(param, value, value_path, error)) {
            return FALSE;
        }
        json_object_set_member(resolved, param->key,
                               value != NULL ? chf_json_copy(value)
                                             : chf_json_literal(param->fallback));
        if (param->type == CHF_PARAM_GLOSSARY) {
            chf_glossary_complete(param, json_object_get_object_member(resolved, param->key));
        } else if (param->type == CHF_PARAM_NETWORK) {
            chf_network_complete(json_object_get_object_member(resolved, param->key));
        }
    }
    return TRUE;
}

gboolean chf_params_check_unknown(JsonObject *given, JsonObject *resolved, const char *path,
                                  GError **error) {
    CHF_JSON_FOREACH(given, key, value) {
        if (!json_object_has_member(resolved, key)) {
            g_autoptr(GString) keys = g_string_new(NULL);
            CHF_JSON_FOREACH(resolved, known, known_value) {
                g_string_append_printf(keys, "%s%s", keys->len > 0 ? ", " : "", known);
            }
            g_autofree char *key_path = chf_path_join(path, key);
            return chf_refuse_key(error, key_path, _("unknown key; the keys here are %s"),
                                  keys->str);
        }
    }
    return TRUE;
}

void chf_params_read(const ChfParam *params, JsonObject *resolved, gpointer target) {
    for (const ChfParam *param = params; param->key != NULL; param++) {
        JsonNode *value = json_object_get_member(resolved, param->key);
        gpointer field = G_STRUCT_MEMBER_P(target, param->offset);
        switch (param->type) {
        case CHF_PARAM_INTEGER:
            *(gint64 *)field = JSON_NODE_HOLDS_NULL(value) ? 0 : (gint64)chf_json_as_number(value);
            break;
        case CHF_PARAM_NUMBER:
            *(double *)field = chf_json_as_number(value);
            break;
        case CHF_PARAM_BOOLEAN:
            *(gboolean *)field = json_node_get_boolean(value);
            break;
        case CHF_PARAM_CHOICE:
            *(int *)field = chf_choices_find(param->choices, chf_json_as_string(value));
            break;
        case CHF_PARAM_TEXT:
        case CHF_PARAM_MODEL:
        case CHF_PARAM_PROMPT_SET:
            *(const char **)field = chf_json_as_string(value);
            break;
        case CHF_PARAM_TEXTS:
            *(JsonArray **)field = chf_json_as_array(value);
            break;
        case CHF_PARAM_DISTRIBUTION:
            chf_distribution_read(value, param->base, param->key, field, NULL);
            break;
        case CHF_PARAM_WEIGHTS:
        case CHF_PARAM_OBJECT:
        case CHF_PARAM_TWIN:
        case CHF_PARAM_POLICY:
        case CHF_PARAM_BELIEF_MODEL:
        case CHF_PARAM_NETWORK:
        case CHF_PARAM_TABLE:
        case CHF_PARAM_LISTS:
        case CHF_PARAM_SHARES:
        case CHF_PARAM_CHANCES:
        case CHF_PARAM_GLOSSARY:
            *(JsonObject **)field = chf_json_as_object(value);
            break;
        }
    }
}
