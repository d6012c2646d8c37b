#include "games/conventions/chf-conventions.h"

#include "core/chf-error.h"
#include "core/chf-llm-agent.h"
#include "core/chf-twin.h"
#include "games/conventions/chf-conventions-import.h"
#include "games/conventions/chf-conventions-private.h"
#include "games/population/chf-name-reply.h"

#include <glib/gi18n.h>

static const ChfParam rules[] = {
    {"names", N_("Names to pick from"), N_("Models see them in a new order each time"),
     CHF_PARAM_TEXTS, 0, "[\"Q\", \"M\"]", .max = CHF_POOL_MAX, .offset = offsetof(Rules, names)},
    {"memory_size", N_("Memory"), N_("How many of its last meetings an agent remembers"),
     CHF_PARAM_INTEGER, 0, "5", 1, CHF_MEMORY_MAX, 1, .offset = offsetof(Rules, memory_size)},
    CHF_NETWORK_RULE(offsetof(Rules, network)),
    {"max_steps", N_("Step limit"), N_("Left empty, it is scaled to the population"),
     CHF_PARAM_INTEGER, CHF_PARAM_OPTIONAL, "null", 1, 1e12, 100,
     .offset = offsetof(Rules, max_steps)},
    {"match_payoff", N_("Points for a match"), N_("What models are told that a match pays"),
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "100", -1e9, 1e9, 10,
     .offset = offsetof(Rules, match_payoff), .why_idle = chf_idle_without_models},
    {"mismatch_payoff", N_("Points for a mismatch"),
     N_("What models are told that a mismatch pays"), CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "-50",
     -1e9, 1e9, 10, .offset = offsetof(Rules, mismatch_payoff),
     .why_idle = chf_idle_without_models},
    {"consensus_window", N_("Consensus window"),
     N_("Consensus is judged on the last meetings: this many times the number of agents"),
     CHF_PARAM_INTEGER, CHF_PARAM_FOLDED, "3", 1, 100, 1,
     .offset = offsetof(Rules, consensus_window)},
    {"consensus", N_("Consensus threshold"),
     N_("The share of those meetings that must match on one name"), CHF_PARAM_NUMBER,
     CHF_PARAM_FOLDED, "1", 0.55, 1, 0.01, .offset = offsetof(Rules, consensus)},
    {NULL},
};

static const char *idle_bias(const ChfCondition *condition, const ChfGroup *group) {
    return *((const ImitatorAgent *)group->params)->favourite != '\0'
               ? NULL
               : N_("this group has no favourite name");
}

static const ChfParam imitator_params[] = {
    {"temperature", N_("Temperature"),
     N_("At 0 it picks the name that it has heard most; higher, it strays more often"),
     CHF_PARAM_NUMBER, 0, "0.5", 0, 100, 0.1, .offset = offsetof(ImitatorAgent, temperature)},
    {"favourite", N_("Favourite name"), N_("A name that it leans towards, if any"), CHF_PARAM_TEXT,
     0, "\"\"", .offset = offsetof(ImitatorAgent, favourite)},
    {"bias", N_("Bias"), N_("How many times as likely the favourite is as a name heard as often"),
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "1.5", 0.001, 1000, 0.1,
     .offset = offsetof(ImitatorAgent, bias), .why_idle = idle_bias},
    {NULL},
};

static const ChfParam committed_params[] = {
    {"name", N_("Name"), N_("What it always picks. Left empty, it is the first of the names"),
     CHF_PARAM_TEXT, 0, "\"\"", .offset = offsetof(CommittedAgent, name)},
    {NULL},
};

const ChfAgentKind chf_imitator_kind = {"imitator", N_("Imitating script"), imitator_params,
                                        sizeof(ImitatorAgent)};
const ChfAgentKind chf_conventions_committed_kind = {"committed", N_("Committed script"),
                                                     committed_params, sizeof(CommittedAgent)};
static const ChfAgentKind *const kinds[] = {&chf_imitator_kind, &chf_conventions_committed_kind,
                                            &chf_llm_kind, &chf_twin_kind, NULL};

static const char *idle_initial_name(const ChfCondition *condition, const ChfGroup *group) {
    return group->kind == &chf_conventions_committed_kind
               ? N_("a committed agent picks its own name, whatever it remembers")
               : NULL;
}

static const ChfParam group_params[] = {
    {"initial_name", N_("Starting name"),
     N_("Each of them starts with a memory full of matches on this name"), CHF_PARAM_TEXT, 0,
     "\"\"", .offset = offsetof(GroupParams, initial_name), .why_idle = idle_initial_name},
    {NULL},
};

static gboolean check(const ChfCondition *condition, GError **error) {
    const Rules *given = condition->rules;
    return given->match_payoff > given->mismatch_payoff ||
           chf_refuse_key(error, "rules.match_payoff", _("a match must pay more than a mismatch"));
}

/* Published runs of models average 18 steps for each agent. One that committed agents fail to
 * overturn goes on to the limit. Every step asks two agents. */
static double expected_questions(const ChfCondition *condition, const ChfGroup *group) {
    const Setup *setup = condition->prepared;
    double most = (double)setup->max_steps / condition->n_agents;
    double usual = 15 + (double)((const Rules *)condition->rules)->consensus_window;
    return 2 * (setup->committed_names != 0 ? most : fmin(usual, most));
}

static const char *const *categories(const ChfCondition *condition, int column) {
    return (const char *const *)((const Setup *)condition->prepared)->names;
}

static const ChfPreset presets[] = {
    {"conventions.json", N_("Conventions"),
     N_("A slight bias in scripted agents decides which name wins")},
    {"conventions-bias.json", N_("Collective Bias"),
     N_("Do models with no favourite name make a population that has one?")},
    {"conventions-minority.json", N_("Overturning a Convention"),
     N_("How many committed agents make settled models change their name?")},
    {NULL},
};

const ChfGame chf_conventions_game = {
    .key = "conventions",
    .label = N_("Conventions"),
    .rules_version = 1,
    .rules = rules,
    .rules_size = sizeof(Rules),
    .kinds = kinds,
    .group_params = group_params,
    .group_params_size = sizeof(GroupParams),
    .default_agents = "{\"crowd\": {\"count\": 24}}",
    .presets = presets,
    .templates = chf_conventions_templates,
    .importer = &chf_conventions_importer,
    .twinning = &chf_conventions_twinning,
    .ends = chf_conventions_ends,
    .columns = chf_conventions_columns,
    .move_columns = chf_conventions_move_columns,
    .series_columns = chf_conventions_series_columns,
    .has_census = TRUE,
    .skips_by_default = TRUE,
    .metrics = chf_conventions_metrics,
    .charts = chf_conventions_charts,
    .prepare = chf_conventions_prepare,
    .release = chf_conventions_release,
    .check = check,
    .expected_questions = expected_questions,
    .categories = categories,
    .state_new = chf_conventions_state_new,
    .state_free = chf_conventions_state_free,
    .start = chf_conventions_start,
    .advance = chf_conventions_advance,
    .judge = chf_name_judge,
    .answer = chf_conventions_answer,
    .step_in_hand = chf_conventions_step_in_hand,
    .finish = chf_conventions_finish,
    .narrate = chf_conventions_narrate,
};
