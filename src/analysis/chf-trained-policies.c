#include "analysis/chf-trained-policies.h"

#include "core/chf-error.h"
#include "core/chf-learner.h"
#include "core/chf-settings.h"
#include "learn/chf-policy-json.h"
#include "store/chf-trainings.h"

#include <glib/gi18n.h>

GArray *chf_trained_list(const ChfDesign *design, int wanted) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(ChfTrained));
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        for (int side = 0; side < CHF_N_SEATS; side++) {
            ChfTrained trained = {condition, chf_condition_trainee(condition, side)};
            if (trained.group != NULL && (wanted == CHF_NO_SIDE || side == wanted)) {
                g_array_append_val(list, trained);
            }
        }
    }
    return list;
}

gboolean chf_trained_any(const ChfDesign *design, int side) {
    g_autoptr(GArray) list = chf_trained_list(design, side);
    return list->len > 0;
}

static const ChfLearnerAgent *agent_of(const ChfGroup *group) {
    return group->params;
}

static char *name_opponents(ChfTrained trained) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < trained.condition->n_groups; i++) {
        const ChfGroup *group = &trained.condition->groups[i];
        if (group->role != trained.group->role && group->count > 0) {
            g_string_append_printf(text, "%s%s (%s)", text->len > 0 ? ", " : "", group->name,
                                   group->kind->key);
        }
    }
    return g_string_free(text, FALSE);
}

/* That of the policies which it started from, and then this training. */
static JsonArray *write_history(const ChfDesign *design, ChfTrained trained) {
    const ChfLearnerAgent *agent = agent_of(trained.group);
    const ChfGroup *rival = chf_condition_trainee(trained.condition, 1 - trained.group->role);
    g_autofree char *opponents = name_opponents(trained);
    JsonObject *stage = json_object_new();
    json_object_set_string_member(stage, "kind", "trained");
    json_object_set_string_member(stage, "experiment", design->name);
    json_object_set_string_member(
        stage, "condition",
        json_object_get_size(trained.condition->varied) > 0 ? trained.condition->label : "");
    json_object_set_string_member(stage, "opponent", opponents);
    json_object_set_boolean_member(stage, "self_play", rival != NULL);
    json_object_set_int_member(stage, "games", agent->training.games);
    json_object_set_int_member(
        stage, "adversarial_rounds",
        rival != NULL ? MAX(agent->training.rounds, agent_of(rival)->training.rounds) : 0);
    g_autoptr(JsonNode) earlier = agent->policy != NULL
                                      ? chf_json_copy(chf_json_at(agent->policy, "history"))
                                      : chf_json_take_array(json_array_new());
    json_array_add_object_element(json_node_get_array(earlier), stage);
    return json_node_dup_array(earlier);
}

JsonObject *chf_trained_policies(ChfProject *project, const ChfExperiment *experiment,
                                 ChfTrained trained, GError **error) {
    g_autoptr(ChfCondition) loaded = chf_trainings_load_policies(project, trained.condition, error);
    if (loaded == NULL) {
        return NULL;
    }
    int side = trained.group->role;
    g_autoptr(GPtrArray) policies = g_ptr_array_new();
    for (guint i = 0; i < loaded->n_policies; i++) {
        const ChfPolicy *policy =
            chf_learner_policy(chf_condition_trainee(loaded, side)->learner, i);
        if (policy != NULL) {
            g_ptr_array_add(policies, (gpointer)policy);
        }
    }
    if (policies->len < loaded->n_policies) {
        chf_refuse(error, _("only %u of its %u policies have finished training; run it to the end"),
                   policies->len, loaded->n_policies);
        return NULL;
    }
    const ChfDesign *design = experiment->design;
    g_autofree char *name =
        design->conditions->len > 1
            ? g_strdup_printf(_("%s trained in “%s” (%s)"), trained.group->name, design->name,
                              trained.condition->label)
            : g_strdup_printf(_("%s trained in “%s”"), trained.group->name, design->name);
    return chf_policies_to_json(policies, loaded, side, name, write_history(design, trained),
                                error);
}

JsonObject *chf_trained_design(ChfProject *project, const ChfExperiment *experiment,
                               const ChfCondition *condition, GError **error) {
    g_autoptr(JsonObject) json = chf_json_copy_object(condition->settings);
    for (int side = 0; side < CHF_N_SEATS; side++) {
        ChfTrained trained = {condition, chf_condition_trainee(condition, side)};
        if (trained.group == NULL) {
            continue;
        }
        JsonObject *set = chf_trained_policies(project, experiment, trained, error);
        if (set == NULL) {
            return NULL;
        }
        JsonObject *group = json_object_get_object_member(
            json_object_get_object_member(json, "agents"), trained.group->name);
        json_object_set_object_member(group, "policy", set);
        json_object_set_int_member(group, "training_games", 0);
        json_object_set_int_member(group, "adversarial_rounds", 0);
    }
    json_object_set_string_member(json, "name", experiment->design->name);
    return chf_settings_resolve(json, error);
}
