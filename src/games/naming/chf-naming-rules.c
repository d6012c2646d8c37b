#include "games/naming/chf-naming-rules.h"

#include "core/chf-error.h"
#include "games/naming/chf-naming-agents.h"
#include "games/population/chf-pairing.h"

#include <glib/gi18n.h>

/* A minimal run all but never takes this many times its typical steps. */
#define STEP_LIMIT_MARGIN 20
#define MOST_INVENTORY_BYTES 0x1p32

#define MEMORY_SECTION N_("Memory")
#define MODELS_SECTION N_("Votes and earlier meetings")
#define SUCCESS_SECTION N_("Success and consensus")

static const Rules *rules_of(const ChfCondition *condition) {
    return condition->rules;
}

static gboolean any_group(const ChfCondition *condition,
                          gboolean (*is_so)(const ChfCondition *, const ChfGroup *)) {
    for (guint i = 0; i < condition->n_groups; i++) {
        if (condition->groups[i].count > 0 && is_so(condition, &condition->groups[i])) {
            return TRUE;
        }
    }
    return FALSE;
}

static const char *idle_name_prior(const ChfCondition *condition, const ChfGroup *owner) {
    return any_group(condition, chf_naming_invents_by_script)
               ? NULL
               : N_("no scripted agent has to invent a name");
}

static const char *idle_objects(const ChfCondition *condition, const ChfGroup *owner) {
    return chf_naming_count_objects(rules_of(condition)) > 1 ||
                   chf_idle_without_models(condition, owner) == NULL
               ? NULL
               : N_("scripts heed only how many things there are, and there is one");
}

const char *chf_naming_idle_in_control(const ChfCondition *condition, const ChfGroup *owner) {
    return rules_of(condition)->interaction ? NULL : N_("in the control no one hears a name");
}

static const char *idle_pick(const ChfCondition *condition, const ChfGroup *owner) {
    return any_group(condition, chf_naming_speaks_by_script)
               ? chf_naming_idle_in_control(condition, owner)
               : N_("models choose for themselves");
}

static const char *idle_memory_size(const ChfCondition *condition, const ChfGroup *owner) {
    int memory = rules_of(condition)->memory;
    return memory == MEMORY_LAST || memory == MEMORY_TOP
               ? NULL
               : N_("it needs a memory of the last or the weightiest names");
}

static const char *idle_forgetting(const ChfCondition *condition, const ChfGroup *owner) {
    return rules_of(condition)->memory == MEMORY_WEIGHTED ? NULL
                                                          : N_("it needs a memory that fades");
}

static const char *idle_history(const ChfCondition *condition, const ChfGroup *owner) {
    return condition->has_models ? chf_naming_idle_in_control(condition, owner)
                                 : chf_idle_without_models(condition, owner);
}

static const char *idle_history_size(const ChfCondition *condition, const ChfGroup *owner) {
    return rules_of(condition)->history != HISTORY_NONE ? idle_history(condition, owner)
                                                        : N_("no meetings are shown");
}

static const char *idle_embedding(const ChfCondition *condition, const ChfGroup *owner) {
    return rules_of(condition)->history == HISTORY_SIMILAR
               ? idle_history(condition, owner)
               : N_("it is used only to find the most similar meetings");
}

static char *predict_keeping(const ChfCondition *condition) {
    const Rules *rules = rules_of(condition);
    return rules->on_success == SUCCESS_KEEP && isnan(rules->consensus) &&
                   rules->memory == MEMORY_ALL
               ? g_strdup(_("With nothing dropped, runs go on to the step limit unless a consensus "
                            "threshold is set."))
               : NULL;
}

static const ChfChoice askings[] = {
    [ASK_SPEAKER] = {"speaker", N_("The speaker")},
    [ASK_LISTENER] = {"listener", N_("The listener")},
    [ASK_BOTH] = {"both", N_("Both")},
    {NULL},
};
static const ChfChoice successes[] = {
    [SUCCESS_COLLAPSE] = {"collapse", N_("Drop the other names")},
    [SUCCESS_KEEP] = {"keep", N_("Keep them all")},
    {NULL},
};
static const ChfChoice memories[] = {
    [MEMORY_ALL] = {"all", N_("All names")},
    [MEMORY_LAST] = {"last", N_("The last few")},
    [MEMORY_WEIGHTED] = {"weighted", N_("Names fade")},
    [MEMORY_TOP] = {"top", N_("The weightiest few")},
    {NULL},
};
static const ChfChoice picks[] = {
    [PICK_RANDOM] = {"random", N_("At random")},
    [PICK_FAMILIAR] = {"familiar", N_("The most familiar")},
    {NULL},
};
static const ChfChoice histories[] = {
    [HISTORY_NONE] = {"none", N_("None")},
    [HISTORY_LAST] = {"last", N_("The last few")},
    [HISTORY_SIMILAR] = {"similar", N_("The most similar")},
    {NULL},
};

const ChfParam chf_naming_rules[] = {
    {"name_prior", N_("Name prior"),
     N_("What scripted agents draw from when they invent. With no names, each invention is new"),
     CHF_PARAM_WEIGHTS, 0, "{}", .offset = offsetof(Rules, name_prior),
     .why_idle = idle_name_prior},
    CHF_NETWORK_RULE(offsetof(Rules, network)),
    {"max_steps", N_("Step limit"), N_("Left empty, it is scaled to the population and network"),
     CHF_PARAM_INTEGER, CHF_PARAM_OPTIONAL, "null", 1, 1e12, 100,
     .offset = offsetof(Rules, max_steps)},
    {"objects", N_("Things to name"), N_("As described to models. Each step is about one of them"),
     CHF_PARAM_TEXTS, 0, "[\"a household appliance that gives light\"]", .max = CHF_MAX_OBJECTS,
     .offset = offsetof(Rules, objects), .why_idle = idle_objects},
    {"on_success", N_("On a success"), N_("What the two do with their other names"),
     CHF_PARAM_CHOICE, CHF_PARAM_FOLDED, "\"collapse\"", .choices = successes,
     .offset = offsetof(Rules, on_success), .why_idle = chf_naming_idle_in_control,
     .predict = predict_keeping, .section = SUCCESS_SECTION},
    {"consensus", N_("Consensus threshold"),
     N_("The share that must prefer one name. Left empty, all must hold that name alone"),
     CHF_PARAM_NUMBER, CHF_PARAM_OPTIONAL | CHF_PARAM_FOLDED, "null", 0.51, 1, 0.05,
     .offset = offsetof(Rules, consensus), .why_idle = chf_naming_idle_in_control,
     .section = SUCCESS_SECTION},
    {"interaction", N_("Interaction"),
     N_("Turn it off for the control, in which each agent invents a name alone"), CHF_PARAM_BOOLEAN,
     0, "true", .offset = offsetof(Rules, interaction)},

    {"ask", N_("Who is asked"), N_("Which decisions a model makes. The rest follow the rule"),
     CHF_PARAM_CHOICE, 0, "\"speaker\"", .choices = askings, .offset = offsetof(Rules, ask),
     .why_idle = chf_idle_without_models},
    {"votes", N_("Votes per decision"),
     N_("Each is a call. The commonest answer is played, so use an odd number"), CHF_PARAM_INTEGER,
     CHF_PARAM_FOLDED, "1", 1, 25, 1, .offset = offsetof(Rules, votes),
     .why_idle = chf_idle_without_models, .section = MODELS_SECTION},
    {"history", N_("Meetings shown"), N_("Which of its own earlier meetings a model sees"),
     CHF_PARAM_CHOICE, CHF_PARAM_FOLDED, "\"none\"", .choices = histories,
     .offset = offsetof(Rules, history), .why_idle = idle_history, .section = MODELS_SECTION},
    {"history_size", N_("How many meetings"), N_("The most that are shown"), CHF_PARAM_INTEGER,
     CHF_PARAM_FOLDED, "5", 1, 50, 1, .offset = offsetof(Rules, history_size),
     .why_idle = idle_history_size, .section = MODELS_SECTION},
    {"embedding_model", N_("Embedding model"), N_("It finds the most similar meetings"),
     CHF_PARAM_MODEL, CHF_PARAM_FOLDED, "\"\"", .offset = offsetof(Rules, embedding_model),
     .why_idle = idle_embedding, .section = MODELS_SECTION},

    {"memory", N_("Names kept"), N_("Which names an agent goes on holding"), CHF_PARAM_CHOICE,
     CHF_PARAM_FOLDED, "\"all\"", .choices = memories, .offset = offsetof(Rules, memory),
     .why_idle = chf_naming_idle_in_control, .section = MEMORY_SECTION},
    {"memory_size", N_("How many names"), N_("The most that an agent holds for one thing"),
     CHF_PARAM_INTEGER, CHF_PARAM_FOLDED, "5", 1, 10000, 1, .offset = offsetof(Rules, memory_size),
     .why_idle = idle_memory_size, .section = MEMORY_SECTION},
    {"forgetting", N_("Forgetting"),
     N_("The share of its weight that a name loses at each meeting"), CHF_PARAM_NUMBER,
     CHF_PARAM_FOLDED, "0.1", 0, 0.9, 0.05, .offset = offsetof(Rules, forgetting),
     .why_idle = idle_forgetting, .section = MEMORY_SECTION},
    {"pick", N_("Name said"), N_("How a script picks among its names"), CHF_PARAM_CHOICE,
     CHF_PARAM_FOLDED, "\"random\"", .choices = picks, .offset = offsetof(Rules, pick),
     .why_idle = idle_pick, .section = MEMORY_SECTION},
    {NULL},
};

gint64 chf_naming_max_steps(const ChfCondition *condition) {
    const Rules *rules = rules_of(condition);
    double typical = chf_network_typical_steps(rules->network, condition->n_agents);
    return rules->max_steps > 0
               ? rules->max_steps
               : (gint64)ceil(STEP_LIMIT_MARGIN * typical * chf_naming_count_objects(rules));
}

/* A generous guess. Under collapse, an inventory grows until successes are frequent. */
static double longest_inventory(const ChfCondition *condition) {
    const Rules *rules = rules_of(condition);
    double n_agents = condition->n_agents;
    double names = condition->n_groups + (double)json_object_get_size(rules->name_prior);
    for (const ChfGroup *group = condition->groups; group < condition->groups + condition->n_groups;
         group++) {
        gboolean listed = chf_naming_speaks_by_script(condition, group) &&
                          json_object_get_size(rules->name_prior) > 0;
        names += chf_naming_invents(condition, group) && !listed ? (double)group->count : 0;
    }
    /* Every row is as long as the longest, and a hub can be in nearly every meeting. */
    double busiest_share = chf_network_may_have_hubs(rules->network) ? 1 : 2 / n_agents;
    double most = fmin(names, busiest_share * (double)chf_naming_max_steps(condition));
    if (rules->on_success == SUCCESS_COLLAPSE) {
        most = fmin(most, 2.6 * sqrt(n_agents / chf_naming_lowest_pi(condition)));
    }
    return !rules->interaction                         ? 1
           : idle_memory_size(condition, NULL) == NULL ? fmin(most, (double)rules->memory_size)
           : rules->memory == MEMORY_WEIGHTED          ? fmin(most, 3 / rules->forgetting)
                                                       : most;
}

double chf_naming_run_bytes(const ChfCondition *condition) {
    const Rules *rules = rules_of(condition);
    gsize per_name = sizeof(guint32) + (chf_naming_needs_weights(rules) ? sizeof(double) : 0);
    int n_crowds = condition->has_models ? 2 : 1;
    return longest_inventory(condition) * (double)per_name * condition->n_agents *
           chf_naming_count_objects(rules) * n_crowds;
}

static gboolean check_size(const ChfCondition *condition, GError **error) {
    return chf_naming_run_bytes(condition) <= MOST_INVENTORY_BYTES ||
           chf_refuse_key(error, "agents",
                          _("under these rules a run’s names could take more than 4 GiB; use fewer "
                            "agents or objects, a name prior, or a smaller memory"));
}

gboolean chf_naming_check_rules(const ChfCondition *condition, GError **error) {
    const Rules *rules = rules_of(condition);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < chf_naming_count_objects(rules); i++) {
        const char *object = json_array_get_string_element(rules->objects, i);
        if (*object == '\0') {
            return chf_refuse_key(error, "rules.objects",
                                  _("describe the thing that is to be named"));
        }
        if (!g_hash_table_add(seen, (gpointer)object)) {
            return chf_refuse_key(error, "rules.objects",
                                  _("two things have the same description"));
        }
    }
    if (idle_embedding(condition, NULL) == NULL && *rules->embedding_model == '\0') {
        return chf_refuse_key(error, "rules.embedding_model",
                              _("choose a model that gives embeddings, to find similar meetings"));
    }
    return chf_network_check(rules->network, condition->n_agents, "rules.network", error) &&
           check_size(condition, error);
}
