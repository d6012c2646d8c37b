#include "learn/chf-policy-json.h"

#include "core/chf-error.h"
#include "core/chf-policy-set.h"

#include <glib/gi18n.h>

static const ChfParam width = {.type = CHF_PARAM_INTEGER, .min = 1, .max = CHF_MAX_HIDDEN};

/* All of `shape` but the width, which is the policy's own affair. */
static JsonObject *describe_shape(const ChfCondition *condition, int side) {
    const ChfLearning *learning = condition->game->learning;
    ChfPolicyShape shape = {0};
    learning->shape(condition, side, &shape);
    JsonArray *options = json_array_new();
    for (guint head = 0; head < shape.n_heads; head++) {
        json_array_add_int_element(options, shape.n_options[head]);
    }
    JsonArray *types = json_array_new();
    const char *const *names = learning->types != NULL ? learning->types(condition) : NULL;
    for (; names != NULL && *names != NULL; names++) {
        json_array_add_string_element(types, *names);
    }
    JsonObject *json = json_object_new();
    json_object_set_array_member(json, "types", types);
    json_object_set_int_member(json, "inputs", shape.n_inputs);
    json_object_set_array_member(json, "options", options);
    json_object_set_int_member(json, "beliefs", shape.n_beliefs);
    return json;
}

gboolean chf_policies_carry_over(const ChfCondition *a, const ChfCondition *b, int side) {
    g_autoptr(JsonNode) first = chf_json_take_object(describe_shape(a, side));
    g_autoptr(JsonNode) second = chf_json_take_object(describe_shape(b, side));
    return chf_json_equal(first, second);
}

static gboolean check_shape(JsonObject *given, const ChfCondition *condition, int side,
                            GError **error) {
    g_autoptr(JsonObject) wanted = describe_shape(condition, side);
    CHF_JSON_FOREACH(wanted, key, value) {
        JsonNode *found = json_object_get_member(given, key);
        if (found == NULL) {
            return chf_refuse(error, _("it is damaged: its shape lacks “%s”"), key);
        }
        if (!chf_json_equal(found, value)) {
            g_autofree char *theirs = chf_json_display(found);
            g_autofree char *ours = chf_json_display(value);
            return g_str_equal(key, "types")
                       ? chf_refuse(error, _("it was made for the types %s, and here they are %s"),
                                    theirs, ours)
                       : chf_refuse(error,
                                    _("it has another shape: its “%s” is %s, and these rules "
                                      "need %s"),
                                    key, theirs, ours);
        }
    }
    JsonNode *hidden = json_object_get_member(given, "hidden_units");
    return (hidden != NULL && chf_param_check(&width, hidden, "", NULL)) ||
           chf_refuse(error, _("it is damaged: its hidden_units must be from 1 to %d"),
                      CHF_MAX_HIDDEN);
}

static gboolean check_fit(JsonObject *set, const ChfCondition *condition, int side,
                          GError **error) {
    const ChfGame *game = condition->game;
    const char *their_game = json_object_get_string_member(set, "game");
    const char *role = json_object_get_string_member(set, "role");
    double version = chf_json_as_number(json_object_get_member(set, "version"));
    if (!g_str_equal(their_game, game->key)) {
        return chf_refuse(error, _("it was made for another game, “%s”"), their_game);
    }
    if (!g_str_equal(role, game->roles[side].key)) {
        return chf_refuse(error, _("it was made for another role, “%s”"), role);
    }
    if (version != game->learning->version) {
        return chf_refuse(error,
                          _("it was made for version %.0f of what learners see and do, and this "
                            "release has version %d; fit or train it again"),
                          version, game->learning->version);
    }
    return check_shape(json_object_get_object_member(set, "shape"), condition, side, error);
}

GPtrArray *chf_policies_from_json(JsonObject *set, const ChfCondition *condition, int side,
                                  GError **error) {
    if (!check_fit(set, condition, side, error)) {
        return NULL;
    }
    ChfPolicyShape shape = {0};
    condition->game->learning->shape(condition, side, &shape);
    guint n_hidden = (guint)chf_json_as_number(chf_json_at(set, "shape.hidden_units"));
    gsize n_weights = chf_policy_count_weights(&shape, n_hidden);
    g_autofree float *weights = g_new(float, n_weights);
    g_autoptr(GPtrArray) policies = g_ptr_array_new_with_free_func((GDestroyNotify)chf_policy_free);
    for (guint i = 0; i < chf_policy_set_count(set); i++) {
        if (!chf_policy_set_get_weights(set, i, weights, n_weights, error)) {
            return NULL;
        }
        ChfPolicy *policy = chf_policy_from_weights(&shape, n_hidden, weights, n_weights);
        if (policy == NULL) {
            chf_refuse(error, _("policy %u is damaged: a weight is out of range"), i + 1);
            return NULL;
        }
        g_ptr_array_add(policies, policy);
    }
    return g_steal_pointer(&policies);
}

JsonObject *chf_policies_to_json(GPtrArray *policies, const ChfCondition *condition, int side,
                                 const char *name, JsonArray *history, GError **error) {
    const ChfPolicy *first = policies->pdata[0];
    JsonObject *shape = describe_shape(condition, side);
    json_object_set_int_member(shape, "hidden_units", first->n_hidden);
    g_autoptr(JsonObject) set = json_object_new();
    json_object_set_string_member(set, "name", name);
    json_object_set_string_member(set, "game", condition->game->key);
    json_object_set_string_member(set, "role", condition->game->roles[side].key);
    json_object_set_int_member(set, "version", condition->game->learning->version);
    json_object_set_object_member(set, "shape", shape);
    json_object_set_array_member(set, "history", history);
    gsize n_weights = chf_policy_count_weights(&first->shape, first->n_hidden);
    g_autofree float *weights = g_new(float, n_weights);
    for (guint i = 0; i < policies->len; i++) {
        chf_policy_get_weights(policies->pdata[i], weights);
        chf_policy_set_add_weights(set, weights, n_weights);
    }
    g_autoptr(JsonNode) node = chf_json_take_object(json_object_ref(set));
    return chf_policy_set_check(node, "", error) ? g_steal_pointer(&set) : NULL;
}
