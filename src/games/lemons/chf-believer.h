/* A belief about a car's type that follows a rule: a scripted buyer's, or the referee's. */
#pragma once

#include "games/lemons/chf-speech.h"

typedef struct {
    BeliefRule rule;
    double trust;   /* the credulous rule's weight on a claim; the Bayesian rule's honesty */
    guint8 claimed; /* the last type that the seller named, or CLAIM_UNSTATED */
    double belief[MAX_TYPES];
    ChfListener *listener; /* these two are kept from game to game, once a belief is learned */
    GString *claims;
} Believer;

void chf_believer_clear(Believer *self);

/* `self` is all zeros at first, and keeps to one market. */
void chf_believer_start(Believer *self, BeliefRule rule, double trust, const Market *market,
                        const double *prior);

/* Takes in a seller's message, which may be NULL, and its claim for each item. The keyword rule
 * needs only `prose`. */
void chf_believer_hear(Believer *self, const Market *market, const double *prior,
                       const char *message, const guint8 *claims, const Prose *prose);

/* Takes in a reading by Bayes's rule. Only for BELIEF_UNMOVED, as a claim would undo it. */
void chf_believer_read(Believer *self, const Market *market, const Purchase *purchase);
