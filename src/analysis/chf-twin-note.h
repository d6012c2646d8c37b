/* What is said of twins wherever they play. */
#pragma once

#include "analysis/chf-results.h"

/* What a checked twin was fitted on, as sentences. */
char *chf_twin_describe(JsonObject *twin);

/* Where a design asks of its twins what their fits do not cover; NULL if nowhere. */
char *chf_twins_warn(const ChfDesign *design);

/* What must be said beside results in which twins play; NULL if none does. */
char *chf_twins_note(const ChfResults *results);

/* Appends a sentence on the shares of decisions that were out of range, unless they are NAN. */
void chf_twins_say_outside(GString *note, double least, double most);
