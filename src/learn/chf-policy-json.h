/* Between policies and their JSON (core/chf-policy-set.h). */
#pragma once

#include "learn/chf-learning.h"

/* The ChfPolicys of a checked set. Refuses one that cannot play this side of the condition. */
GPtrArray *chf_policies_from_json(JsonObject *set, const ChfCondition *condition, int side,
                                  GError **error);

/* Whether one policy could play the side in both conditions. */
gboolean chf_policies_carry_over(const ChfCondition *a, const ChfCondition *b, int side);

/* `policies` are all alike in shape, and `history` says where they came from. Takes that. Refuses
 * more weights than a set can hold. */
JsonObject *chf_policies_to_json(GPtrArray *policies, const ChfCondition *condition, int side,
                                 const char *name, JsonArray *history, GError **error);
