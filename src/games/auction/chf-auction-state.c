/* An auction is played in rounds, in each of which all who are left move at once. */
#include "games/auction/chf-auction-private.h"

typedef struct {
    const ChfGroup *group;
    double limit;    /* a script's */
    MarketMove move; /* in this round */
} Bidder;

typedef struct {
    const ChfCondition *condition;
    const Auction *auction;
    Bidder *bidders;
    double *values;
    guint *left; /* the agents who are still in, in order */
    Saleroom room;
    ChfStream ties;
    guint n_awaited;
    gboolean is_open, has_ended;
    int end;
    GStringChunk *thoughts;
    GByteArray *log;
    GString *label;
    ChfValue columns[N_AUCTION_COLUMNS];
} State;

double chf_auction_clock(const Auction *auction, gint64 round) {
    if (round == 0) {
        return auction->reserve;
    }
    if (auction->rules->format != ENGLISH || round >= auction->rules->max_rounds) {
        return INFINITY;
    }
    double price = auction->reserve + (double)round * auction->increment;
    return fmax(auction->reserve, chf_number_round_safely(price, CHF_ROUND_NEAREST));
}

gpointer chf_auction_state_new(const ChfCondition *condition) {
    State *state = g_new0(State, 1);
    state->condition = condition;
    state->auction = condition->prepared;
    state->bidders = g_new0(Bidder, condition->n_agents);
    state->values = g_new(double, condition->n_agents);
    state->left = g_new(guint, condition->n_agents);
    state->room.exits = g_new(double, condition->n_agents);
    state->thoughts = g_string_chunk_new(1024);
    state->log = g_byte_array_new();
    state->label = g_string_new(NULL);
    for (guint agent = 0; agent < condition->n_agents; agent++) {
        state->bidders[agent].group = chf_condition_group_of(condition, agent);
    }
    return state;
}

void chf_auction_state_free(gpointer data) {
    State *state = data;
    g_free(state->bidders);
    g_free(state->values);
    g_free(state->left);
    g_free(state->room.exits);
    g_string_chunk_free(state->thoughts);
    g_byte_array_unref(state->log);
    g_string_free(state->label, TRUE);
    g_free(state);
}

void chf_auction_start(gpointer data, gint64 replication, const ChfMoveSink *sink) {
    State *state = data;
    const Auction *auction = state->auction;
    ChfRunStreams streams = chf_condition_streams(state->condition, replication);
    for (guint agent = 0; agent < auction->n_bidders; agent++) {
        Bidder *bidder = &state->bidders[agent];
        state->values[agent] = chf_distribution_quantile(
            &auction->rules->value, chf_random_unit(chf_random_at(streams.scenario, agent)), 1);
        state->left[agent] = agent;
        if (bidder->group->model == NULL) {
            const BidderKind *kind = (const BidderKind *)bidder->group->kind;
            bidder->limit = kind->limit(auction, bidder->group->params, state->values[agent],
                                        chf_random_unit(chf_random_at(streams.agents, agent)));
        }
    }
    state->ties = chf_stream_branch(streams.scenario, 0);
    state->room = (Saleroom){.n_left = auction->n_bidders, .exits = state->room.exits};
    state->n_awaited = 0;
    state->is_open = state->has_ended = FALSE;
    g_string_chunk_clear(state->thoughts);
    chf_market_log_begin(state->log, state->values, auction->n_bidders);
}

static void end_as(State *state, int end) {
    state->has_ended = TRUE;
    state->end = end;
}

static MarketMove script_move(const Auction *auction, guint agent, double limit, double ceiling) {
    if (!(limit > 0 && limit >= auction->reserve)) {
        return chf_market_move(MARKET_PASS, agent, NAN);
    }
    if (limit >= ceiling) {
        return chf_market_move(MARKET_STAY, agent, NAN);
    }
    return chf_market_move(auction->rules->format == ENGLISH ? MARKET_DROP : MARKET_BID, agent,
                           limit);
}

static void open_round(State *state, GPtrArray *questions) {
    double ceiling = chf_auction_clock(state->auction, ++state->room.round);
    for (guint i = 0; i < state->room.n_left; i++) {
        guint agent = state->left[i];
        Bidder *bidder = &state->bidders[agent];
        if (bidder->group->model != NULL) {
            g_ptr_array_add(questions, chf_auction_ask(state->auction, &state->room, agent,
                                                       state->values[agent]));
            state->n_awaited++;
        } else {
            bidder->move = script_move(state->auction, agent, bidder->limit, ceiling);
        }
    }
    state->is_open = TRUE;
}

/* The most that a move offers; NAN if it offers nothing. */
static double height_of(const MarketMove *move) {
    return move->action == MARKET_STAY ? INFINITY : move->price;
}

static gboolean outbids(const State *state, const MarketMove *move, const MarketMove *best) {
    if (best == NULL || height_of(move) != height_of(best)) {
        return best == NULL || height_of(move) > height_of(best);
    }
    return chf_random_at(state->ties, move->agent) > chf_random_at(state->ties, best->agent);
}

/* For a round in which at most one bidder stayed. */
static void sell(State *state) {
    MarketMove *best = NULL;
    double second = chf_auction_clock(state->auction, state->room.round - 1);
    gboolean any_moved = FALSE;
    for (guint i = 0; i < state->room.n_left; i++) {
        MarketMove *move = &state->bidders[state->left[i]].move;
        any_moved |= move->action != MARKET_SKIP;
        if (!isnan(height_of(move))) {
            const MarketMove *beaten = move;
            if (outbids(state, move, best)) {
                beaten = best;
                best = move;
            }
            second = beaten != NULL ? fmax(second, height_of(beaten)) : second;
        }
    }
    if (best != NULL) {
        best->paid = state->auction->rules->format == FIRST_PRICE ? best->price : second;
    }
    end_as(state, best != NULL ? END_SOLD : any_moved ? END_UNSOLD : CHF_END_INVALID);
}

static void close_round(State *state) {
    Saleroom *room = &state->room;
    guint n_staying = 0;
    gboolean any_failed = FALSE;
    for (guint i = 0; i < room->n_left; i++) {
        MarketAction action = state->bidders[state->left[i]].move.action;
        n_staying += action == MARKET_STAY;
        any_failed |= action == MARKET_SKIP;
    }
    /* Only now, so that what is stored does not depend on which reply came first. */
    if (any_failed && state->condition->on_failure == CHF_ON_FAILURE_INVALID) {
        end_as(state, CHF_END_INVALID);
    } else if (n_staying < 2) {
        sell(state);
    }
    MarketMove bell = chf_market_move(MARKET_BELL, 0, NAN);
    chf_market_log_add(state->log, &bell);
    guint n_moved = room->n_left;
    guint first_exit = room->n_exits;
    room->n_left = 0;
    for (guint i = 0; i < n_moved; i++) {
        const MarketMove *move = &state->bidders[state->left[i]].move;
        chf_market_log_add(state->log, move);
        if (move->action == MARKET_STAY) {
            state->left[room->n_left++] = move->agent;
        } else if (move->action == MARKET_DROP && state->condition->has_models) {
            room->exits[room->n_exits++] = move->price;
        }
    }
    chf_market_sort(room->exits + first_exit, room->n_exits - first_exit);
    state->is_open = FALSE;
}

ChfProgress chf_auction_advance(gpointer data, GPtrArray *questions) {
    State *state = data;
    while (!state->has_ended && state->n_awaited == 0) {
        if (state->is_open) {
            close_round(state);
        } else {
            open_round(state, questions);
        }
    }
    return state->has_ended ? CHF_PROGRESS_ENDED : CHF_PROGRESS_WAITING;
}

void chf_auction_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply) {
    State *state = data;
    MarketMove move = reply != NULL ? chf_market_read_move(question, reply)
                                    : chf_market_move(MARKET_SKIP, question->agent, NAN);
    move.thought =
        move.thought != NULL ? g_string_chunk_insert(state->thoughts, move.thought) : NULL;
    state->bidders[question->agent].move = move;
    state->n_awaited--;
}

void chf_auction_finish(gpointer data, ChfOutcome *outcome) {
    State *state = data;
    outcome->end = state->end;
    outcome->values = state->columns;
    outcome->moves = (ChfBlob){state->log->data, state->log->len};
    chf_auction_measure(state->condition, outcome, state->label, state->columns);
}
