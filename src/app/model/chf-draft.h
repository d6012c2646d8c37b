/* Edits to a design's JSON that touch more than one value. A draft has every key, with the right
 * shape, though its values may be wrong. */
#pragma once

#include "core/chf-game.h"

/* The draft of a design from a file. It must be sound, except that a prior may be left to be put
 * right in the form. */
JsonObject *chf_draft_import(JsonObject *given, GError **error);

JsonObject *chf_draft_section(JsonObject *draft, const char *key);

/* `stem`, or else `stem` with the first number that makes it new among the object's keys. */
char *chf_draft_unused_name(JsonObject *object, const char *stem);

/* A copy of the last group, under a name made from `stem`. */
void chf_draft_add_group(JsonObject *draft, const char *stem);
void chf_draft_remove_group(JsonObject *draft, const char *name);
void chf_draft_rename_group(JsonObject *draft, const char *name, const char *new_name);
void chf_draft_rename_model(JsonObject *draft, const char *name, const char *new_name);
void chf_draft_set_kind(JsonObject *draft, const char *name, JsonNode *kind);
/* A kind that does not fit the new role becomes the role's default, or leaves a list of levels. */
void chf_draft_set_role(JsonObject *draft, const char *name, const char *role);

/* Takes the setting out of every factor. */
void chf_draft_stop_varying(JsonObject *draft, const char *path);

void chf_draft_rename_prompt_set(JsonObject *draft, const char *name, const char *new_name);
/* Its groups go back to the built-in wording. A level that names it stays, as a mistake. */
void chf_draft_remove_prompt_set(JsonObject *draft, const char *name);

/* A set's edit of a template. NULL stands for none. */
const char *chf_draft_template(JsonObject *draft, const char *set, const char *language,
                               const char *key);
void chf_draft_set_template(JsonObject *draft, const char *set, const char *language,
                            const char *key, const char *text);

/* The named factor that sets the value at `path`, or a whole group that holds it; or NULL. */
const char *chf_draft_factor_setting(JsonObject *draft, const char *path);

/* A named factor's `levels`; NULL for a list or a range. */
JsonObject *chf_draft_named_levels(JsonNode *factor);

/* The paths of all the settings that can be varied. */
GStrv chf_draft_variable_paths(JsonObject *draft);

/* A factor's levels in a few words. */
char *chf_draft_describe_levels(JsonObject *draft, const char *name, JsonNode *given);

/* Whether any group, or any level of a factor, has a language model. */
gboolean chf_draft_needs_model(JsonObject *draft);

/* Gives each group that lacks a model the first of `library`, and makes `models` hold just those
 * that are used. `library` is an array of objects with a "name" and "settings". */
void chf_draft_adopt_models(JsonObject *draft, JsonArray *library);

/* What to call the setting at `path`: "seller: Temperature". */
char *chf_draft_setting_name(JsonObject *draft, const char *path);
