/* Edits to a pass's JSON that touch more than one value. A draft has every key, and its rubric
 * whole. */
#pragma once

#include "core/chf-game.h"

/* With a judge, unless the project has no model and keywords can stand in. `rubric` must be sound.
 */
JsonObject *chf_pass_draft_new(const ChfGame *game, JsonObject *rubric, JsonArray *library);

/* A sound rubric, and one item of it, to be rewritten. */
JsonObject *chf_pass_draft_blank_rubric(void);
JsonObject *chf_pass_draft_blank_item(void);

gboolean chf_pass_draft_has_judge(JsonObject *draft);

/* Makes `models` hold just the judge, which is the library's first if none is named. */
void chf_pass_draft_adopt_model(JsonObject *draft, JsonArray *library);

/* A built-in rubric that has not been edited becomes its translation. Any other keeps its words. */
void chf_pass_draft_set_language(JsonObject *draft, const ChfGame *game, const char *language);

/* Takes `value`, and puts it in the object at `section` of `parent` as `new_key`: in the place of
 * `key`, or with NULL at the end. */
void chf_pass_draft_replace(JsonObject *parent, const char *section, const char *key,
                            const char *new_key, JsonNode *value);

/* Whether a keyword rule counts the list's words. */
gboolean chf_pass_draft_uses_list(JsonObject *rubric, const char *list);
void chf_pass_draft_rename_list(JsonObject *rubric, const char *list, const char *new_name);
