/* The JSON object that is a whole reply, as against one that is only a section of it. */
#pragma once

#include "core/chf-game.h"

/* The opening brace of the first in `text`, or NULL. */
const char *chf_reply_object_find(const ChfField *fields, const char *text);

/* NULL unless it is strict JSON. A section that is not is given as a string instead. */
JsonObject *chf_reply_object_parse(const ChfField *fields, const char *open, const char *end);
