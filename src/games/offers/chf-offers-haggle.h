/* One game's turns: who moves, what stands, and how it ends. */
#pragma once

#include "games/offers/chf-offers.h"

#define STILL_PLAYING (-1)

/* The haggle draws its two agents from this place of the scenario's stream, and the next. */
#define DRAW_AGENT 3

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
    const OfferRules *rules;
    ChfRunStreams streams;
    Party parties[N_SIDES];
    Side mover;
    gboolean asked; /* set by the game when it puts a question */
    double reserve[N_SIDES], worth;
    int end;
    double price;
    guint n_turns, n_skipped, n_repeated;
    Turn *turns;
    GStringChunk *texts;
} Haggle;

void chf_haggle_init(Haggle *self, const ChfCondition *condition);
void chf_haggle_clear(Haggle *self);
void chf_haggle_start(Haggle *self, gint64 replication);

/* After each start: the true reserves, and what an inspection of the goods would find. */
static inline void chf_haggle_stake(Haggle *self, const double *reserve, double worth) {
    memcpy(self->reserve, reserve, sizeof self->reserve);
    self->worth = worth;
}

/* The party that is to move now; NULL if the game has ended or waits for an answer. */
static inline const Party *chf_haggle_next(const Haggle *self) {
    return self->end == STILL_PLAYING && !self->asked ? &self->parties[self->mover] : NULL;
}

static inline ChfProgress chf_haggle_progress(const Haggle *self) {
    return self->asked ? CHF_PROGRESS_WAITING : CHF_PROGRESS_ENDED;
}

static inline Position chf_haggle_position(const Haggle *self, double reserve) {
    return (Position){self->mover, reserve, self->parties[other_side(self->mover)].offer,
                      self->n_turns + 1, self->rules->max_messages};
}

/* The game has put a question to the party that is to move. */
static inline void chf_haggle_await(Haggle *self) {
    self->asked = TRUE;
}

void chf_haggle_play(Haggle *self, Turn turn);

/* As ChfGame.answer(). */
void chf_haggle_answer(Haggle *self, const ChfQuestion *question, const ChfValue *reply);

/* A copy that lasts until the next start. */
const char *chf_haggle_keep(Haggle *self, const char *text);

/* Settles the end, and fills in the protocol's columns with the gains from trade as payoffs. The
 * rest of the `n_columns` are made missing. */
void chf_haggle_finish(Haggle *self, ChfValue *values, int n_columns);
