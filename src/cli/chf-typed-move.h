/* A move as a person types it on one line: an action or a price, and then any message. */
#pragma once

#include "run/chf-entry.h"

/* Parts `line`, which is UTF-8, among the entry's texts, which then borrow from it and from
 * `controls`. Refuses a line in which it is unclear where the message begins. */
gboolean chf_typed_move_split(const GArray *controls, char *line, ChfEntry *entry, GError **error);
