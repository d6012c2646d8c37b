#include "core/chf-belief-json.h"

#include "core/chf-design.h"
#include "core/chf-error.h"
#include "core/chf-members.h"

#include <glib/gi18n.h>

#define COUNT(key)                                                                                 \
    { key, .type = CHF_PARAM_INTEGER, .max = 0x1p53 }
#define SCORE(key)                                                                                 \
    { key, .type = CHF_PARAM_NUMBER, .max = 100 }

static const ChfParam members[] = {
    {"name", .type = CHF_PARAM_TEXT},
    {"experiment", .type = CHF_PARAM_TEXT},
    {"conditions", .type = CHF_PARAM_TEXT},
    {"speakers", .type = CHF_PARAM_TEXT},
    COUNT("seed"),
    COUNT("version"),
    {"penalty", .type = CHF_PARAM_NUMBER, .flags = CHF_PARAM_OPTIONAL, .max = 1e9},
    COUNT("held_out"),
    SCORE("cross_entropy"),
    SCORE("prior_cross_entropy"),
    {"types", .type = CHF_PARAM_OBJECT},
    {NULL},
};

static const ChfParam type_members[] = {COUNT("games"), {NULL}};

static const char *text_in(JsonObject *object, const char *key) {
    return chf_json_as_string(json_object_get_member(object, key));
}

static double number_in(JsonObject *object, const char *key) {
    return chf_json_as_number(json_object_get_member(object, key));
}

/* `long_text` is a member that may be longer than a CHF_PARAM_TEXT. */
static gboolean check_part(const ChfParam *wanted, const char *long_text, JsonNode *value,
                           const char *path, GError **error) {
    const char *lack = _("the belief model lacks this; fit it again");
    g_autofree char *inner = chf_path_join(path, long_text);
    return chf_members_check(wanted, value, path, lack, error) &&
           (text_in(json_node_get_object(value), long_text) != NULL ||
            chf_refuse_key(error, inner, "%s", lack));
}

gboolean chf_belief_json_check(JsonNode *value, const char *path, GError **error) {
    if (!check_part(members, "cues", value, path, error)) {
        return FALSE;
    }
    g_autofree char *inner = chf_path_join(path, "types");
    JsonObject *types = json_object_get_object_member(json_node_get_object(value), "types");
    CHF_JSON_FOREACH(types, name, type) {
        g_autofree char *type_path = chf_path_join(inner, name);
        if (!check_part(type_members, "weights", type, type_path, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

char *chf_belief_json_describe(JsonObject *json) {
    double games = 0;
    CHF_JSON_FOREACH(json_object_get_object_member(json, "types"), name, type) {
        games += number_in(json_node_get_object(type), "games");
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("Learned from %'.0f games of “%s” (conditions: %s; speakers: %s)."),
                    games, text_in(json, "experiment"), text_in(json, "conditions"),
                    text_in(json, "speakers"));
    g_string_append_c(text, ' ');
    if (*text_in(json, "cues") == '\0') {
        g_string_append(text,
                        _("It found nothing clear in what was said, and keeps to the prior."));
    } else {
        g_string_append_printf(
            text, _("On %'.0f other games, its cross-entropy was %.3f and the prior’s %.3f."),
            number_in(json, "held_out"), number_in(json, "cross_entropy"),
            number_in(json, "prior_cross_entropy"));
    }
    return g_string_free(text, FALSE);
}

JsonObject *chf_belief_json_read_file(const char *path, GError **error) {
    g_autoptr(JsonObject) json = chf_design_read_file(path, error);
    if (json == NULL) {
        return NULL;
    }
    if (!json_object_has_member(json, "cues")) {
        chf_refuse(error, _("this is not a belief model"));
        return NULL;
    }
    g_autoptr(JsonNode) node = chf_json_take_object(json_object_ref(json));
    return chf_belief_json_check(node, "", error) ? g_steal_pointer(&json) : NULL;
}
