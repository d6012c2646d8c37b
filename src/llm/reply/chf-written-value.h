/* What a choice's or a probability's field holds, with any remark on it. */
#pragma once

#include "core/chf-game.h"

/* Reads the value at `p`, whose text is the field's own, and returns its end; or NULL. */
const char *chf_written_value_read(const ChfField *field, const char *p, ChfValue *value);
