#include "core/chf-policy-set.h"

#include "core/chf-error.h"
#include "core/chf-members.h"
#include "core/chf-param.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define CHECKSUM_DIGITS 16
#define MAX_STAGES 1000
/* So that a set fits into a design file. */
#define MAX_WEIGHTS 700000

#define COUNT(key)                                                                                 \
    { key, .type = CHF_PARAM_INTEGER, .max = 0x1p53 }
#define LOSS(key)                                                                                  \
    { key, .type = CHF_PARAM_NUMBER, .flags = CHF_PARAM_OPTIONAL, .max = 1e9 }

static const ChfParam set_members[] = {
    {"name", .type = CHF_PARAM_TEXT},    {"game", .type = CHF_PARAM_TEXT},
    {"role", .type = CHF_PARAM_TEXT},    COUNT("version"),
    {"shape", .type = CHF_PARAM_OBJECT}, {NULL},
};

static const ChfParam trained_members[] = {
    {"experiment", .type = CHF_PARAM_TEXT},
    {"condition", .type = CHF_PARAM_TEXT},
    {"opponent", .type = CHF_PARAM_TEXT},
    {"self_play", .type = CHF_PARAM_BOOLEAN},
    COUNT("games"),
    COUNT("adversarial_rounds"),
    {NULL},
};

static const ChfParam imitated_members[] = {
    {"experiment", .type = CHF_PARAM_TEXT},
    {"whose", .type = CHF_PARAM_TEXT},
    COUNT("conditions"),
    COUNT("games"),
    COUNT("moves"),
    {"weighted", .type = CHF_PARAM_BOOLEAN},
    COUNT("held_out_games"),
    LOSS("held_out_loss"),
    LOSS("baseline_loss"),
    {NULL},
};

static gboolean check_members(const ChfParam *members, JsonNode *value, const char *path,
                              GError **error) {
    return chf_members_check(members, value, path, _("a set of policies must have this"), error);
}

static const char *text_of(JsonObject *object, const char *key) {
    return object != NULL ? chf_json_as_string(json_object_get_member(object, key)) : NULL;
}

static double number_of(JsonObject *object, const char *key) {
    return chf_json_as_number(json_object_get_member(object, key));
}

static JsonArray *check_list(JsonObject *set, const char *key, guint most, const char *path,
                             GError **error) {
    JsonArray *list = chf_json_as_array(json_object_get_member(set, key));
    if (list != NULL && json_array_get_length(list) >= 1 && json_array_get_length(list) <= most) {
        return list;
    }
    g_autofree char *inner = chf_path_join(path, key);
    chf_refuse_key(error, inner, _("must be a list of 1 to %u"), most);
    return NULL;
}

static gboolean check_history(JsonObject *set, const char *path, GError **error) {
    JsonArray *history = check_list(set, "history", MAX_STAGES, path, error);
    g_autofree char *inner = chf_path_join(path, "history");
    for (guint i = 0; history != NULL && i < json_array_get_length(history); i++) {
        JsonNode *stage = json_array_get_element(history, i);
        const char *kind = text_of(chf_json_as_object(stage), "kind");
        const ChfParam *members = g_strcmp0(kind, "trained") == 0    ? trained_members
                                  : g_strcmp0(kind, "imitated") == 0 ? imitated_members
                                                                     : NULL;
        if (members == NULL) {
            return chf_refuse_key(error, inner, _("each kind must be trained or imitated"));
        }
        if (!check_members(members, stage, inner, error)) {
            return FALSE;
        }
    }
    return history != NULL;
}

gboolean chf_policy_set_check_size(gsize n_weights, const char *path, GError **error) {
    return n_weights <= MAX_WEIGHTS ||
           chf_refuse_key(error, path,
                          _("a set can have 700,000 weights, and these have %'zu; use fewer "
                            "policies or hidden units"),
                          n_weights);
}

static gboolean check_policies(JsonObject *set, const char *path, GError **error) {
    JsonArray *policies = check_list(set, "policies", CHF_POLICY_SET_MAX_POLICIES, path, error);
    g_autofree char *inner = chf_path_join(path, "policies");
    gsize n_weights = 0;
    for (guint i = 0; policies != NULL && i < json_array_get_length(policies); i++) {
        JsonObject *policy = chf_json_as_object(json_array_get_element(policies, i));
        if (text_of(policy, "weights") == NULL || text_of(policy, "checksum") == NULL) {
            return chf_refuse_key(error, inner, _("each must have its weights and their checksum"));
        }
        n_weights += strlen(text_of(policy, "weights")) / 4 * 3 / sizeof(float);
    }
    return policies != NULL && chf_policy_set_check_size(n_weights, inner, error);
}

gboolean chf_policy_set_check(JsonNode *value, const char *path, GError **error) {
    JsonObject *set = chf_json_as_object(value);
    if (chf_json_as_string(value) != NULL) {
        return chf_refuse_key(error, path,
                              _("a file of policies can be named only in a design’s own file"));
    }
    return check_members(set_members, value, path, error) && check_history(set, path, error) &&
           check_policies(set, path, error);
}

guint chf_policy_set_count(JsonObject *set) {
    return json_array_get_length(json_object_get_array_member(set, "policies"));
}

static char *sum_up(const guint8 *bytes, gsize length) {
    char *checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, length);
    checksum[CHECKSUM_DIGITS] = '\0';
    return checksum;
}

/* Between this processor's order of bytes and little-endian, either way. */
static void copy_little_endian(guint8 *to, const guint8 *from, gsize n_weights) {
    for (gsize at = 0; at < n_weights * sizeof(float); at += sizeof(float)) {
        guint32 bits = 0;
        memcpy(&bits, from + at, sizeof bits);
        bits = GUINT32_TO_LE(bits);
        memcpy(to + at, &bits, sizeof bits);
    }
}

gboolean chf_policy_set_get_weights(JsonObject *set, guint policy, float *weights, gsize n_weights,
                                    GError **error) {
    JsonObject *entry =
        json_array_get_object_element(json_object_get_array_member(set, "policies"), policy);
    gsize length = 0;
    g_autofree guint8 *bytes = g_base64_decode(text_of(entry, "weights"), &length);
    g_autofree char *checksum = sum_up(bytes, length);
    if (!g_str_equal(checksum, text_of(entry, "checksum"))) {
        return chf_refuse(error, _("policy %u is damaged: its weights do not match their checksum"),
                          policy + 1);
    }
    if (length != n_weights * sizeof(float)) {
        return chf_refuse(error, _("policy %u is damaged: it has %zu weights, and its shape %zu"),
                          policy + 1, length / sizeof(float), n_weights);
    }
    copy_little_endian((guint8 *)weights, bytes, n_weights);
    for (gsize i = 0; i < n_weights; i++) {
        if (!isfinite(weights[i])) {
            return chf_refuse(error, _("policy %u is damaged: a weight is not a number"),
                              policy + 1);
        }
    }
    return TRUE;
}

void chf_policy_set_add_weights(JsonObject *set, const float *weights, gsize n_weights) {
    gsize length = n_weights * sizeof(float);
    g_autofree guint8 *bytes = g_malloc(length);
    copy_little_endian(bytes, (const guint8 *)weights, n_weights);
    g_autofree char *checksum = sum_up(bytes, length);
    g_autofree char *text = g_base64_encode(bytes, length);
    JsonObject *entry = json_object_new();
    json_object_set_string_member(entry, "checksum", checksum);
    json_object_set_string_member(entry, "weights", text);
    if (!json_object_has_member(set, "policies")) {
        json_object_set_array_member(set, "policies", json_array_new());
    }
    json_array_add_object_element(json_object_get_array_member(set, "policies"), entry);
}

static void describe_training(GString *text, JsonObject *stage) {
    g_autofree char *where = *text_of(stage, "condition") != '\0'
                                 ? g_strdup_printf(_("“%s” (%s)"), text_of(stage, "experiment"),
                                                   text_of(stage, "condition"))
                                 : g_strdup_printf(_("“%s”"), text_of(stage, "experiment"));
    g_string_append_printf(text,
                           json_object_get_boolean_member(stage, "self_play")
                               ? _(" Trained in %s for %'.0f games of self-play with %s.")
                               : _(" Trained in %s for %'.0f games against %s."),
                           where, number_of(stage, "games"), text_of(stage, "opponent"));
    if (number_of(stage, "adversarial_rounds") > 0) {
        g_string_append_printf(text, _(" Adversarial rounds: %.0f."),
                               number_of(stage, "adversarial_rounds"));
    }
}

static void describe_imitation(GString *text, JsonObject *stage) {
    g_string_append_printf(
        text,
        json_object_get_boolean_member(stage, "weighted")
            ? _(" Fitted to %'.0f moves by %s in %'.0f games of “%s”, weighted by reward.")
            : _(" Fitted to %'.0f moves by %s in %'.0f games of “%s”."),
        number_of(stage, "moves"), text_of(stage, "whose"), number_of(stage, "games"),
        text_of(stage, "experiment"));
    if (!isnan(number_of(stage, "held_out_loss") + number_of(stage, "baseline_loss"))) {
        g_string_append_printf(text,
                               _(" On %'.0f other games the log loss was %.3f a move, against "
                                 "%.3f for plain frequencies."),
                               number_of(stage, "held_out_games"),
                               number_of(stage, "held_out_loss"),
                               number_of(stage, "baseline_loss"));
    }
}

char *chf_policy_set_describe(JsonObject *set) {
    guint count = chf_policy_set_count(set);
    GString *text = g_string_new(NULL);
    g_string_printf(text, ngettext("%u policy for the %s.", "%u policies for the %s.", count),
                    count, text_of(set, "role"));
    JsonArray *history = json_object_get_array_member(set, "history");
    for (guint i = 0; i < json_array_get_length(history); i++) {
        JsonObject *stage = json_array_get_object_element(history, i);
        (g_str_equal(text_of(stage, "kind"), "trained") ? describe_training
                                                        : describe_imitation)(text, stage);
    }
    return g_string_free(text, FALSE);
}
