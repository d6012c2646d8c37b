/* Copies one condition's results from a shard, as part of a write. */
#pragma once

#include "core/chf-condition.h"
#include "store/chf-project.h"

/* The two conditions are the same one, as each project has it. What is there already stays. Refuses
 * a call that the target holds another answer to. */
gboolean chf_merge_condition(ChfProject *shard, const ChfCondition *from, ChfProject *target,
                             const ChfCondition *to, gint64 replications, GError **error);

/* Brings the condition's counts of runs up to date. */
gboolean chf_merge_recount(ChfProject *target, const ChfCondition *condition, GError **error);
