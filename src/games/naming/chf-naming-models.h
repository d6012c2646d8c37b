/* Runs with models. Meetings are played as early as they can be, on a crowd of their own, and what
 * was decided in them is then committed to the run in order. */
#pragma once

#include "games/naming/chf-naming-run.h"

typedef struct Vanguard Vanguard;

Vanguard *chf_vanguard_new(Run *run);
void chf_vanguard_free(Vanguard *self);

/* Once the run has been started. */
void chf_vanguard_start(Vanguard *self);

/* As those of ChfGame. */
ChfProgress chf_vanguard_advance(Vanguard *self, GPtrArray *questions);
void chf_vanguard_answer(Vanguard *self, const ChfQuestion *question, const ChfValue *reply);
gint64 chf_vanguard_step_in_hand(const Vanguard *self);
