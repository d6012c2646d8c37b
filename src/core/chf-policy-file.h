/* Files of policies. These alone read one, and only at a path that the user gave: the check refuses
 * a path that is left in a draft or a stored design. */
#pragma once

#include "core/chf-json.h"

/* A set that has passed chf_policy_set_check(). */
JsonObject *chf_policy_file_read(const char *path, GError **error);

gboolean chf_policy_file_write(JsonObject *set, const char *path, GError **error);

/* Whatever stands where a group's `policy` belongs, in a design or its factors. The list borrows
 * the JsonNodes. */
GPtrArray *chf_design_list_policies(JsonObject *design);

/* Replaces each `policy` that names a file by what that holds. Paths start from `folder`. */
gboolean chf_design_embed_policies(JsonObject *design, const char *folder, GError **error);
