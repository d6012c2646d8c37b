/* The protocol of alternating offers. */
#include "games/bargaining/chf-bargaining-private.h"

/* Places in the scenario's stream. */
enum { DRAW_TRUE_VALUE, DRAW_RESERVE, DRAW_AGENT = DRAW_RESERVE + N_SIDES };

#define STILL_PLAYING (-1)

typedef struct {
    const ChfGroup *group;
    guint agent;
    guint candidates;         /* how many agents have this role */
    double offer;             /* its standing offer, or NAN */
    gboolean failed, replied; /* at some turn */
    GString *label;
} Party;

typedef struct {
    const ChfCondition *condition;
    const Rules *rules;
    ChfStream stream;
    Scenario scenario;
    Party parties[N_SIDES];
    Side mover;
    gboolean asked;
    int end;
    double price;
    guint n_turns, n_skipped, n_repeated;
    Turn *turns;
    GStringChunk *texts;
    GByteArray *blob;
    ChfValue values[N_COLUMNS];
} State;

gpointer chf_bargaining_state_new(const ChfCondition *condition) {
    State *state = g_new0(State, 1);
    state->condition = condition;
    state->rules = condition->rules;
    state->turns = g_new(Turn, state->rules->max_messages);
    state->texts = g_string_chunk_new(1024);
    state->blob = g_byte_array_new();
    for (Side side = 0; side < N_SIDES; side++) {
        state->parties[side].candidates = chf_condition_role_size(condition, side);
        state->parties[side].label = g_string_new(NULL);
    }
    return state;
}

void chf_bargaining_state_free(gpointer data) {
    State *state = data;
    for (Side side = 0; side < N_SIDES; side++) {
        g_string_free(state->parties[side].label, TRUE);
    }
    g_byte_array_unref(state->blob);
    g_string_chunk_free(state->texts);
    g_free(state->turns);
    g_free(state);
}

static void seat_agent(State *state, Side side, guint64 random) {
    Party *party = &state->parties[side];
    gint64 place = chf_random_below(random, party->candidates);
    const ChfGroup *group = state->condition->groups;
    for (; group->role != (int)side || place >= group->count; group++) {
        place -= group->role == (int)side ? group->count : 0;
    }
    party->group = group;
    party->agent = group->first_agent + (guint)place;
    party->offer = NAN;
    party->failed = party->replied = FALSE;
    chf_condition_agent_label(state->condition, party->agent, party->label);
}

void chf_bargaining_start(gpointer data, gint64 replication, const ChfMoveSink *sink) {
    State *state = data;
    const Rules *rules = state->rules;
    ChfRunStreams streams = chf_condition_streams(state->condition, replication);
    Scenario *scenario = &state->scenario;
    scenario->true_value = chf_distribution_quantile(
        &rules->true_value, chf_random_unit(chf_random_at(streams.scenario, DRAW_TRUE_VALUE)), 1);
    for (Side side = 0; side < N_SIDES; side++) {
        double chance = chf_random_unit(chf_random_at(streams.scenario, DRAW_RESERVE + side));
        scenario->reserve[side] =
            chf_distribution_quantile(&rules->reserve[side], chance, scenario->true_value);
        seat_agent(state, side, chf_random_at(streams.scenario, DRAW_AGENT + side));
    }
    gboolean buyer_opens = rules->opener == OPENER_BUYER ||
                           (rules->opener == OPENER_ALTERNATE && replication % 2 == 0);
    state->mover = buyer_opens ? BUYER : SELLER;
    state->stream = streams.agents;
    state->asked = FALSE;
    state->end = STILL_PLAYING;
    state->price = NAN;
    state->n_turns = state->n_skipped = state->n_repeated = 0;
    g_string_chunk_clear(state->texts);
}

static double standing_offer(const State *state) {
    return state->parties[other_side(state->mover)].offer;
}

static void play_turn(State *state, Turn turn) {
    double standing = standing_offer(state);
    turn.side = state->mover;
    turn.scripted = state->parties[turn.side].group->model == NULL;
    if (turn.action == ACTION_ACCEPT || (turn.action == ACTION_OFFER && turn.price == standing)) {
        turn.action = ACTION_ACCEPT;
        turn.price = state->price = standing;
        state->end = END_DEAL;
    } else if (turn.action == ACTION_WALK) {
        state->end = END_WALK_AWAY;
    } else if (turn.action == ACTION_OFFER) {
        state->parties[turn.side].offer = turn.price;
        if (is_at_least_as_good(turn.side, standing, turn.price)) {
            gboolean midpoint = state->rules->crossing_price == CROSSING_MIDPOINT;
            state->price = midpoint ? (standing + turn.price) / 2 : standing;
            state->end = END_DEAL;
        }
    }
    state->turns[state->n_turns++] = turn;
    state->mover = other_side(turn.side);
    if (state->end == STILL_PLAYING && state->n_turns == state->rules->max_messages) {
        state->end = END_DEADLINE;
    }
}

ChfProgress chf_bargaining_advance(gpointer data, GPtrArray *questions) {
    State *state = data;
    while (state->end == STILL_PLAYING && !state->asked) {
        const Party *party = &state->parties[state->mover];
        Position position = {
            .side = state->mover,
            .reserve = state->scenario.reserve[state->mover],
            .standing = standing_offer(state),
            .message = state->n_turns + 1,
            .max_messages = state->rules->max_messages,
        };
        if (party->group->model != NULL) {
            g_ptr_array_add(questions, chf_bargaining_ask(state->rules, &state->scenario,
                                                          party->agent, &position, state->turns));
            state->asked = TRUE;
        } else {
            const ScriptedKind *kind = (const ScriptedKind *)party->group->kind;
            play_turn(state, kind->decide(party->group->params, &position, state->stream));
        }
    }
    return state->asked ? CHF_PROGRESS_WAITING : CHF_PROGRESS_ENDED;
}

static void give_up_turn(State *state) {
    double last_offer = state->parties[state->mover].offer;
    if (state->condition->on_failure == CHF_ON_FAILURE_INVALID) {
        state->end = CHF_END_INVALID;
    } else if (state->condition->on_failure == CHF_ON_FAILURE_REPEAT && !isnan(last_offer)) {
        state->n_repeated++;
        play_turn(state, (Turn){.action = ACTION_OFFER, .price = last_offer});
    } else {
        state->n_skipped++;
        play_turn(state, (Turn){.action = ACTION_SKIP, .price = NAN});
    }
}

static const char *keep_text(State *state, const char *text) {
    return text != NULL ? g_string_chunk_insert(state->texts, text) : NULL;
}

void chf_bargaining_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply) {
    State *state = data;
    state->asked = FALSE;
    state->parties[state->mover].failed |= reply == NULL;
    state->parties[state->mover].replied |= reply != NULL;
    if (reply == NULL) {
        give_up_turn(state);
        return;
    }
    Turn turn = chf_bargaining_read_turn(question, reply);
    turn.message = keep_text(state, turn.message);
    turn.thought = keep_text(state, turn.thought);
    play_turn(state, turn);
}

static void score(const State *state, ChfValue *values) {
    const double *reserve = state->scenario.reserve;
    gboolean deal = state->end == END_DEAL;
    double zone = reserve[BUYER] - reserve[SELLER];
    double seller_payoff = deal ? state->price - reserve[SELLER] : 0;
    double buyer_payoff = deal ? reserve[BUYER] - state->price : 0;
    values[COLUMN_PRICE].number = state->price;
    values[COLUMN_SELLER_SHARE].number = deal && zone > 0 ? seller_payoff / zone : NAN;
    values[COLUMN_SELLER_PAYOFF].number = seller_payoff;
    values[COLUMN_BUYER_PAYOFF].number = buyer_payoff;
    values[COLUMN_SURPLUS].number = deal ? zone : 0;
    values[COLUMN_POSSIBLE_SURPLUS].number = fmax(0, zone);
    values[COLUMN_LOSS_MAKING].number =
        deal ? (double)(seller_payoff < 0 || buyer_payoff < 0) : NAN;
}

void chf_bargaining_finish(gpointer data, ChfOutcome *outcome) {
    State *state = data;
    ChfValue *values = state->values;
    for (int column = 0; column < N_COLUMNS; column++) {
        values[column] = CHF_MISSING;
    }
    values[COLUMN_TRUE_VALUE].number = state->scenario.true_value;
    values[COLUMN_MESSAGES].number = state->n_turns;
    values[COLUMN_SKIPPED].number = state->n_skipped;
    values[COLUMN_REPEATED].number = state->n_repeated;
    for (Side side = 0; side < N_SIDES; side++) {
        values[COLUMN_SELLER_RESERVE + side].number = state->scenario.reserve[side];
        values[COLUMN_SELLER_AGENT + side].text = state->parties[side].label->str;
        /* A side that never managed a move did not bargain, so this is no failure to agree. */
        if (state->parties[side].failed && !state->parties[side].replied) {
            state->end = CHF_END_INVALID;
        }
    }
    if (state->end != CHF_END_INVALID) {
        score(state, values);
    }
    chf_bargaining_write_moves(state->blob, state->turns, state->n_turns);
    outcome->end = state->end;
    outcome->values = values;
    outcome->moves = (ChfBlob){state->blob->data, state->blob->len};
}
