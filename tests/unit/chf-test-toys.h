/* Two problems for learners, whose answers are known.
 *
 * In the riddle, side 0 must name which of three doors is right. A hint is right with a chance of
 * HINT_ACCURACY, and for a price it may peek. In the duel, both play rock, paper, scissors. */
#pragma once

#include "learn/chf-training.h"

#define HINT_ACCURACY 0.6
#define N_DOORS 3
#define PEEK N_DOORS /* an option after the doors; the inputs are the hint, then what it saw */

typedef struct {
    gboolean is_duel;
    gboolean has_script; /* side 1 of the duel always plays rock */
    double prize, peek_price;
} Toy;

typedef struct {
    const Toy *toy;
    int usurped, door, hint, moves[CHF_N_SEATS];
    gboolean peeked;
} ToyArena;

static inline void toy_shape(const ChfCondition *condition, int side, ChfPolicyShape *shape) {
    *shape = (ChfPolicyShape){2 * N_DOORS, 1, {N_DOORS + 1}, N_DOORS};
}

static inline gpointer toy_new(const ChfCondition *condition) {
    return g_memdup2(&(ToyArena){condition->rules}, sizeof(ToyArena));
}

static inline void toy_start(gpointer data, ChfRunStreams streams, gint64 ordinal, int usurped) {
    ToyArena *self = data;
    int door = (int)chf_random_below(chf_random_at(streams.scenario, 0), N_DOORS);
    double unit = chf_random_unit(chf_random_at(streams.scenario, 1));
    int miss = unit < HINT_ACCURACY ? 0 : unit < (1 + HINT_ACCURACY) / 2 ? 1 : 2;
    *self = (ToyArena){self->toy, usurped, door, (door + miss) % N_DOORS, {-1, -1}};
    if (!self->toy->is_duel || (self->toy->has_script && usurped != 1)) {
        self->moves[1] = 0;
    }
}

static inline int toy_next(gpointer data, ChfSight *sight) {
    ToyArena *self = data;
    for (int d = 0; d < N_DOORS; d++) {
        sight->inputs[d] = !self->toy->is_duel && d == self->hint;
        sight->inputs[N_DOORS + d] = self->peeked && d == self->door;
    }
    sight->allowed[0] = self->toy->is_duel || self->peeked ? 0x7 : 0xf;
    return self->moves[0] < 0 ? 0 : self->moves[1] < 0 ? 1 : CHF_NO_SIDE;
}

static inline guint toy_play(gpointer data, const ChfAct *act) {
    ToyArena *self = data;
    if (act->options[0] == PEEK) {
        g_assert_false(self->peeked || self->toy->is_duel);
        self->peeked = TRUE;
    } else {
        self->moves[self->moves[0] >= 0] = act->options[0];
    }
    return 1;
}

static inline int duel_score(int own, int other) {
    return (own - other + 4) % 3 - 1;
}

static inline void toy_finish(gpointer data, ChfEpisode *episode) {
    ToyArena *self = data;
    const Toy *toy = self->toy;
    if (toy->is_duel) {
        episode->payoff[0] = toy->prize * duel_score(self->moves[0], self->moves[1]);
        episode->payoff[1] = -episode->payoff[0];
        return;
    }
    episode->payoff[0] =
        toy->prize * (self->moves[0] == self->door) - toy->peek_price * self->peeked;
    episode->truth[0] = self->door;
    episode->amount[0] = self->peeked;
    episode->out_of[0] = 1;
}

static const ChfLearning toy_learning = {
    .gauges = (const ChfGauge[]){{"peeks", "Peeks", TRUE}, {NULL}},
    .shape = toy_shape,
    .arena_new = toy_new,
    .arena_free = g_free,
    .start = toy_start,
    .next = toy_next,
    .play = toy_play,
    .finish = toy_finish,
};
