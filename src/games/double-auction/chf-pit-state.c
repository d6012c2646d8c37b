/* A run is a number of periods, each of rounds in which the traders take a turn in random order. */
#include "games/double-auction/chf-pit.h"

#define TURNS_PER_ADVANCE 100000

/* Branches of the scenario's stream; each side's values come first. */
enum { BRANCH_ORDER = N_SIDES };

typedef struct {
    gint64 traded_in; /* the period of its last trade */
    gint64 passed_at; /* the board's `changes` when it last passed */
    gboolean has_failed, has_replied;
} Trader;

typedef struct {
    const ChfCondition *condition;
    const Pit *pit;
    Trader *traders;
    double *values;
    guint *order;
    guint turn; /* the next place in `order` */
    Board board;
    gint64 changes;
    ChfRunStreams streams;
    double period_sum, last_price;
    guint period_trades;
    gboolean is_waiting, has_ended, is_invalid;
    GByteArray *log;
    ChfValue columns[N_PIT_COLUMNS];
} State;

gpointer chf_pit_state_new(const ChfCondition *condition) {
    State *state = g_new0(State, 1);
    state->condition = condition;
    state->pit = condition->prepared;
    state->traders = g_new(Trader, condition->n_agents);
    state->values = g_new(double, condition->n_agents);
    state->order = g_new(guint, condition->n_agents);
    state->log = g_byte_array_new();
    return state;
}

void chf_pit_state_free(gpointer data) {
    State *state = data;
    g_free(state->traders);
    g_free(state->values);
    g_free(state->order);
    g_byte_array_unref(state->log);
    g_free(state);
}

static void clear_quotes(State *state) {
    state->board.quote[SELLER] = state->board.quote[BUYER] = NAN;
    state->changes++;
}

static guint64 round_number(const State *state) {
    return (state->board.period - 1) * state->pit->rules->rounds + state->board.round;
}

static void open_round(State *state) {
    state->board.round++;
    state->turn = 0;
    ChfStream stream = chf_stream_branch(chf_stream_branch(state->streams.scenario, BRANCH_ORDER),
                                         round_number(state));
    for (guint i = 0; i < state->condition->n_agents; i++) {
        guint place = chf_random_below(chf_random_at(stream, i), i + 1);
        state->order[i] = place < i ? state->order[place] : i;
        state->order[place] = i;
    }
}

static void open_period(State *state) {
    if (state->period_trades > 0) {
        state->last_price = state->period_sum / state->period_trades;
    }
    state->period_sum = state->period_trades = 0;
    state->board.period++;
    state->board.round = 0;
    memcpy(state->board.n_left, state->pit->n_traders, sizeof state->board.n_left);
    clear_quotes(state);
    MarketMove bell = chf_market_move(MARKET_BELL, 0, NAN);
    chf_market_log_add(state->log, &bell);
    open_round(state);
}

void chf_pit_start(gpointer data, gint64 replication, const ChfMoveSink *sink) {
    State *state = data;
    state->streams = chf_condition_streams(state->condition, replication);
    guint drawn[N_SIDES] = {0};
    for (guint agent = 0; agent < state->condition->n_agents; agent++) {
        Side side = chf_pit_side_of(state->pit, agent);
        guint64 bits =
            chf_random_at(chf_stream_branch(state->streams.scenario, side), drawn[side]++);
        state->values[agent] =
            chf_distribution_quantile(&state->pit->rules->value[side], chf_random_unit(bits), 1);
        state->traders[agent] = (Trader){0};
    }
    state->board = (Board){.step = 1};
    state->changes = state->period_trades = 0;
    state->last_price = NAN;
    state->is_waiting = state->has_ended = state->is_invalid = FALSE;
    chf_market_log_begin(state->log, state->values, state->condition->n_agents);
    open_period(state);
}

static void trade(State *state, MarketMove *move, Side side) {
    Board *board = &state->board;
    move->paid = board->quote[other_side(side)];
    move->partner = board->quoter[other_side(side)];
    PitTrade *entry = &board->tape[board->n_trades++ % MARKET_MAX_SHOWN];
    *entry = (PitTrade){board->period, move->paid};
    entry->traders[side] = move->agent;
    entry->traders[other_side(side)] = move->partner;
    for (Side each = 0; each < N_SIDES; each++) {
        state->traders[entry->traders[each]].traded_in = board->period;
        board->n_left[each]--;
    }
    state->period_sum += move->paid;
    state->period_trades++;
    clear_quotes(state);
}

/* The move is legal. */
static void play(State *state, MarketMove move) {
    Board *board = &state->board;
    Side side = chf_pit_side_of(state->pit, move.agent);
    double standing = board->quote[other_side(side)];
    if (move.action == MARKET_ACCEPT || move.price == standing) {
        move.action = MARKET_ACCEPT;
        move.price = standing;
    }
    if (is_at_least_as_good(side, standing, move.price)) {
        trade(state, &move, side);
    } else if (!isnan(move.price)) {
        board->quote[side] = move.price;
        board->quoter[side] = move.agent;
        state->changes++;
    }
    chf_market_log_add(state->log, &move);
    board->step++;
}

/* A quote that would not better its side's is never made. */
static void take_script_turn(State *state, guint agent, Side side) {
    const Pit *pit = state->pit;
    const Board *board = &state->board;
    gint64 rounds = pit->rules->rounds;
    guint64 draw = round_number(state) * state->condition->n_agents + agent;
    Outlook outlook = {side, state->values[agent],
                       rounds > 1 ? (double)(board->round - 1) / (double)(rounds - 1) : 1,
                       state->last_price,
                       chf_random_unit(chf_random_at(state->streams.agents, draw))};
    double price = ((const TraderKind *)pit->group_of[agent]->kind)->quote(pit, &outlook);
    if (isnan(price) || is_at_least_as_good(side, price, board->quote[side])) {
        return;
    }
    /* To what can be shown, so that a model sees the very price that it may accept. */
    price = chf_number_round_safely(price, side == SELLER ? CHF_ROUND_UP : CHF_ROUND_DOWN);
    if (price > 0 && price >= pit->min_price && price <= pit->max_price &&
        !is_at_least_as_good(side, price, board->quote[side])) {
        play(state, chf_market_move(side == SELLER ? MARKET_ASK : MARKET_BID, agent, price));
    }
}

/* One that has passed is spared the same question, but for its last chance. */
static gboolean is_worth_asking(const State *state, guint agent, Side side) {
    double least = 0;
    double most = 0;
    chf_pit_find_range(state->pit, &state->board, side, &least, &most);
    return least <= most && (state->traders[agent].passed_at != state->changes ||
                             state->board.round == state->pit->rules->rounds);
}

static void take_turn(State *state, guint agent, GPtrArray *questions) {
    Side side = chf_pit_side_of(state->pit, agent);
    if (state->traders[agent].traded_in == state->board.period) {
        return;
    }
    if (state->pit->group_of[agent]->model == NULL) {
        take_script_turn(state, agent, side);
    } else if (is_worth_asking(state, agent, side)) {
        g_ptr_array_add(questions,
                        chf_pit_ask(state->pit, &state->board, agent, state->values[agent]));
        state->is_waiting = TRUE;
    }
}

ChfProgress chf_pit_advance(gpointer data, GPtrArray *questions) {
    State *state = data;
    const Board *board = &state->board;
    const PitRules *rules = state->pit->rules;
    for (int work = 0; !state->has_ended && !state->is_waiting; work++) {
        gboolean can_trade = board->n_left[SELLER] > 0 && board->n_left[BUYER] > 0;
        if (work == TURNS_PER_ADVANCE) {
            return CHF_PROGRESS_BUSY;
        }
        if (can_trade && state->turn < state->condition->n_agents) {
            take_turn(state, state->order[state->turn++], questions);
        } else if (can_trade && board->round < rules->rounds) {
            open_round(state);
        } else if (board->period < rules->periods) {
            open_period(state);
        } else {
            state->has_ended = TRUE;
        }
    }
    return state->has_ended ? CHF_PROGRESS_ENDED : CHF_PROGRESS_WAITING;
}

void chf_pit_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply) {
    State *state = data;
    Trader *trader = &state->traders[question->agent];
    state->is_waiting = FALSE;
    trader->has_failed |= reply == NULL;
    trader->has_replied |= reply != NULL;
    if (reply != NULL) {
        MarketMove move = chf_market_read_move(question, reply);
        trader->passed_at = move.action == MARKET_PASS ? state->changes : 0;
        play(state, move);
    } else if (state->condition->on_failure == CHF_ON_FAILURE_SKIP) {
        play(state, chf_market_move(MARKET_SKIP, question->agent, NAN));
    } else {
        state->has_ended = state->is_invalid = TRUE;
    }
}

void chf_pit_finish(gpointer data, ChfOutcome *outcome) {
    State *state = data;
    /* A trader who never managed a move would pass for one who chose not to trade. */
    for (guint agent = 0; agent < state->condition->n_agents; agent++) {
        state->is_invalid |= state->traders[agent].has_failed && !state->traders[agent].has_replied;
    }
    outcome->end = state->is_invalid ? CHF_END_INVALID : PIT_END_CLOSED;
    outcome->values = state->columns;
    outcome->moves = (ChfBlob){state->log->data, state->log->len};
    chf_pit_measure(state->condition, outcome, state->columns);
}
