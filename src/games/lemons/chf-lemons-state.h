/* A game over a car, as it is played. */
#pragma once

#include "games/lemons/chf-lemons-agents.h"
#include "games/lemons/chf-lemons-measures.h"
#include "games/lemons/chf-lemons-private.h"
#include "games/offers/chf-offers-learning.h"

typedef struct {
    Haggle haggle;
    const Market *market;
    Record record;
    Believer buyer, referee;
    Language languages[N_SIDES];
    gboolean awaits_probe;
    guint n_heard, n_read; /* the turns, and the buyer's purchases, that beliefs have taken in */
    ReplyForms *forms;     /* NULL where no model plays */
    GHashTable *speeches;
    GString *public_facts, *hidden_facts;
    GByteArray *moves, *series;
    ChfValue values[N_COLUMNS];
} State;

/* chf-lemons-state.c */
/* Once the haggle has started and the car is drawn. */
void chf_lemons_open_game(State *state);
/* Of the side that is to move. A buyer's reserve is the car's expected worth. */
Position chf_lemons_position(const State *state);
/* Blank notes for the turn that a side is about to play. */
Notes *chf_lemons_open_notes(State *state, Side side, gboolean replied);
/* Plays a turn in the words of its notes' script. `belief` is a buyer's. */
void chf_lemons_speak(State *state, Turn turn, Notes *notes, const double *belief);
void chf_lemons_play_script(gpointer data);
/* After every turn or purchase. */
void chf_lemons_update_beliefs(State *state);

/* chf-lemons-learning.c */
extern const LearnerHooks chf_lemons_learner_hooks;
