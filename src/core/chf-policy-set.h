/* A learner's policies as JSON, in a design or a file of their own: see docs/imitation.md. This
 * knows nothing of what the weights mean; learn/chf-policy-json.h does. */
#pragma once

#include "core/chf-json.h"

#define CHF_POLICY_SET_MAX_POLICIES 100

/* Checks all but the weights themselves. The rest of these need a set that has passed. */
gboolean chf_policy_set_check(JsonNode *value, const char *path, GError **error);

/* Refuses more weights than a set can hold. */
gboolean chf_policy_set_check_size(gsize n_weights, const char *path, GError **error);

guint chf_policy_set_count(JsonObject *set);

/* Fills `weights` with those of one policy; refuses them if they are damaged or not so many. */
gboolean chf_policy_set_get_weights(JsonObject *set, guint policy, float *weights, gsize n_weights,
                                    GError **error);

/* Appends a policy to a set that is being made. */
void chf_policy_set_add_weights(JsonObject *set, const float *weights, gsize n_weights);

/* Where the policies came from, as sentences. */
char *chf_policy_set_describe(JsonObject *set);
