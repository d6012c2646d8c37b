/* Puts views into words. An experiment's prompts are an object of languages, each an object of
 * templates, each a list of lines; a group's prompt set is laid over them. In a line, {name} stands
 * for the phrase's fact of that name. A line whose placeholders are all missing is left out. */
#pragma once

#include "core/chf-condition.h"

/* The game's built-in templates, which a new experiment stores. */
JsonObject *chf_prompts_for_game(const ChfGame *game);

/* Adds to the question's view what the agent's own settings tell it. Call it once per question. */
void chf_prompts_personalise(const ChfCondition *condition, ChfQuestion *question);

/* The roles of the parts of a request to a person. */
#define CHF_PART_BRIEFING "briefing"
#define CHF_PART_NOTE "note"
#define CHF_PART_OWN "own"
#define CHF_PART_OTHER "other"
#define CHF_PART_SITUATION "situation"

/* What a person is shown, as JSON with `messages`: the system message, then each phrase of a fact
 * in which any has a ChfVoice, then the rest of the user message. A template for one reply format
 * is about how to write a reply, and is left out. */
char *chf_prompts_for_person(const ChfCondition *condition, JsonObject *prompts,
                             const ChfQuestion *question);

/* A ChfVerdict's reason in words. */
char *chf_prompts_explain(const ChfCondition *condition, JsonObject *prompts,
                          const ChfQuestion *question, const char *reason);

/* Appends a question's two messages. `reason` is why the previous attempt failed, or NULL. */
void chf_prompts_word(const ChfCondition *condition, JsonObject *prompts,
                      const ChfQuestion *question, const char *reason, GString *system,
                      GString *user);
