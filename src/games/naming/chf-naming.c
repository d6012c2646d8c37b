#include "games/naming/chf-naming.h"

#include "games/naming/chf-naming-models.h"
#include "games/naming/chf-naming-report.h"
#include "games/naming/chf-naming-twin.h"
#include "games/naming/chf-naming-view.h"

#include <glib/gi18n.h>

typedef struct {
    Run run;
    Vanguard *vanguard; /* NULL without models */
} State;

static gpointer state_new(const ChfCondition *condition) {
    State *state = g_new(State, 1);
    chf_naming_run_init(&state->run, condition);
    state->vanguard = condition->has_models ? chf_vanguard_new(&state->run) : NULL;
    return state;
}

static void state_free(gpointer data) {
    State *state = data;
    g_clear_pointer(&state->vanguard, chf_vanguard_free);
    chf_naming_run_clear(&state->run);
    g_free(state);
}

static void start(gpointer data, gint64 replication, const ChfMoveSink *sink) {
    State *state = data;
    chf_naming_run_start(&state->run, replication, sink);
    if (state->vanguard != NULL) {
        chf_vanguard_start(state->vanguard);
    }
}

static ChfProgress advance(gpointer data, GPtrArray *questions) {
    State *state = data;
    if (state->vanguard != NULL) {
        return chf_vanguard_advance(state->vanguard, questions);
    }
    chf_naming_play_scripts(&state->run);
    return state->run.end == STILL_PLAYING ? CHF_PROGRESS_BUSY : CHF_PROGRESS_ENDED;
}

static void answer(gpointer data, const ChfQuestion *question, const ChfValue *reply) {
    chf_vanguard_answer(((State *)data)->vanguard, question, reply);
}

static gint64 step_in_hand(gconstpointer data) {
    const State *state = data;
    return state->vanguard != NULL ? chf_vanguard_step_in_hand(state->vanguard) : state->run.step;
}

static void finish(gpointer data, ChfOutcome *outcome) {
    chf_naming_write_outcome(&((State *)data)->run, outcome);
}

static gboolean check(const ChfCondition *condition, GError **error) {
    return chf_naming_check_agents(condition, error) && chf_naming_check_rules(condition, error);
}

/* A fit to minimal agents, of whose steps some two thirds need an invention or a choice. */
static double expected_questions(const ChfCondition *condition, const ChfGroup *group) {
    const Rules *rules = condition->rules;
    double n_objects = chf_naming_count_objects(rules);
    if (!rules->interaction) {
        return rules->ask != ASK_LISTENER ? n_objects * (double)rules->votes : 0;
    }
    double typical = chf_network_is_complete(rules->network)
                         ? 4 * pow(condition->n_agents, 1.38)
                         : chf_network_typical_steps(rules->network, condition->n_agents);
    double limit = (double)chf_naming_max_steps(condition);
    /* Where names are kept, or listeners may err, nothing says that a run ends before its limit. */
    gboolean may_not_end = rules->on_success == SUCCESS_KEEP || rules->ask != ASK_SPEAKER;
    double steps = may_not_end && rules->max_steps > 0 ? limit : fmin(n_objects * typical, limit);
    double per_step = (rules->ask != ASK_LISTENER ? 0.6 : 0) + (rules->ask != ASK_SPEAKER);
    return per_step * (double)rules->votes * steps / condition->n_agents;
}

static const ChfPreset presets[] = {
    {"naming.json", N_("Naming Game"), N_("A scripted crowd agrees on a name for a lamp")},
    {"naming-tipping.json", N_("Committed Minority"),
     N_("How many committed agents overturn a settled name")},
    {"naming-networks.json", N_("Naming on Networks"),
     N_("A scripted crowd in communities, a small world or at random")},
    {"naming-models.json", N_("Naming Game with Models"),
     N_("Ten models name a lamp: cool, hot, and mixed 8 to 2")},
    {"naming-control.json", N_("Naming With and Without Meeting"),
     N_("Whether models agree by talking, or by a shared prior")},
    {"naming-listeners.json", N_("Listeners’ Verdicts"),
     N_("How temperature changes a model’s yes and no")},
    {NULL},
};

const ChfGame chf_naming_game = {
    .key = "naming",
    .label = N_("Naming game"),
    .rules_version = 1,
    .rules = chf_naming_rules,
    .rules_size = sizeof(Rules),
    .kinds = chf_naming_kinds,
    .group_params = chf_naming_group_params,
    .group_params_size = sizeof(GroupParams),
    .default_agents = "{\"crowd\": {\"count\": 24}}",
    .presets = presets,
    .templates = chf_naming_templates,
    .twinning = &chf_naming_twinning,
    .ends = chf_naming_ends,
    .columns = chf_naming_columns,
    .move_columns = chf_naming_move_columns,
    .series_columns = chf_naming_series_columns,
    .has_census = TRUE,
    .skips_by_default = TRUE,
    .metrics = chf_naming_metrics,
    .charts = chf_naming_charts,
    .check = check,
    .expected_questions = expected_questions,
    .run_bytes = chf_naming_run_bytes,
    .series_width = chf_naming_series_width,
    .state_new = state_new,
    .state_free = state_free,
    .start = start,
    .advance = advance,
    .judge = chf_naming_judge,
    .answer = answer,
    .step_in_hand = step_in_hand,
    .finish = finish,
    .narrate = chf_naming_narrate,
};
