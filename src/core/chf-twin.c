#include "core/chf-twin.h"

#include "core/chf-error.h"
#include "core/chf-members.h"
#include "core/chf-number.h"

#include <glib/gi18n.h>

static const ChfParam twin_params[] = {
    {"twin", N_("Twin"), N_("One of those that were fitted in this project"), CHF_PARAM_TWIN,
     CHF_PARAM_OPTIONAL, "null", .offset = offsetof(ChfTwinAgent, twin)},
    {"temperature", N_("Temperature"),
     N_("One at which the twin was fitted. It can be left empty if there is only one"),
     CHF_PARAM_NUMBER, CHF_PARAM_OPTIONAL, "null", 0, 100, 0.1,
     .offset = offsetof(ChfTwinAgent, temperature)},
    {NULL},
};

const ChfAgentKind chf_twin_kind = {"twin", N_("Twin of a model"), twin_params,
                                    sizeof(ChfTwinAgent)};

#define COUNT(key)                                                                                 \
    { key, .type = CHF_PARAM_INTEGER, .min = 1, .max = 0x1p53 }

static const ChfParam provenance_members[] = {
    {"name", .type = CHF_PARAM_TEXT},
    {"game", .type = CHF_PARAM_TEXT},
    {"experiment", .type = CHF_PARAM_TEXT},
    {"source", .type = CHF_PARAM_OBJECT},
    {"rules", .type = CHF_PARAM_OBJECT},
    COUNT("fewest_agents"),
    COUNT("most_agents"),
    COUNT("runs"),
    COUNT("decisions"),
    {NULL},
};

static const ChfParam fit_members[] = {
    {"temperature", .type = CHF_PARAM_NUMBER, .flags = CHF_PARAM_OPTIONAL, .max = 100},
    COUNT("runs"),
    COUNT("decisions"),
    {"fit", .type = CHF_PARAM_OBJECT},
    {NULL},
};

static gboolean check_members(const ChfParam *members, JsonNode *value, const char *path,
                              GError **error) {
    return chf_members_check(members, value, path, _("the twin lacks this; fit it again"), error);
}

static double temperature_of(JsonArray *fits, guint place) {
    return chf_json_as_number(
        chf_json_at(json_array_get_object_element(fits, place), "temperature"));
}

gboolean chf_twin_check(JsonNode *value, const char *path, GError **error) {
    if (!check_members(provenance_members, value, path, error)) {
        return FALSE;
    }
    g_autofree char *inner = chf_path_join(path, "fits");
    JsonArray *fits = chf_json_as_array(chf_json_at(json_node_get_object(value), "fits"));
    guint n_fits = fits != NULL ? json_array_get_length(fits) : 0;
    if (n_fits < 1 || n_fits > CHF_TWIN_MAX_TEMPERATURES) {
        return chf_refuse_key(error, inner, _("must be a list of 1 to 200 fits"));
    }
    for (guint i = 0; i < n_fits; i++) {
        if (!check_members(fit_members, json_array_get_element(fits, i), inner, error)) {
            return FALSE;
        }
        if (i > 0 && !(temperature_of(fits, i) > temperature_of(fits, i - 1))) {
            return chf_refuse_key(error, inner, _("their temperatures must rise"));
        }
    }
    return TRUE;
}

char *chf_twin_list_temperatures(JsonObject *twin) {
    JsonArray *fits = json_object_get_array_member(twin, "fits");
    if (isnan(temperature_of(fits, 0))) {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < json_array_get_length(fits); i++) {
        chf_number_append(g_string_append(text, i > 0 ? ", " : ""), temperature_of(fits, i));
    }
    return g_string_free(text, FALSE);
}

JsonNode *chf_twin_temperature_node(double temperature) {
    return isnan(temperature) ? json_node_new(JSON_NODE_NULL) : chf_json_new_number(temperature);
}

const ChfTwinFit *chf_twin_nearest(const ChfTwin *self, double temperature) {
    const ChfTwinFit *fit = self->fits;
    while (fit + 1 < self->fits + self->n_fits &&
           fit[1].temperature - temperature < temperature - fit->temperature) {
        fit++;
    }
    return fit;
}

static gboolean choose_fit(ChfTwin *self, const ChfGroup *group, GError **error) {
    const ChfTwinAgent *agent = group->params;
    self->fit = chf_twin_nearest(self, agent->temperature);
    if (isnan(agent->temperature)
            ? self->n_fits == 1
            : chf_same_temperature(self->fit->temperature, agent->temperature)) {
        return TRUE;
    }
    g_autofree char *path = g_strconcat("agents.", group->name, ".temperature", NULL);
    g_autofree char *fitted = chf_twin_list_temperatures(agent->twin);
    return fitted != NULL
               ? chf_refuse_key(error, path, _("must be one at which the twin was fitted: %s"),
                                fitted)
               : chf_refuse_key(error, path,
                                _("must be left empty, as the twin’s source has no temperature"));
}

ChfTwin *chf_twin_load(const ChfCondition *condition, const ChfGroup *group, GError **error) {
    JsonObject *json = ((const ChfTwinAgent *)group->params)->twin;
    g_autofree char *path = g_strconcat("agents.", group->name, ".twin", NULL);
    if (json == NULL) {
        chf_refuse_key(error, path, _("choose a twin; one is fitted from a finished experiment"));
        return NULL;
    }
    const char *game = json_object_get_string_member(json, "game");
    if (!g_str_equal(game, condition->game->key)) {
        chf_refuse_key(error, path, _("it was fitted to another game, “%s”"), game);
        return NULL;
    }
    JsonArray *fits = json_object_get_array_member(json, "fits");
    guint n_fits = json_array_get_length(fits);
    g_autoptr(ChfTwin) self = g_malloc0(sizeof(ChfTwin) + n_fits * sizeof(ChfTwinFit));
    self->twinning = condition->game->twinning;
    for (guint i = 0; i < n_fits; i++) {
        g_autoptr(GError) failure = NULL;
        gpointer loaded = self->twinning->load(
            json_object_get_object_member(json_array_get_object_element(fits, i), "fit"), condition,
            &failure);
        if (loaded == NULL) {
            chf_refuse_key(error, path, "%s", failure->message);
            return NULL;
        }
        self->fits[self->n_fits++] = (ChfTwinFit){temperature_of(fits, i), loaded};
    }
    return choose_fit(self, group, error) ? g_steal_pointer(&self) : NULL;
}

void chf_twin_free(ChfTwin *self) {
    for (guint i = 0; i < self->n_fits; i++) {
        self->twinning->unload(self->fits[i].loaded);
    }
    g_free(self);
}

gboolean chf_condition_has_twins(const ChfCondition *condition) {
    for (guint i = 0; i < condition->n_groups; i++) {
        if (condition->groups[i].twin != NULL && condition->groups[i].count > 0) {
            return TRUE;
        }
    }
    return FALSE;
}
