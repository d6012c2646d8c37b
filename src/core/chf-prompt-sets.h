/* A design's `prompts`: named sets of edits to the built-in templates, by language. */
#pragma once

#include "core/chf-condition.h"

/* The name of the built-in wording, which no set can have. */
#define CHF_STANDARD_PROMPT "standard"

#define CHF_MAX_PROMPT_SETS 100

/* Checks a set's shape and size, and gives a copy in which each template is one text. */
JsonObject *chf_prompt_set_resolve(const char *name, JsonNode *given, GError **error);

/* "standard", and then the names of `sets`, which may be NULL. */
GStrv chf_prompt_sets_names(JsonObject *sets);

/* Checks the templates of resolved sets against the game's. */
gboolean chf_prompt_sets_check(const ChfGame *game, JsonObject *sets, GError **error);

/* Refuses a group whose set, persona, strategy or examples would silently have no effect.
 * `roams`, if given, tells for each role whether its group plays the others elsewhere, where its
 * set may have its effect. */
gboolean chf_prompt_sets_check_use(const ChfCondition *condition, const gboolean *roams,
                                   GError **error);
