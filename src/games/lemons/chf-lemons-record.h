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

/* How many turns after a seller's message the buyer first moves in the knowledge of it. */
static inline guint hearing_lag(const Record *record) {
    return is_in_rounds(&record->market->rules->offers) ? 1 + N_SIDES : 1;
}

/* Whether the buyer's turn is its first since it saw the planted sentence. */
static inline gboolean answers_probe(const Record *record, guint turn) {
    return turn >= hearing_lag(record) && record->notes[turn - hearing_lag(record)].planted != NULL;
}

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
