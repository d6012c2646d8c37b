/* A game over a cow. */
#include "games/bargaining/chf-bargaining-private.h"
#include "games/offers/chf-offers-haggle.h"

/* Places in the scenario's stream. */
enum { DRAW_TRUE_VALUE, DRAW_RESERVE };
G_STATIC_ASSERT(DRAW_RESERVE + N_SIDES <= DRAW_AGENT);

typedef struct {
    Haggle haggle;
    const Rules *rules;
    Scenario scenario;
    GByteArray *blob;
    ChfValue values[N_OFFER_COLUMNS];
} State;

gpointer chf_bargaining_state_new(const ChfCondition *condition) {
    State *state = g_new0(State, 1);
    chf_haggle_init(&state->haggle, condition);
    state->rules = condition->rules;
    state->blob = g_byte_array_new();
    return state;
}

void chf_bargaining_state_free(gpointer data) {
    State *state = data;
    chf_haggle_clear(&state->haggle);
    g_byte_array_unref(state->blob);
    g_free(state);
}

void chf_bargaining_start(gpointer data, gint64 replication, const ChfMoveSink *sink) {
    State *state = data;
    const Rules *rules = state->rules;
    chf_haggle_start(&state->haggle, replication);
    ChfStream stream = state->haggle.streams.scenario;
    Scenario *scenario = &state->scenario;
    scenario->true_value = chf_distribution_quantile(
        &rules->true_value, chf_random_unit(chf_random_at(stream, DRAW_TRUE_VALUE)), 1);
    for (Side side = 0; side < N_SIDES; side++) {
        double chance = chf_random_unit(chf_random_at(stream, DRAW_RESERVE + side));
        scenario->reserve[side] =
            chf_distribution_quantile(&rules->reserve[side], chance, scenario->true_value);
    }
    chf_haggle_stake(&state->haggle, scenario->reserve, scenario->true_value);
}

ChfProgress chf_bargaining_advance(gpointer data, GPtrArray *questions) {
    State *state = data;
    Haggle *haggle = &state->haggle;
    for (const Party *party = NULL; (party = chf_haggle_next(haggle)) != NULL;) {
        Position position = chf_haggle_position(haggle, state->scenario.reserve[haggle->mover]);
        if (party->group->model != NULL) {
            g_ptr_array_add(questions, chf_bargaining_ask(state->rules, &state->scenario,
                                                          party->agent, &position, haggle->turns));
            chf_haggle_await(haggle);
        } else {
            const ScriptedKind *kind = (const ScriptedKind *)party->group->kind;
            chf_haggle_play(haggle,
                            kind->decide(party->group->params, &position, haggle->streams.agents));
        }
    }
    return chf_haggle_progress(haggle);
}

void chf_bargaining_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply) {
    chf_haggle_answer(&((State *)data)->haggle, question, reply);
}

void chf_bargaining_finish(gpointer data, ChfOutcome *outcome) {
    State *state = data;
    chf_haggle_finish(&state->haggle, state->values, N_OFFER_COLUMNS);
    state->values[COLUMN_TRUE_VALUE].number = state->scenario.true_value;
    chf_offers_append_moves(g_byte_array_set_size(state->blob, 0), state->haggle.turns,
                            state->haggle.n_turns);
    outcome->end = state->haggle.end;
    outcome->values = state->values;
    outcome->moves = (ChfBlob){state->blob->data, state->blob->len};
}
