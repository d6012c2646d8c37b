/* Adds a level to a factor of a design's JSON. */
#pragma once

#include "core/chf-json.h"

/* `factor` is a key of `vary`, with or without its "rules." or "agents.". To a factor of named
 * levels, `level` is {label: {path: value, ...}}. A level that is there already changes nothing.
 * Whether the value suits the setting is left to chf_design_new(). */
gboolean chf_design_add_level(JsonObject *design, const char *factor, JsonNode *level,
                              GError **error);

/* Likewise for a level as typed: JSON, unless the factor's levels are texts. */
gboolean chf_design_add_typed_level(JsonObject *design, const char *factor, const char *text,
                                    GError **error);
