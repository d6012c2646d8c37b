/* Preference pairs: the better and the worse of the replies to one prompt. */
#pragma once

#include "paper/tuning/chf-exchanges.h"

typedef struct {
    const ChfExchange *chosen, *rejected;
} ChfPreference;

/* At most one ChfPreference for each prompt and setting among one scenario's exchanges, from which
 * it borrows. A reply's reward is its mean over the games in which it was given. Adds to `n_ties`
 * the prompts whose replies differ and whose rewards do not. */
GArray *chf_preferences_find(GPtrArray *exchanges, gboolean prefer_lower, gint64 *n_ties);
