/* Settings that are tables of the user's own names, from CHF_PARAM_TABLE to CHF_PARAM_GLOSSARY. */
#pragma once

#include "core/chf-param.h"

#define CHF_LIST_MAX_ITEMS 50

/* Checks the value on its own. Whether its names are another table's is for the game to check. */
gboolean chf_param_check_table(const ChfParam *param, JsonNode *value, const char *path,
                               GError **error);

/* Adds the default's entries that `glossary` lacks. */
void chf_glossary_complete(const ChfParam *param, JsonObject *glossary);

/* The place of a name among `names`, which end with NULL, whatever its case and width; or -1. */
int chf_names_find(const char *const *names, const char *name);

/* As chf_names_find(), but an unknown name is refused, with those that there are. */
int chf_names_require(const char *const *names, const char *name, const char *path, GError **error);

/* Puts checked shares in the order of `names`; one that is left out is 0. */
gboolean chf_shares_read(JsonObject *given, const char *const *names, const char *path,
                         double *shares, GError **error);
