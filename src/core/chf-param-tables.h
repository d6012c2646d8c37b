/* Settings that are tables of the user's own names, from CHF_PARAM_TABLE to CHF_PARAM_GLOSSARY. */
#pragma once

#include "core/chf-param.h"

#define CHF_LIST_MAX_ITEMS 50

/* Checks the value on its own. Whether its names are another table's is for the game to check. */
gboolean chf_param_check_table(const ChfParam *param, JsonNode *value, const char *path,
                               GError **error);

/* A table whose `base` names some lists has a row for each of them. This is a new one's. */
JsonNode *chf_table_default_row(const ChfParam *table);

/* Adds the default's entries that `glossary` lacks. */
void chf_glossary_complete(const ChfParam *param, JsonObject *glossary);

/* Whether its entries are for the names in tables and lists, rather than a fixed set. */
static inline gboolean chf_glossary_is_of_names(const ChfParam *param) {
    return param->type == CHF_PARAM_GLOSSARY && param->min < param->max;
}

/* An object's keys, or the texts in a list; none for anything else, or for NULL. */
GStrv chf_names_of(JsonNode *value);

/* The member with this name, whatever its case and width; or NULL, as either argument may be. */
JsonNode *chf_names_look_up(JsonObject *object, const char *name);

/* The place of a name among `names`, which end with NULL, whatever its case and width; or -1. */
int chf_names_find(const char *const *names, const char *name);

/* As chf_names_find(), but an unknown name is refused, with those that there are. */
int chf_names_require(const char *const *names, const char *name, const char *path, GError **error);

/* Puts checked shares in the order of `names`; one that is left out is 0. */
gboolean chf_shares_read(JsonObject *given, const char *const *names, const char *path,
                         double *shares, GError **error);
