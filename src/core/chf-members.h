#pragma once

#include "core/chf-param.h"

/* Checks an object that the program wrote, so that none of `members` has a default. `if_missing`
 * is the translated cause to give where one is not there. */
gboolean chf_members_check(const ChfParam *members, JsonNode *value, const char *path,
                           const char *if_missing, GError **error);
