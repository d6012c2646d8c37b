/* A game over a cow. */
#include "games/bargaining/chf-bargaining-state.h"

/* Places in the scenario's stream. */
enum { DRAW_TRUE_VALUE, DRAW_RESERVE };
G_STATIC_ASSERT(DRAW_RESERVE + N_SIDES <= DRAW_AGENT);

gpointer chf_bargaining_state_new(const ChfCondition *condition) {
    State *state = g_new0(State, 1);
    chf_haggle_init(&state->haggle, condition);
    state->haggle.hooks = &chf_bargaining_learner_hooks;
    state->setup = condition->prepared;
    state->record.turns = state->haggle.turns;
    state->record.notes = state->setup->has_notes ? g_new(Notes, state->haggle.max_turns) : NULL;
    state->blob = g_byte_array_new();
    return state;
}

void chf_bargaining_state_free(gpointer data) {
    State *state = data;
    chf_haggle_clear(&state->haggle);
    g_free(state->record.notes);
    g_byte_array_unref(state->blob);
    g_free(state);
}

void chf_bargaining_draw_scenario(gpointer data) {
    State *state = data;
    const Rules *rules = state->setup->rules;
    ChfStream stream = state->haggle.streams.scenario;
    Scenario *scenario = &state->record.scenario;
    scenario->true_value = chf_distribution_quantile(
        &rules->true_value, chf_random_unit(chf_random_at(stream, DRAW_TRUE_VALUE)), 1);
    for (Side side = 0; side < N_SIDES; side++) {
        double chance = chf_random_unit(chf_random_at(stream, DRAW_RESERVE + side));
        scenario->reserve[side] =
            chf_distribution_quantile(&rules->reserve[side], chance, scenario->true_value);
    }
    chf_haggle_stake(&state->haggle, scenario->reserve, scenario->true_value);
}

void chf_bargaining_start(gpointer data, gint64 replication, const ChfMoveSink *sink) {
    chf_haggle_start(data, replication);
    chf_bargaining_draw_scenario(data);
}

Notes *chf_bargaining_open_notes(State *state) {
    if (state->record.notes == NULL) {
        return NULL;
    }
    Notes *notes = &state->record.notes[chf_haggle_step(&state->haggle, state->haggle.mover) - 1];
    *notes = NO_NOTES;
    return notes;
}

void chf_bargaining_play_script(gpointer data) {
    State *state = data;
    Haggle *haggle = &state->haggle;
    Position position = chf_haggle_position(haggle, haggle->reserve[haggle->mover]);
    const ChfGroup *group = haggle->parties[position.side].group;
    const ChfGroup *other = haggle->parties[other_side(position.side)].group;
    const ScriptedKind *kind = (const ScriptedKind *)group->kind;
    Occasion occasion = {
        state->setup,           &state->record.scenario,          &position,
        haggle->streams.agents, chf_bargaining_open_notes(state), .is_read = other->model != NULL};
    chf_haggle_play(haggle, kind->tactic != NULL
                                ? kind->tactic(group->params, &position, occasion.stream)
                                : kind->decide(group->params, &occasion));
}

ChfProgress chf_bargaining_advance(gpointer data, GPtrArray *questions) {
    State *state = data;
    Haggle *haggle = &state->haggle;
    for (const Party *party = NULL; (party = chf_haggle_next(haggle)) != NULL;) {
        if (party->group->model != NULL) {
            Position position = chf_haggle_position(haggle, haggle->reserve[haggle->mover]);
            g_ptr_array_add(questions, chf_bargaining_ask(state->setup, &state->record,
                                                          party->group, party->agent, &position));
            chf_haggle_await(haggle);
        } else if (party->group->learner != NULL) {
            chf_offers_play_learner(haggle);
        } else {
            chf_bargaining_play_script(state);
        }
    }
    return chf_haggle_progress(haggle);
}

/* After a purchase the step is asked again, and that reply's notes replace these. */
void chf_bargaining_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply) {
    State *state = data;
    if (state->record.notes != NULL) {
        state->record.notes[question->step - 1] =
            reply != NULL ? chf_bargaining_read_notes(question->fields, reply) : NO_NOTES;
    }
    chf_haggle_answer(&state->haggle, question, reply);
}

void chf_bargaining_finish(gpointer data, ChfOutcome *outcome) {
    State *state = data;
    chf_haggle_finish(&state->haggle, state->values, N_COLUMNS);
    state->values[COLUMN_TRUE_VALUE].number = state->record.scenario.true_value;
    state->record.n_turns = state->haggle.n_turns;
    if (state->haggle.end != CHF_END_INVALID) {
        chf_bargaining_measure(state->setup, &state->record, state->values);
    }
    chf_bargaining_write_record(&state->record, state->blob);
    outcome->end = state->haggle.end;
    outcome->values = state->values;
    outcome->moves = (ChfBlob){state->blob->data, state->blob->len};
}

gboolean chf_bargaining_recount(gpointer data, const ChfOutcome *told, const ChfMoveSink *sink,
                                ChfOutcome *outcome) {
    State *state = data;
    gboolean sound = chf_haggle_recount(&state->haggle, told, state->values, N_COLUMNS);
    const double *reserve = state->haggle.reserve;
    if (told->end != CHF_END_INVALID) {
        Record record = {{NAN, {reserve[SELLER], reserve[BUYER]}}, state->haggle.turns};
        chf_bargaining_measure(state->setup, &record, state->values);
    }
    outcome->end = told->end;
    outcome->values = state->values;
    return sound;
}
