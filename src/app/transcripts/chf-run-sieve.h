/* Narrows a list of runs to one category, such as a car's type, and to one thing that happened.
 * The choices come from the game's ends and metrics. */
#pragma once

#include "core/chf-design.h"
#include "store/chf-runs.h"

/* Each is a place in the list of that name below, whose first choice lets every run through. */
typedef struct {
    guint category, event;
} ChfRunSieve;

/* Translated. A game whose metrics are not split has only the first category. */
GStrv chf_run_sieve_categories(const ChfDesign *design);
GStrv chf_run_sieve_events(const ChfGame *game);

/* Of the ChfFoundRuns from `first` on, which are the condition's and in order, keeps those that
 * pass. */
gboolean chf_run_sieve_apply(ChfRunSieve sieve, ChfProject *project, const ChfDesign *design,
                             const ChfCondition *condition, GArray *found, guint first,
                             GError **error);
