/* What the rules of memory do with one agent's names for one object. A name weighs 1 when it is
 * learned, and 1 more for each success. */
#pragma once

#include "games/naming/chf-inventories.h"
#include "games/naming/chf-naming-rules.h"

/* Which of its two or more names a script says, where names have weights. `scratch` is of doubles.
 */
guint32 chf_memory_pick(const Rules *rules, const ChfInventories *inventories, guint32 agent,
                        double temperature, guint64 random, GArray *scratch);

/* At the start of a meeting, under MEMORY_WEIGHTED. */
void chf_memory_fade(const Rules *rules, ChfInventories *inventories, guint32 agent);

/* For a name that the agent holds. */
void chf_memory_succeed(const Rules *rules, ChfInventories *inventories, guint32 agent,
                        guint32 name);

/* At the end of a meeting about a name that the agent now holds. It keeps at least one. */
void chf_memory_forget(const Rules *rules, ChfInventories *inventories, guint32 agent,
                       guint32 name);
