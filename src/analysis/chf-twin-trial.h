/* Puts twins in the place of a condition's agents, and plays it in memory. */
#pragma once

#include "analysis/chf-twin-fitting.h"

ChfTwinTrial chf_twin_trial_make(const ChfCondition *condition);
void chf_twin_trial_clear(ChfTwinTrial *self);

/* Once its twins are fitted: 400 runs, or fewer where they are long. */
gboolean chf_twin_trial_play(ChfTwinTrial *self, const ChfDesign *design, GCancellable *cancellable,
                             GError **error);
