/* What a tournament might show. */
#pragma once

#include "analysis/chf-league.h"

#include <gio/gio.h>

/* Adds a fraction of a second's play to the first of `leagues`, with scripts standing in for models
 * and people. Returns words to go with it. */
char *chf_league_preview(GPtrArray *leagues, GCancellable *cancellable, GError **error);
