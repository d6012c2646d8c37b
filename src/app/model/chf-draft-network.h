/* Edits to a draft's network, which is the rule at `path`. */
#pragma once

#include "core/chf-json.h"

/* Takes `description`, and stops varying the settings that its kind lacks. */
void chf_draft_set_network(JsonObject *draft, const char *path, JsonNode *description);

/* The sum of the groups' counts; 0 if one of them is a mistake. */
guint chf_draft_count_agents(JsonObject *draft);

/* Whether a factor sets the count of any group. */
gboolean chf_draft_varies_counts(JsonObject *draft);

/* Scales the groups' counts, which must add up to more than 0, to add up to `n_agents`. */
void chf_draft_fit_population(JsonObject *draft, guint n_agents);
