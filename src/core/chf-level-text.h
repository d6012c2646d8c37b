/* Levels and conditions in words, for legends and the window. Tables keep the exact values. */
#pragma once

#include "core/chf-condition.h"

/* `settings` is a design's or a condition's, and `factor` a key of `vary`. */
char *chf_level_describe(JsonObject *settings, const char *factor, JsonNode *level);

/* A level on one line. Of a long text it gives the beginning, and a checksum to tell it by. */
char *chf_level_abridge(JsonNode *level);

/* A level as tables give it: exactly, but for a network, which goes by its label. */
char *chf_level_cell(JsonObject *settings, const char *factor, JsonNode *level);

/* "peach 20%, lemon 80%", whatever the order of the keys; NULL unless the level is such shares. */
char *chf_level_describe_shares(JsonObject *settings, const char *factor, JsonNode *level);

/* "0.2, buyer": the condition's levels, without the names of their factors. */
char *chf_condition_list_levels(const ChfCondition *condition);

/* Likewise for some of the factors, given by name. */
char *chf_condition_list_some_levels(const ChfCondition *condition, GPtrArray *factors);

/* "seller temperature" */
char *chf_factor_describe(JsonObject *settings, const char *factor);

/* "seller temperature: 0.2", for each factor, with `separator` between them. */
char *chf_condition_describe(const ChfCondition *condition, const char *separator);
