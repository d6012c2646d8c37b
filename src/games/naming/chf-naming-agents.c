#include "games/naming/chf-naming-agents.h"

#include "core/chf-error.h"
#include "core/chf-llm-agent.h"
#include "core/chf-model.h"
#include "core/chf-name.h"
#include "core/chf-network.h"
#include "games/naming/chf-naming-twin.h"

#include <glib/gi18n.h>

#define LISTENING_SECTION N_("Listening")
#define MOVING_SECTION N_("Moving temperature")

typedef struct {
    double temperature, pi, phi;
} MinimalAgent;

typedef struct {
    const char *name;
} CommittedAgent;

static const ChfAgentKind minimal_kind, committed_kind;

static const GroupParams *params_of(const ChfGroup *group) {
    return group->group_params;
}

const char *chf_naming_first_name(const ChfGroup *group) {
    return group->kind == &committed_kind ? ((const CommittedAgent *)group->params)->name
                                          : params_of(group)->initial_name;
}

static double temperature_of(const ChfGroup *group) {
    if (group->twin != NULL) {
        return group->twin->fit->temperature;
    }
    const ChfParam *param = chf_params_find(group->kind->params, "temperature");
    return param != NULL ? G_STRUCT_MEMBER(double, group->params, param->offset) : NAN;
}

static gboolean temperature_moves(const ChfGroup *group) {
    return !isnan(temperature_of(group)) &&
           (params_of(group)->after_success != 0 || params_of(group)->after_failure != 0);
}

gboolean chf_naming_speaks_by_script(const ChfCondition *condition, const ChfGroup *group) {
    return group->model == NULL || ((const Rules *)condition->rules)->ask == ASK_LISTENER;
}

gboolean chf_naming_gives_verdicts(const ChfCondition *condition, const ChfGroup *group) {
    const MinimalAgent *minimal = group->kind == &minimal_kind ? group->params : NULL;
    return group->model != NULL ? ((const Rules *)condition->rules)->ask != ASK_SPEAKER
           : minimal != NULL    ? minimal->pi != 1 || minimal->phi != 0
                                : group->twin != NULL;
}

gboolean chf_naming_invents(const ChfCondition *condition, const ChfGroup *group) {
    return *chf_naming_first_name(group) == '\0' || chf_naming_count_objects(condition->rules) > 1;
}

gboolean chf_naming_invents_by_script(const ChfCondition *condition, const ChfGroup *group) {
    return chf_naming_speaks_by_script(condition, group) && chf_naming_invents(condition, group);
}

gboolean chf_naming_temperatures_move(const ChfCondition *condition) {
    gboolean any = FALSE;
    for (guint i = 0; i < condition->n_groups; i++) {
        any |= temperature_moves(&condition->groups[i]);
    }
    return any;
}

double chf_naming_lowest_pi(const ChfCondition *condition) {
    double lowest = 1;
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->kind == &minimal_kind && group->count > 0) {
            lowest = fmin(lowest, ((const MinimalAgent *)group->params)->pi);
        } else if (group->twin != NULL && group->count > 0) {
            lowest = fmin(lowest, chf_listener_fit_chance(group->twin->fit->loaded, TRUE,
                                                          G_MAXUINT32, &(gboolean){FALSE}));
        }
    }
    return lowest;
}

static gboolean tempers_picks(const Rules *rules) {
    return rules->interaction && chf_naming_picks_by_weight(rules) && rules->pick == PICK_RANDOM;
}

static const char *idle_temperature(const ChfCondition *condition, const ChfGroup *group) {
    const Rules *rules = condition->rules;
    if (tempers_picks(rules)) {
        return NULL;
    }
    if (!chf_naming_invents(condition, group)) {
        return N_("this group starts with a name, so it never invents one");
    }
    double lightest = INFINITY;
    double heaviest = 0;
    CHF_JSON_FOREACH(rules->name_prior, name, weight) {
        lightest = fmin(lightest, chf_json_as_number(weight));
        heaviest = fmax(heaviest, chf_json_as_number(weight));
    }
    return lightest < heaviest ? NULL : N_("it needs a name prior with unequal weights");
}

static const char *idle_initial_name(const ChfCondition *condition, const ChfGroup *group) {
    return group->kind == &committed_kind ? N_("committed agents start with their own name") : NULL;
}

static const char *idle_step(const ChfCondition *condition, const ChfGroup *group) {
    const Rules *rules = condition->rules;
    if (isnan(temperature_of(group))) {
        return N_("this kind of agent has no temperature");
    }
    if (group->kind != &minimal_kind || !rules->interaction) {
        return chf_naming_idle_in_control(condition, group);
    }
    return chf_naming_count_objects(rules) == 1 && !tempers_picks(rules)
               ? N_("under these rules a script’s temperature bears only "
                    "on the name that it invents, before any meeting")
               : idle_temperature(condition, group);
}

static const char *idle_bound(const ChfCondition *condition, const ChfGroup *group) {
    return temperature_moves(group) ? idle_step(condition, group)
                                    : N_("the temperature does not move");
}

/* De Nobili et al., arXiv:2608.02178. */
static char *predict_order(const ChfCondition *condition) {
    const MinimalAgent *agent = condition->groups[0].params;
    const Rules *rules = condition->rules;
    if (condition->n_groups > 1 || condition->groups[0].kind != &minimal_kind ||
        !chf_network_is_complete(rules->network) || rules->memory != MEMORY_ALL ||
        chf_naming_needs_weights(rules) || (agent->pi == 1 && agent->phi == 0)) {
        return NULL;
    }
    return g_strdup(3 * agent->pi - 2 * agent->phi > 1
                        ? _("As 3π − 2φ is above 1, theory predicts consensus.")
                        : _("As 3π − 2φ is not above 1, a large population agrees only by drift."));
}

static const ChfParam minimal_params[] = {
    {"temperature", N_("Temperature"),
     N_("Below 1 it sharpens the weights of names; above, it flattens them"), CHF_PARAM_NUMBER, 0,
     "1", 0, 100, 0.1, .offset = offsetof(MinimalAgent, temperature), .why_idle = idle_temperature},
    {"pi", N_("Yes to a known name (π)"), N_("The chance that it accepts a name that it holds"),
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "1", 0, 1, 0.1, .offset = offsetof(MinimalAgent, pi),
     .why_idle = chf_naming_idle_in_control, .section = LISTENING_SECTION},
    {"phi", N_("Yes to an unknown name (φ)"), N_("The chance that it accepts a name that it lacks"),
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "0", 0, 1, 0.1, .offset = offsetof(MinimalAgent, phi),
     .why_idle = chf_naming_idle_in_control, .section = LISTENING_SECTION,
     .predict = predict_order},
    {NULL},
};

static const ChfParam committed_params[] = {
    {"name", N_("Their name"), N_("They say it every time, and learn no other"), CHF_PARAM_TEXT, 0,
     "\"new\"", .offset = offsetof(CommittedAgent, name)},
    {NULL},
};

static const ChfAgentKind minimal_kind = {"minimal", N_("Minimal script"), minimal_params,
                                          sizeof(MinimalAgent)};
static const ChfAgentKind committed_kind = {"committed", N_("Committed"), committed_params,
                                            sizeof(CommittedAgent)};
const ChfAgentKind *const chf_naming_kinds[] = {&minimal_kind, &committed_kind, &chf_llm_kind,
                                                &chf_twin_kind, NULL};

const ChfParam chf_naming_group_params[] = {
    {"initial_name", N_("Starting name"), N_("A name that each of them holds from the start"),
     CHF_PARAM_TEXT, CHF_PARAM_FOLDED, "\"\"", .offset = offsetof(GroupParams, initial_name),
     .why_idle = idle_initial_name},
    {"after_success", N_("Temperature change on a success"),
     N_("Added to an agent’s own temperature. Below 0 it cools"), CHF_PARAM_NUMBER,
     CHF_PARAM_FOLDED, "0", -10, 10, 0.05, .offset = offsetof(GroupParams, after_success),
     .why_idle = idle_step, .section = MOVING_SECTION},
    {"after_failure", N_("Temperature change on a failure"),
     N_("Added to an agent’s own temperature. Above 0 it warms"), CHF_PARAM_NUMBER,
     CHF_PARAM_FOLDED, "0", -10, 10, 0.05, .offset = offsetof(GroupParams, after_failure),
     .why_idle = idle_step, .section = MOVING_SECTION},
    {"min_temperature", N_("Lowest temperature"), N_("Where a moving temperature stops"),
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "0", 0, 10, 0.1,
     .offset = offsetof(GroupParams, min_temperature), .why_idle = idle_bound,
     .section = MOVING_SECTION},
    {"max_temperature", N_("Highest temperature"), N_("Where a moving temperature stops"),
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "2", 0, 10, 0.1,
     .offset = offsetof(GroupParams, max_temperature), .why_idle = idle_bound,
     .section = MOVING_SECTION},
    {NULL},
};

static void init_script(Script *self, const ChfCondition *condition, const ChfGroup *group,
                        ChfLexicon *lexicon) {
    const Rules *rules = condition->rules;
    const MinimalAgent *minimal = group->kind == &minimal_kind ? group->params : NULL;
    const char *name = chf_naming_first_name(group);
    *self = (Script){
        .group = group,
        .params = params_of(group),
        .temperature = temperature_of(group),
        .pi = minimal != NULL ? minimal->pi : 1,
        .phi = minimal != NULL ? minimal->phi : 0,
        .initial_name = *name != '\0' ? chf_lexicon_intern(lexicon, name) : CHF_NO_NAME,
        .is_committed = group->kind == &committed_kind,
        .is_tempered = minimal != NULL,
        .is_twin = group->twin != NULL,
        .asked_to_speak = !chf_naming_speaks_by_script(condition, group),
        .asked_to_listen = group->model != NULL && rules->ask != ASK_SPEAKER,
        .gives_verdicts = chf_naming_gives_verdicts(condition, group),
    };
    if (!self->asked_to_speak) {
        chf_name_prior_init(&self->prior, rules->name_prior,
                            self->is_tempered ? self->temperature : 1, lexicon);
    }
}

void chf_cast_init(Cast *self, const ChfCondition *condition, ChfLexicon *lexicon) {
    *self = (Cast){g_new(Script, condition->n_groups), g_new(guint8, condition->n_agents),
                   condition->n_groups};
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        init_script(&self->scripts[i], condition, group, lexicon);
        memset(self->script_of + group->first_agent, (int)i, group->count);
    }
}

void chf_cast_clear(Cast *self) {
    for (guint i = 0; i < self->n_scripts; i++) {
        chf_name_prior_clear(&self->scripts[i].prior);
    }
    g_free(self->scripts);
    g_free(self->script_of);
}

double chf_script_chance_of_yes(const Script *self, double temperature, gboolean knew,
                                guint32 n_names, gboolean *outside) {
    if (!self->is_twin) {
        return knew ? self->pi : self->phi;
    }
    const ChfTwin *twin = self->group->twin;
    const ChfTwinFit *fit =
        temperature == self->temperature ? twin->fit : chf_twin_nearest(twin, temperature);
    double chance = chf_listener_fit_chance(fit->loaded, knew, n_names, outside);
    *outside |= !chf_same_temperature(fit->temperature, temperature);
    return chance;
}

static char *path_of(const ChfGroup *group, const char *key) {
    return g_strconcat("agents.", group->name, ".", key, NULL);
}

static gboolean check_names(const ChfGroup *group, GError **error) {
    gboolean committed = group->kind == &committed_kind;
    g_autofree char *path = path_of(group, committed ? "name" : "initial_name");
    g_autofree char *tidy = chf_name_tidy(chf_naming_first_name(group));
    if (tidy == NULL && (committed || *chf_naming_first_name(group) != '\0')) {
        return chf_refuse_key(error, path, _("a name is 1 to 60 characters on one line"));
    }
    return TRUE;
}

static gboolean check_bounds(const ChfGroup *group, GError **error) {
    const GroupParams *params = params_of(group);
    g_autofree char *low = path_of(group, "min_temperature");
    g_autofree char *high = path_of(group, "max_temperature");
    if (params->min_temperature > temperature_of(group)) {
        return chf_refuse_key(error, low,
                              _("it is above the temperature that the group starts at"));
    }
    if (params->max_temperature < temperature_of(group)) {
        return chf_refuse_key(error, high,
                              _("it is below the temperature that the group starts at"));
    }
    return group->model == NULL ||
           (chf_model_check_temperature(group->model, params->min_temperature, low, error) &&
            chf_model_check_temperature(group->model, params->max_temperature, high, error));
}

gboolean chf_naming_check_agents(const ChfCondition *condition, GError **error) {
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (!check_names(group, error) ||
            (temperature_moves(group) && !check_bounds(group, error))) {
            return FALSE;
        }
    }
    return TRUE;
}
