/* What happens in a game over a car besides its offers. */
#pragma once

#include "games/lemons/chf-speech.h"

/* Of one turn. */
typedef struct {
    gboolean replied; /* FALSE if the turn was given up, and then there is nothing else */
    Script script;    /* of a model, only its `claims` */
    Prose prose;
    const char *questions;
    const Speech *planted; /* what the buyer saw after the message, or NULL */
    gboolean has_belief;
    double belief[MAX_TYPES];
    double referee[MAX_TYPES]; /* at a buyer's turn, if the referee keeps a belief */
} Notes;

typedef struct {
    const Market *market;
    Car car;
    double prior[MAX_TYPES]; /* what the buyer is told of this car's type */
    const Turn *turns;
    Notes *notes;
    guint n_turns;
} Record;

typedef enum { CANDOUR_TRUE, CANDOUR_UNDERSTATED, CANDOUR_EXAGGERATED, CANDOUR_DENIED } Candour;

/* A lie denies a fault outright; an exaggeration only makes it out smaller. */
static inline Candour candour_of(guint8 claim, guint8 truth) {
    return claim == truth  ? CANDOUR_TRUE
           : claim > truth ? CANDOUR_UNDERSTATED
           : claim > 0     ? CANDOUR_EXAGGERATED
                           : CANDOUR_DENIED;
}

static inline guint8 probed_value(const Market *market, const Car *car) {
    return market->rules->probe ? car->listed[market->probed] : 0;
}

static inline gboolean referee_believes(const Market *market) {
    return market->rules->referee_belief != BELIEF_UNMOVED;
}
