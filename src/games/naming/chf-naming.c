#include "games/naming/chf-naming.h"

#include "core/chf-error.h"
#include "core/chf-llm-agent.h"
#include "core/chf-name.h"
#include "games/naming/chf-naming-private.h"

#include <glib/gi18n.h>

static gboolean invents(const ChfGroup *group) {
    return group->count > 0 && *((const GroupParams *)group->group_params)->initial_name == '\0';
}

static const char *idle_name_prior(const ChfCondition *condition, const ChfGroup *owner) {
    for (guint i = 0; i < condition->n_groups; i++) {
        if (condition->groups[i].model == NULL && invents(&condition->groups[i])) {
            return NULL;
        }
    }
    return N_("no scripted agent has to invent a name");
}

static const char *idle_temperature(const ChfCondition *condition, const ChfGroup *group) {
    if (!invents(group)) {
        return N_("this group starts with a name, so it never invents one");
    }
    double lightest = INFINITY;
    double heaviest = 0;
    CHF_JSON_FOREACH(((const Rules *)condition->rules)->name_prior, name, weight) {
        lightest = fmin(lightest, chf_json_as_number(weight));
        heaviest = fmax(heaviest, chf_json_as_number(weight));
    }
    return lightest < heaviest ? NULL : N_("it needs a name prior with unequal weights");
}

static const ChfChoice askings[] = {{"speaker", N_("The speaker")}, {NULL}};

static const ChfParam rules[] = {
    {"name_prior", N_("Name prior"),
     N_("What scripted agents draw from when they invent. With no names, each invention is new"),
     CHF_PARAM_WEIGHTS, 0, "{}", .offset = offsetof(Rules, name_prior),
     .why_idle = idle_name_prior},
    {"max_steps", N_("Step limit"), N_("Left empty, it is scaled to the population"),
     CHF_PARAM_INTEGER, CHF_PARAM_OPTIONAL, "null", 1, 1e12, 100,
     .offset = offsetof(Rules, max_steps)},
    {"objects", N_("The thing to name"), N_("How it is described to language models"),
     CHF_PARAM_TEXTS, CHF_PARAM_FOLDED, "[\"a household appliance that gives light\"]", .max = 1,
     .offset = offsetof(Rules, objects), .why_idle = chf_idle_without_models},
    {"ask", N_("Who is asked"), N_("A model decides as speaker; listening follows the rule"),
     CHF_PARAM_CHOICE, CHF_PARAM_FOLDED, "\"speaker\"", .choices = askings,
     .offset = offsetof(Rules, ask), .why_idle = chf_idle_without_models},
    {NULL},
};

static const ChfParam minimal_params[] = {
    {"temperature", N_("Temperature"),
     N_("Below 1 it sharpens the name prior; above, it flattens it"), CHF_PARAM_NUMBER, 0, "1", 0,
     100, 0.1, .offset = offsetof(MinimalAgent, temperature), .why_idle = idle_temperature},
    {NULL},
};

static const ChfAgentKind minimal_kind = {"minimal", N_("Minimal script"), minimal_params,
                                          sizeof(MinimalAgent)};
static const ChfAgentKind *const kinds[] = {&minimal_kind, &chf_llm_kind, NULL};

static const ChfParam group_params[] = {
    {"initial_name", N_("Starting name"), N_("A name that each of them holds from the start"),
     CHF_PARAM_TEXT, CHF_PARAM_FOLDED, "\"\"", .offset = offsetof(GroupParams, initial_name)},
    {NULL},
};

static guint series_width(const ChfCondition *condition) {
    return SERIES_WITHIN;
}

static gboolean check(const ChfCondition *condition, GError **error) {
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        const char *initial_name = ((const GroupParams *)group->group_params)->initial_name;
        g_autofree char *tidy = chf_name_tidy(initial_name);
        if (*initial_name != '\0' && tidy == NULL) {
            g_autofree char *path = g_strconcat("agents.", group->name, ".initial_name", NULL);
            return chf_refuse_key(error, path, _("a name is 1 to 60 characters on one line"));
        }
    }
    return *json_array_get_string_element(((const Rules *)condition->rules)->objects, 0) != '\0' ||
           chf_refuse_key(error, "rules.objects", _("describe the thing that is to be named"));
}

/* Consensus takes under 3 N^1.5 steps on average, so a minimal run all but never gets this far. */
gint64 chf_naming_max_steps(const ChfCondition *condition) {
    gint64 given = ((const Rules *)condition->rules)->max_steps;
    return given > 0 ? given : (gint64)ceil(50.0 * condition->n_agents * sqrt(condition->n_agents));
}

/* A fit to minimal agents, of whose steps some two thirds need an invention or a choice. */
static double expected_questions(const ChfCondition *condition, const ChfGroup *group) {
    double steps =
        fmin(4 * pow(condition->n_agents, 1.38), (double)chf_naming_max_steps(condition));
    return 0.6 * steps / condition->n_agents;
}

static const ChfPreset presets[] = {
    {"naming.json", N_("Naming Game"), N_("A scripted crowd agrees on a name for a lamp")},
    {"naming-models.json", N_("Naming Game with Models"),
     N_("Ten language models agree on a name for a lamp")},
    {NULL},
};

const ChfGame chf_naming_game = {
    .key = "naming",
    .label = N_("Naming game"),
    .rules_version = 1,
    .rules = rules,
    .rules_size = sizeof(Rules),
    .kinds = kinds,
    .group_params = group_params,
    .group_params_size = sizeof(GroupParams),
    .default_agents = "{\"crowd\": {\"count\": 24}}",
    .presets = presets,
    .templates = chf_naming_templates,
    .ends = chf_naming_ends,
    .columns = chf_naming_columns,
    .move_columns = chf_naming_move_columns,
    .series_columns = chf_naming_series_columns,
    .metrics = chf_naming_metrics,
    .charts = chf_naming_charts,
    .check = check,
    .expected_questions = expected_questions,
    .series_width = series_width,
    .state_new = chf_naming_state_new,
    .state_free = chf_naming_state_free,
    .start = chf_naming_start,
    .advance = chf_naming_advance,
    .judge = chf_name_judge,
    .answer = chf_naming_answer,
    .finish = chf_naming_finish,
    .narrate = chf_naming_narrate,
};
