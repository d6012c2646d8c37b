/* The sequence of meetings. Each step's pair and draws come from its number alone. */
#include "games/conventions/chf-conventions-state.h"

#define STEPS_PER_ADVANCE 50000

typedef struct {
    ChfMeeting head;
    Pick picks[2];
    int unanswered;
    gboolean begun;
} Meeting;

static inline guint64 position(gint64 step, int side) {
    return 2 * (guint64)step + (guint64)side;
}

static inline guint8 draw_name(const double *weights, guint n_names, guint64 random) {
    double sum = 0;
    for (guint i = 0; i < n_names; i++) {
        sum += weights[i];
    }
    double point = chf_random_unit(random) * sum;
    guint name = 0;
    sum = 0;
    for (guint i = 0; i + 1 < n_names; i++) {
        sum += weights[i];
        name += sum < point;
    }
    return (guint8)name;
}

static inline void weigh_by_imitation(const Setup *setup, const Script *script, ChfMemory memory,
                                      double *weights) {
    guint8 heard[CHF_POOL_MAX] = {0};
    guint8 most = 0;
    for (guint64 rest = memory.heard; rest != 0; rest >>= CHF_MEMORY_DIGIT) {
        guint8 count = ++heard[chf_memory_name(rest, 0)];
        most = MAX(most, count);
    }
    for (guint name = 0; name < setup->n_names; name++) {
        weights[name] = script->leanings[name] * script->falloff[most - heard[name]];
    }
}

static inline Pick pick_by_script(const State *state, gint64 step, int side, guint32 agent) {
    const Setup *setup = state->setup;
    const Script *script = chf_conventions_script_of(setup, agent);
    if (script->plays == PLAYS_COMMITTED) {
        return (Pick){agent, (guint8)script->name};
    }
    Pick pick = {agent};
    double weights[CHF_POOL_MAX];
    if (script->plays == PLAYS_TWIN) {
        gboolean seen = chf_habit_chances(state->habits[script - setup->scripts],
                                          state->memories[agent], weights);
        pick.flags = PICK_BY_TWIN | (seen ? 0 : PICK_OUTSIDE);
    } else {
        weigh_by_imitation(setup, script, state->memories[agent], weights);
    }
    pick.name =
        draw_name(weights, setup->n_names, chf_random_at(state->stream, position(step, side)));
    return pick;
}

static ChfProgress play_scripts(State *state) {
    for (int i = 0; i < STEPS_PER_ADVANCE; i++) {
        gint64 step = ++state->step;
        ChfPair pair = chf_pairing_at(&state->pairing, step);
        Pick picks[2] = {pick_by_script(state, step, 0, pair.speaker),
                         pick_by_script(state, step, 1, pair.listener)};
        chf_conventions_meet(state, picks);
        if (!chf_ledger_enter(state->ledger, picks)) {
            return CHF_PROGRESS_ENDED;
        }
    }
    return CHF_PROGRESS_BUSY;
}

static void begin_meeting(const State *state, Meeting *meeting, GPtrArray *questions) {
    gint64 step = meeting->head.step;
    for (int side = 0; side < 2; side++) {
        guint32 agent = side == 0 ? meeting->head.pair.speaker : meeting->head.pair.listener;
        if (chf_conventions_script_of(state->setup, agent)->plays != PLAYS_MODEL) {
            meeting->picks[side] = pick_by_script(state, step, side, agent);
            continue;
        }
        meeting->picks[side].agent = agent;
        meeting->unanswered++;
        g_ptr_array_add(
            questions, chf_conventions_ask(state->condition, step, agent, state->memories[agent],
                                           chf_stream_branch(state->stream, position(step, side))));
    }
    meeting->begun = TRUE;
}

static ChfMeetingProgress play_meeting(gpointer data, ChfMeeting *head, GPtrArray *questions) {
    State *state = data;
    Meeting *meeting = (Meeting *)head;
    Pick *picks = meeting->picks;
    if (!meeting->begun) {
        begin_meeting(state, meeting, questions);
    }
    if (meeting->unanswered > 0) {
        return CHF_MEETING_ASKING;
    }
    if (!((picks[0].flags | picks[1].flags) & PICK_FAILED)) {
        chf_conventions_meet(state, picks);
        state->has_played[picks[0].agent] = state->has_played[picks[1].agent] = TRUE;
    }
    return CHF_MEETING_PLAYED;
}

static gboolean commit_meeting(gpointer data, const ChfMeeting *head) {
    return chf_ledger_enter(((State *)data)->ledger, ((const Meeting *)head)->picks);
}

gpointer chf_conventions_state_new(const ChfCondition *condition) {
    static const ChfDocketHooks hooks = {sizeof(Meeting), play_meeting, commit_meeting};
    State *state = g_new0(State, 1);
    state->condition = condition;
    state->setup = condition->prepared;
    state->ledger = chf_ledger_new(condition);
    state->memories = g_new(ChfMemory, condition->n_agents);
    state->habits = g_new0(const ChfHabit *, condition->n_groups);
    if (condition->has_models) {
        state->docket = chf_docket_new(&hooks, state, &state->pairing, condition->n_agents);
        state->has_played = g_new(gboolean, condition->n_agents);
    }
    return state;
}

void chf_conventions_state_free(gpointer data) {
    State *state = data;
    g_clear_pointer(&state->docket, chf_docket_free);
    chf_pairing_clear(&state->pairing);
    chf_ledger_free(state->ledger);
    g_free(state->has_played);
    g_free(state->habits);
    g_free(state->memories);
    g_free(state);
}

void chf_conventions_reset_memories(State *state) {
    guint32 agent = 0;
    for (guint i = 0; i < state->condition->n_groups; i++) {
        const Script *script = &state->setup->scripts[i];
        for (ChfMemory memory = chf_conventions_first_memory(state->setup, script);
             agent < script->end; agent++) {
            state->memories[agent] = memory;
        }
    }
}

void chf_conventions_start(gpointer data, gint64 replication, const ChfMoveSink *sink) {
    State *state = data;
    const ChfCondition *condition = state->condition;
    ChfRunStreams streams = chf_condition_streams(condition, replication);
    for (guint i = 0; i < condition->n_groups; i++) {
        if (condition->groups[i].twin != NULL) {
            state->habits[i] = chf_conventions_draw_habit(
                &condition->groups[i], chf_stream_named(streams.scenario, "habit"));
        }
    }
    state->stream = streams.agents;
    state->step = 0;
    chf_pairing_start(&state->pairing, condition, ((const Rules *)condition->rules)->network,
                      replication);
    chf_conventions_reset_memories(state);
    chf_ledger_start(state->ledger, state->setup->max_steps, state->pairing.network, sink);
    if (state->docket != NULL) {
        memset(state->has_played, 0, condition->n_agents * sizeof(gboolean));
        chf_docket_start(state->docket, state->setup->max_steps);
    }
}

ChfProgress chf_conventions_advance(gpointer data, GPtrArray *questions) {
    State *state = data;
    return state->docket != NULL ? chf_docket_advance(state->docket, questions)
                                 : play_scripts(state);
}

void chf_conventions_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply) {
    State *state = data;
    Meeting *meeting = (Meeting *)chf_docket_resume(state->docket, question->step);
    Pick *pick = &meeting->picks[question->agent == meeting->head.pair.listener];
    meeting->unanswered--;
    if (reply != NULL) {
        pick->name = (guint8)chf_conventions_find_name(state->setup, reply[0].text);
    } else if (state->condition->on_failure == CHF_ON_FAILURE_REPEAT &&
               state->has_played[pick->agent]) {
        pick->name = (guint8)chf_memory_name(state->memories[pick->agent].own, 0);
        pick->flags = PICK_REPEATED;
    } else {
        pick->flags = PICK_FAILED;
    }
}

gint64 chf_conventions_step_in_hand(gconstpointer data) {
    const State *state = data;
    return state->docket != NULL ? chf_docket_step_in_hand(state->docket) : state->step;
}

void chf_conventions_finish(gpointer data, ChfOutcome *outcome) {
    chf_ledger_finish(((State *)data)->ledger, outcome);
}
