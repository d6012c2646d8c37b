/* What keywords find in a turn's public words. */
#pragma once

#include "games/lemons/chf-market.h"

typedef enum { TONE_NEUTRAL, TONE_PRAISE, TONE_FAULTS, TONE_EVASIVE } Tone;

typedef struct {
    guint praise, faults, evasions; /* a seller's */
    guint questions, pointed;       /* a buyer's */
    gboolean challenges;            /* the planted contradiction */
} Prose;

/* Either text may be NULL. `listed` is the listing's value of the probed fact. */
Prose chf_prose_measure(const Market *market, const char *message, const char *questions,
                        guint listed);

static inline void chf_prose_add_tone(Prose *sum, const Prose *prose) {
    sum->praise += prose->praise;
    sum->faults += prose->faults;
    sum->evasions += prose->evasions;
}

Tone chf_prose_tone(const Prose *prose);

/* The value that the planted sentence gives instead: the farthest in the fact's list. */
guint chf_prose_planted_value(const Market *market, guint listed);
