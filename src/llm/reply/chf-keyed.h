/* The `json` format. */
#pragma once

#include "core/chf-game.h"

/* Returns NULL, or why the reply is unreadable. With `by_label`, labels serve as keys too. */
const char *chf_keyed_read(const ChfQuestion *question, JsonObject *object, gboolean by_label,
                           ChfValue *values);

gboolean chf_keyed_names_section(const ChfFieldSection *section, const char *key);

/* Whether a key that was not read plainly holds another move than `values`. */
gboolean chf_keyed_has_rival(const ChfQuestion *question, JsonObject *object,
                             const ChfValue *values);
