/* The rubrics in data/rubrics/. A file has its "facts" by game, which tells the games that it is
 * for, and one in another language than English holds only what differs. */
#pragma once

#include "core/chf-game.h"

/* The JsonObjects of a game's rubrics in a language of chf_languages. Each is ready to be edited,
 * and has a "name", a "title" and a "description". */
GPtrArray *chf_built_in_rubrics(const ChfGame *game, int language);

/* `name` is "honesty", or with its language "honesty.zh". */
JsonObject *chf_built_in_rubric(const ChfGame *game, const char *name, GError **error);
