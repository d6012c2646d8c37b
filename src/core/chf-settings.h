/* The shape of a design's JSON: which keys there are, and the descriptor behind each. */
#pragma once

#include "core/chf-game.h"

#define CHF_MAX_AGENTS 200000
#define CHF_MAX_GROUPS 100
/* The `role` of an entrant that plays each role which its kind can. */
#define CHF_ANY_ROLE "any"

/* `name`, `replications`, `seed` and `budget_usd`. */
extern const ChfParam chf_design_params[];
/* The keys of `on_bad_reply`. */
extern const ChfParam chf_bad_reply_params[];
/* The keys of `tournament`. */
extern const ChfParam chf_tournament_params[];
/* A group's `count`. */
extern const ChfParam chf_count_params[];

/* A group's `kind` and `role`, whose choices depend on the game; `role` is NULL without roles.
 * The kinds are those that fit the given role, or all of them for NULL. */
const ChfParam *chf_settings_kind_param(const ChfGame *game, const char *role);
const ChfParam *chf_settings_role_param(const ChfGame *game);
const ChfParam *chf_settings_entrant_role_param(const ChfGame *game);

/* The fallback, except that a population skips the turn of an agent with no usable reply. */
JsonNode *chf_settings_default(const ChfGame *game, const ChfParam *param);

/* Checks each value of a design on its own and gives a copy with every default filled in. It does
 * not look inside `vary`, nor at how the values fit together. */
JsonObject *chf_settings_resolve(JsonObject *given, GError **error);

/* Likewise, but of the prompt sets it takes only those that a group names. */
JsonObject *chf_settings_resolve_condition(JsonObject *given, GError **error);

/* Only the `models` of `given`, into `resolved`. */
gboolean chf_settings_resolve_models(JsonObject *given, JsonObject *resolved, GError **error);

/* Says which games there are, and returns FALSE. */
gboolean chf_settings_refuse_game(GError **error);

/* The game of resolved settings. */
const ChfGame *chf_settings_game(JsonObject *settings);

/* The descriptor of the setting that a dotted path names, or leads into; NULL if there is none. */
const ChfParam *chf_settings_find_param(JsonObject *settings, const char *path);

/* Likewise, but NULL for a path that leads into a value. */
const ChfParam *chf_settings_find_exact_param(JsonObject *settings, const char *path);

/* Gives a group another kind, and drops the values that the new kind lacks. */
void chf_settings_change_kind(JsonObject *settings, const char *group, JsonNode *kind);

/* Refuses a name that cannot be part of a dotted path. */
gboolean chf_settings_check_name(const char *name, const char *path, GError **error);
