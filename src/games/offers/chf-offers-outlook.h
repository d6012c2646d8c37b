/* What a learner makes of where things stand, and the moves that it chooses among. Both are in
 * proportion to the prices in its view, so that a policy holds at any price scale. Raise
 * OFFER_LEARNING_VERSION whenever either changes its meaning, and the games' `rules_version` with
 * it: a project's trained policies carry no version of their own. */
#pragma once

#include "games/offers/chf-offers.h"
#include "learn/chf-backprop.h"

#define OFFER_LEARNING_VERSION 1

/* A policy's first inputs and its first head. A game may add its own after them. */
#define N_OFFER_INPUTS 28
#define N_OFFER_OPTIONS 64
#define HEAD_MOVE 0

/* It holds only what a model in the seat would be told. */
typedef struct {
    Position position;
    const Turn *turns;
    /* The prices worth naming run from the worst for this side to the best. */
    double worst, best;
    double limit;     /* it offers nothing worse */
    double level;     /* its reserve as a multiple of the usual one; NAN unless it is told that */
    gboolean is_sure; /* `best` is the other side's reserve */
} Outlook;

void chf_outlook_see(const Outlook *self, ChfSight *sight);

/* The move of an option that chf_outlook_see() allowed. */
Turn chf_outlook_move(const Outlook *self, guint option);

/* The allowed option that comes nearest to anyone's move; -1 if none is of its kind. */
int chf_outlook_nearest(const Outlook *self, const ChfSight *sight, const Turn *turn);
