/* An entry of a design's `vary`. */
#pragma once

#include "core/chf-game.h"

#define CHF_MAX_CONDITIONS 2000

typedef struct {
    JsonNode *value;     /* what the tables show: the value, or a named factor's label */
    JsonObject *changes; /* from dotted paths to values */
} ChfLevel;

typedef struct {
    char *name;
    GArray *levels; /* ChfLevel */
} ChfFactor;

/* Reads a list, a range or named levels. The paths are not checked. */
ChfFactor *chf_factor_new(const char *name, JsonNode *given, GError **error);
void chf_factor_free(ChfFactor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfFactor, chf_factor_free)

/* Orders levels: numbers by size, before anything else, which goes by its text. */
int chf_level_compare(JsonNode *a, JsonNode *b);
