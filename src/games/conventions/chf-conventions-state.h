/* A run under way, for the two ways of playing it: by its agents, and from a recording. */
#pragma once

#include "games/conventions/chf-conventions-private.h"
#include "games/population/chf-docket.h"

typedef struct {
    const ChfCondition *condition;
    const Setup *setup;
    Ledger *ledger;
    ChfMemory *memories;     /* by agent */
    const ChfHabit **habits; /* by group, for twins */
    ChfPairing pairing;
    ChfStream stream;
    gint64 step; /* the last that scripts alone have played */

    /* Only with models: */
    ChfDocket *docket;
    gboolean *has_played; /* by agent */
} State;

void chf_conventions_reset_memories(State *state);

/* Marks the picks that came from an empty memory, and has each agent remember the meeting. */
static inline void chf_conventions_meet(State *state, Pick *picks) {
    for (int side = 0; side < 2; side++) {
        ChfMemory *memory = &state->memories[picks[side].agent];
        picks[side].flags |= memory->own == 0 ? PICK_LONE : 0;
        *memory =
            chf_memory_add(*memory, picks[side].name, picks[!side].name, state->setup->memory_size);
    }
}
