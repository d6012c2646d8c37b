/* Changing the names in a rule that is a table or lists, with all in a design that refers to them.
 */
#pragma once

#include "core/chf-param.h"

/* Both map each old name to its new one, or to null if it is removed. */
typedef struct {
    JsonObject *names;
    JsonObject *items; /* such a map for each list, under the list's old name */
} ChfRenames;

/* Takes `value`, a sound new value of the rule `table`. `design` has every key. */
void chf_renames_apply(const ChfRenames *self, JsonObject *design, const ChfParam *table,
                       JsonNode *value);

/* Each name and item of the design's tables and lists, in its rules or its factors, once. */
GStrv chf_names_in_use(JsonObject *design);

/* Likewise, the names of one rule's rows or lists. */
GStrv chf_names_in_rule(JsonObject *design, const char *key);
