/* A belief model as a design or a file of its own holds it. Its cues are one text with a line for
 * each, and each type's weights one text, because every condition has a copy:
 *
 *   {"name": …, "cues": "like new\n¬rust", "types": {"peach": {"games": 30, "weights": "0.4 1.2"}}}
 *
 * learn/chf-belief-model.h reads those two. */
#pragma once

#include "core/chf-json.h"

/* Checks all but what its cues and weights say. */
gboolean chf_belief_json_check(JsonNode *value, const char *path, GError **error);

/* Of a checked model: what it was learned from, and how well it did, in translated sentences. */
char *chf_belief_json_describe(JsonObject *json);

/* Only for a path that the user gave: the check refuses one that is left in a design. */
JsonObject *chf_belief_json_read_file(const char *path, GError **error);
