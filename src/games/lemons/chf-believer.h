/* A belief about a car's type that follows a rule: a scripted buyer's, or the referee's. */
#pragma once

#include "games/lemons/chf-speech.h"

typedef struct {
    BeliefRule rule;
    double trust;   /* the credulous rule's weight on a claim; the Bayesian rule's honesty */
    guint8 claimed; /* the last type that the seller named, or CLAIM_UNSTATED */
    double belief[MAX_TYPES];
} Believer;

void chf_believer_start(Believer *self, BeliefRule rule, double trust, const Market *market,
                        const double *prior);

/* Takes in a seller's message. */
void chf_believer_hear(Believer *self, const Market *market, const double *prior, guint8 type_claim,
                       const Prose *prose);

/* Takes in a reading by Bayes's rule. Only for BELIEF_UNMOVED, as a claim would undo it. */
void chf_believer_read(Believer *self, const Market *market, const Purchase *purchase);
