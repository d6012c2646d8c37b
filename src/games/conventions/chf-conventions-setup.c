#include "games/conventions/chf-conventions-setup.h"

#include "core/chf-error.h"
#include "core/chf-name.h"
#include "core/chf-network.h"

#include <glib/gi18n.h>

/* The slowest of 80 published runs of models took 73 steps for each agent. */
#define STEPS_PER_AGENT 250
#define MOST_STEPS 1e12

guint32 chf_conventions_find_name(const Setup *setup, const char *text) {
    g_autofree char *tidy = chf_name_tidy(text);
    g_autofree char *folded = tidy != NULL ? chf_name_fold(tidy) : NULL;
    for (guint32 name = 0; name < setup->n_names; name++) {
        if (g_strcmp0(setup->folded[name], folded) == 0) {
            return name;
        }
    }
    return CHF_NOT_IN_POOL;
}

static gboolean read_pool(Setup *setup, JsonArray *texts, GError **error) {
    for (guint i = 0; i < json_array_get_length(texts); i++) {
        g_autofree char *name = chf_name_tidy(json_array_get_string_element(texts, i));
        if (name == NULL) {
            return chf_refuse_key(error, "rules.names",
                                  _("a name is 1 to 60 characters on one line"));
        }
        if (chf_conventions_find_name(setup, name) != CHF_NOT_IN_POOL) {
            return chf_refuse_key(error, "rules.names", _("the name “%s” is there twice"), name);
        }
        setup->folded[i] = chf_name_fold(name);
        setup->names[setup->n_names++] = g_steal_pointer(&name);
    }
    return setup->n_names >= 2 ||
           chf_refuse_key(error, "rules.names", _("there must be at least two names to pick from"));
}

/* Empty text is no name. */
static gboolean read_name(const Setup *setup, const ChfGroup *group, const char *key,
                          const char *text, guint32 *name, GError **error) {
    *name = chf_conventions_find_name(setup, text);
    if (*name != CHF_NOT_IN_POOL || *text == '\0') {
        return TRUE;
    }
    g_autofree char *path = g_strjoin(".", "agents", group->name, key, NULL);
    g_autofree char *pool = g_strjoinv(", ", (char **)setup->names);
    return chf_refuse_key(error, path, _("must be one of the names to pick from: %s"), pool);
}

static gboolean read_imitator(const Setup *setup, const ChfGroup *group, Script *script,
                              GError **error) {
    const ImitatorAgent *agent = group->params;
    guint32 favourite = 0;
    if (!read_name(setup, group, "favourite", agent->favourite, &favourite, error)) {
        return FALSE;
    }
    for (guint32 name = 0; name < setup->n_names; name++) {
        script->leanings[name] = name == favourite ? agent->bias : 1;
    }
    script->falloff[0] = 1;
    for (guint less = 1; agent->temperature > 0 && less <= setup->memory_size; less++) {
        script->falloff[less] = exp(-(double)less / agent->temperature);
    }
    return TRUE;
}

static gboolean read_committed(Setup *setup, const ChfGroup *group, Script *script,
                               GError **error) {
    const char *text = ((const CommittedAgent *)group->params)->name;
    if (!read_name(setup, group, "name", text, &script->name, error)) {
        return FALSE;
    }
    script->name = script->name < CHF_POOL_MAX ? script->name : 0;
    setup->committed_names |= 1U << script->name;
    return TRUE;
}

static gboolean read_script(Setup *setup, const ChfGroup *group, Script *script, GError **error) {
    script->end = group->first_agent + (guint32)group->count;
    if (!read_name(setup, group, "initial_name",
                   ((const GroupParams *)group->group_params)->initial_name, &script->name,
                   error)) {
        return FALSE;
    }
    if (group->kind == &chf_imitator_kind) {
        script->plays = PLAYS_IMITATOR;
        return read_imitator(setup, group, script, error);
    }
    if (group->kind == &chf_conventions_committed_kind) {
        script->plays = PLAYS_COMMITTED;
        return read_committed(setup, group, script, error);
    }
    script->plays = group->twin != NULL ? PLAYS_TWIN : PLAYS_MODEL;
    return TRUE;
}

static gint64 scaled_max_steps(const Rules *rules, const Setup *setup, guint n_agents) {
    double steps = (double)STEPS_PER_AGENT * n_agents;
    if (!chf_network_is_complete(rules->network)) {
        steps = fmax(steps, 20 * chf_network_typical_steps(rules->network, n_agents));
    }
    return (gint64)fmin(fmax(ceil(steps), 10.0 * setup->window), MOST_STEPS);
}

static gboolean read_setup(Setup *setup, const ChfCondition *condition, GError **error) {
    const Rules *rules = condition->rules;
    if (!read_pool(setup, rules->names, error) ||
        !chf_network_check(rules->network, condition->n_agents, "rules.network", error)) {
        return FALSE;
    }
    setup->memory_size = (guint)rules->memory_size;
    setup->window = (guint32)rules->consensus_window * condition->n_agents;
    /* 0.55 times 100 is a little over 55. */
    setup->needed = (guint32)ceil(rules->consensus * setup->window - 1e-6);
    setup->max_steps = rules->max_steps > 0 ? rules->max_steps
                                            : scaled_max_steps(rules, setup, condition->n_agents);
    for (guint i = 0; i < condition->n_groups; i++) {
        if (!read_script(setup, &condition->groups[i], &setup->scripts[i], error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gpointer chf_conventions_prepare(const ChfCondition *condition, GError **error) {
    Setup *setup = g_new0(Setup, 1);
    setup->scripts = g_new0(Script, condition->n_groups);
    if (!read_setup(setup, condition, error)) {
        g_clear_pointer(&setup, chf_conventions_release);
    }
    return setup;
}

void chf_conventions_release(gpointer data) {
    Setup *setup = data;
    for (guint i = 0; i < setup->n_names; i++) {
        g_free(setup->names[i]);
        g_free(setup->folded[i]);
    }
    g_free(setup->scripts);
    g_free(setup);
}

ChfMemory chf_conventions_first_memory(const Setup *setup, const Script *script) {
    ChfMemory memory = {0};
    for (guint i = 0; script->name != CHF_NOT_IN_POOL && i < setup->memory_size; i++) {
        memory = chf_memory_add(memory, script->name, script->name, setup->memory_size);
    }
    return memory;
}
