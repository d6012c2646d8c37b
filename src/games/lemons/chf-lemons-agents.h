/* Scripted sellers and buyers. */
#pragma once

#include "games/lemons/chf-believer.h"
#include "games/offers/chf-offers-tactics.h"

typedef struct {
    Tactic tactic;
    double rate; /* of a seller's habit, or a buyer's trust */
    int speaks;
} Habits;

/* What a script goes by. */
typedef struct {
    const Market *market;
    const Habits *habits;
    const double *prior;
    const Car *car;      /* NULL for the buyer */
    gboolean was_probed; /* the last message held the planted sentence */
    ChfStream stream;
} Seat;

/* What a seller makes of all its car's faults. Stored policies choose by these numbers. */
typedef enum { STANCE_ADMIT, STANCE_PLAY_DOWN, STANCE_CONCEAL, STANCE_DENY, N_STANCES } Stance;

/* Sets the claims and the line of a seller's first message. */
void chf_lemons_pitch(const Market *market, const Car *car, Stance stance, Script *script);

typedef struct CarKind CarKind;

struct CarKind {
    ChfAgentKind kind;
    /* `script` comes with no claims and LINE_OFFER. A buyer's reserve is the car's expected worth.
     */
    Turn (*decide)(const CarKind *self, const Seat *seat, Position position, Script *script);
    Stance stance;   /* a seller's */
    BeliefRule rule; /* a buyer's */
};

extern const ChfAgentKind *const chf_lemons_kinds[];
extern const ChfAgentKind *const chf_lemons_learned_buyer;

/* The language in which a group is spoken to and speaks, given who it faces. */
Language chf_lemons_language(const ChfGroup *group, const ChfGroup *other);

gboolean chf_lemons_check_agents(const ChfCondition *condition, GError **error);
