/* The `fields` and `line` formats. A returned string is why the reply is unreadable. */
#pragma once

#include "core/chf-game.h"

const char *chf_labelled_read(const ChfQuestion *question, const char *text, ChfValue *values);

/* Whether prose after a move puts the move in `values` in doubt. */
gboolean chf_labelled_is_disputed(const ChfQuestion *question, const char *prose,
                                  const ChfValue *values);

/* Reads the sections in the prose around a JSON object, and blanks them out of it. */
const char *chf_labelled_take_sections(const ChfQuestion *question, char *prose, ChfValue *values);

/* Checks that labels in the prose around a JSON object give no other answer than its `values`. */
const char *chf_labelled_check(const ChfQuestion *question, const char *prose,
                               const ChfValue *values);
