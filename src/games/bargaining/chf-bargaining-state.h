/* A game over a cow, as it is played. */
#pragma once

#include "games/bargaining/chf-bargaining-measures.h"
#include "games/offers/chf-offers-learning.h"

typedef struct {
    Haggle haggle;
    const Setup *setup;
    Record record; /* its turns are the haggle's */
    GByteArray *blob;
    ChfValue values[N_COLUMNS];
} State;

/* chf-bargaining-state.c */
/* Once the haggle has started. */
void chf_bargaining_draw_scenario(gpointer data);
/* Blank notes for the turn that is about to be played; NULL unless the setup has notes. */
Notes *chf_bargaining_open_notes(State *state);
void chf_bargaining_play_script(gpointer data);

/* chf-bargaining-learning.c */
extern const LearnerHooks chf_bargaining_learner_hooks;
