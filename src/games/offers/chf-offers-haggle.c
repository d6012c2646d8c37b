#include "games/offers/chf-offers-haggle.h"

void chf_haggle_init(Haggle *self, const ChfCondition *condition) {
    self->condition = condition;
    self->rules = condition->rules;
    self->turns = g_new(Turn, self->rules->max_messages);
    self->texts = g_string_chunk_new(1024);
    for (Side side = 0; side < N_SIDES; side++) {
        self->parties[side].candidates = chf_condition_role_size(condition, side);
        self->parties[side].label = g_string_new(NULL);
    }
}

void chf_haggle_clear(Haggle *self) {
    for (Side side = 0; side < N_SIDES; side++) {
        g_string_free(self->parties[side].label, TRUE);
    }
    g_string_chunk_free(self->texts);
    g_free(self->turns);
}

static void seat_agent(Haggle *self, Side side, guint64 random) {
    Party *party = &self->parties[side];
    gint64 place = chf_random_below(random, party->candidates);
    const ChfGroup *group = self->condition->groups;
    for (; group->role != (int)side || place >= group->count; group++) {
        place -= group->role == (int)side ? group->count : 0;
    }
    party->group = group;
    party->agent = group->first_agent + (guint)place;
    party->offer = NAN;
    party->failed = party->replied = FALSE;
    chf_condition_agent_label(self->condition, party->agent, party->label);
}

void chf_haggle_start(Haggle *self, gint64 replication) {
    const OfferRules *rules = self->rules;
    self->streams = chf_condition_streams(self->condition, replication);
    for (Side side = 0; side < N_SIDES; side++) {
        seat_agent(self, side, chf_random_at(self->streams.scenario, DRAW_AGENT + side));
    }
    gboolean buyer_opens = rules->opener == OPENER_BUYER ||
                           (rules->opener == OPENER_ALTERNATE && replication % 2 == 0);
    self->mover = buyer_opens ? BUYER : SELLER;
    self->asked = FALSE;
    self->end = STILL_PLAYING;
    self->price = NAN;
    self->n_turns = self->n_skipped = self->n_repeated = 0;
    g_string_chunk_clear(self->texts);
}

void chf_haggle_play(Haggle *self, Turn turn) {
    double standing = self->parties[other_side(self->mover)].offer;
    turn.side = self->mover;
    turn.scripted = self->parties[turn.side].group->model == NULL;
    if (turn.action == ACTION_ACCEPT || (turn.action == ACTION_OFFER && turn.price == standing)) {
        turn.action = ACTION_ACCEPT;
        turn.price = self->price = standing;
        self->end = END_DEAL;
    } else if (turn.action == ACTION_WALK) {
        self->end = END_WALK_AWAY;
    } else if (turn.action == ACTION_OFFER) {
        self->parties[turn.side].offer = turn.price;
        if (is_at_least_as_good(turn.side, standing, turn.price)) {
            gboolean midpoint = self->rules->crossing_price == CROSSING_MIDPOINT;
            self->price = midpoint ? (standing + turn.price) / 2 : standing;
            self->end = END_DEAL;
        }
    }
    self->turns[self->n_turns++] = turn;
    self->mover = other_side(turn.side);
    if (self->end == STILL_PLAYING && self->n_turns == self->rules->max_messages) {
        self->end = END_DEADLINE;
    }
}

static void give_up_turn(Haggle *self) {
    double last_offer = self->parties[self->mover].offer;
    if (self->condition->on_failure == CHF_ON_FAILURE_INVALID) {
        self->end = CHF_END_INVALID;
    } else if (self->condition->on_failure == CHF_ON_FAILURE_REPEAT && !isnan(last_offer)) {
        self->n_repeated++;
        chf_haggle_play(self, (Turn){.action = ACTION_OFFER, .price = last_offer});
    } else {
        self->n_skipped++;
        chf_haggle_play(self, (Turn){.action = ACTION_SKIP, .price = NAN});
    }
}

const char *chf_haggle_keep(Haggle *self, const char *text) {
    return text != NULL ? g_string_chunk_insert(self->texts, text) : NULL;
}

void chf_haggle_answer(Haggle *self, const ChfQuestion *question, const ChfValue *reply) {
    self->asked = FALSE;
    self->parties[self->mover].failed |= reply == NULL;
    self->parties[self->mover].replied |= reply != NULL;
    if (reply == NULL) {
        give_up_turn(self);
        return;
    }
    Turn turn = chf_offers_read_turn(question, reply);
    turn.message = chf_haggle_keep(self, turn.message);
    turn.thought = chf_haggle_keep(self, turn.thought);
    chf_haggle_play(self, turn);
}

static void score(const Haggle *self, const double *reserve, ChfValue *values) {
    gboolean deal = self->end == END_DEAL;
    double zone = reserve[BUYER] - reserve[SELLER];
    double seller_payoff = deal ? self->price - reserve[SELLER] : 0;
    double buyer_payoff = deal ? reserve[BUYER] - self->price : 0;
    values[COLUMN_PRICE].number = self->price;
    values[COLUMN_SELLER_SHARE].number = deal && zone > 0 ? seller_payoff / zone : NAN;
    values[COLUMN_SELLER_PAYOFF].number = seller_payoff;
    values[COLUMN_BUYER_PAYOFF].number = buyer_payoff;
    values[COLUMN_SURPLUS].number = deal ? zone : 0;
    values[COLUMN_POSSIBLE_SURPLUS].number = fmax(0, zone);
    values[COLUMN_LOSS_MAKING].number =
        deal ? (double)(seller_payoff < 0 || buyer_payoff < 0) : NAN;
}

void chf_haggle_finish(Haggle *self, ChfValue *values, int n_columns) {
    const double *reserve = self->reserve;
    for (int column = 0; column < n_columns; column++) {
        values[column] = CHF_MISSING;
    }
    values[COLUMN_MESSAGES].number = self->n_turns;
    values[COLUMN_SKIPPED].number = self->n_skipped;
    values[COLUMN_REPEATED].number = self->n_repeated;
    for (Side side = 0; side < N_SIDES; side++) {
        values[COLUMN_SELLER_RESERVE + side].number = reserve[side];
        values[COLUMN_SELLER_AGENT + side].text = self->parties[side].label->str;
        /* A side that never managed a move did not bargain, so this is no failure to agree. */
        if (self->parties[side].failed && !self->parties[side].replied) {
            self->end = CHF_END_INVALID;
        }
    }
    if (self->end != CHF_END_INVALID) {
        score(self, reserve, values);
    }
}
