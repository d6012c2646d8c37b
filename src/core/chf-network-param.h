/* A CHF_PARAM_NETWORK: its kinds, their settings, and how it is named. */
#pragma once

#include "core/chf-param.h"

typedef enum {
    CHF_NETWORK_COMPLETE,
    CHF_NETWORK_RING,
    CHF_NETWORK_LATTICE,
    CHF_NETWORK_SMALL_WORLD,
    CHF_NETWORK_SCALE_FREE,
    CHF_NETWORK_RANDOM,
    CHF_NETWORK_COMMUNITIES,
    CHF_NETWORK_FILE,
} ChfNetworkKind;

/* A description's values. What its kind lacks is 0. */
typedef struct {
    int kind; /* ChfNetworkKind */
    gboolean wrap;
    double neighbours; /* on average; NAN: scaled to the population */
    double rewiring, mixing;
    gint64 communities;
} ChfNetworkSettings;

extern const ChfParam chf_network_kind_param;

/* A ChfNetworkKind, or -1. `description` may be NULL. */
int chf_network_kind(JsonObject *description);

/* A kind's settings, apart from `kind`. An imported network has none. */
const ChfParam *chf_network_params(int kind);

/* The descriptor of `kind`, or of a setting: of the description's own kind, or else of another. */
const ChfParam *chf_network_find_param(JsonObject *description, const char *key);

/* Checks the value on its own, whatever the population. */
gboolean chf_param_check_network(JsonNode *value, const char *path, GError **error);

/* Fills in the defaults of a description that has passed that check. */
void chf_network_complete(JsonObject *description);

/* For a description that has passed that check. */
ChfNetworkSettings chf_network_settings(JsonObject *description);

/* Keeps the values of the settings that the new kind has too. */
void chf_network_change_kind(JsonObject *description, JsonNode *kind);

/* "small-world (rewiring 0.2)", without defaults and the same in every language; NULL unless
 * `value` passes the check. */
char *chf_network_label(JsonNode *value);
