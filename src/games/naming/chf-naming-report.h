/* Tells a sink of a run's moves, censuses and names' lives. */
#pragma once

#include "core/chf-census.h"
#include "games/naming/chf-naming-run.h"

/* At the start of the run. */
Reporter *chf_naming_reporter_new(const Run *run, const ChfMoveSink *sink);
void chf_naming_reporter_free(Reporter *self);

/* Whether it must be told of each step from now on. */
gboolean chf_naming_reporter_follows_steps(const Reporter *self);
void chf_naming_reporter_before_step(Reporter *self, const Exchange *exchange);
void chf_naming_reporter_after_step(Reporter *self, const Exchange *exchange);

void chf_naming_reporter_take_census(Reporter *self);
gint64 chf_naming_reporter_next_census(const Reporter *self);
void chf_naming_reporter_finish(Reporter *self);

/* The ChfNameCounts of an object's names in use, in the order of their coining. It owns their text.
 */
GArray *chf_naming_count_names(const Run *run, guint object);

char *chf_naming_narrate(const ChfMove *move);
