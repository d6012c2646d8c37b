/* A run as one line of JSON, with its exact texts and all that the referee knows. */
#pragma once

#include "analysis/chf-run-list.h"

typedef struct ChfJsonLines ChfJsonLines;

/* It borrows all of these. `stars` is as from chf_stars_read(); for `scripted_steps` see
 * chf_transcript_load_abridged(). */
ChfJsonLines *chf_json_lines_new(ChfProject *project, const ChfExperiment *experiment,
                                 GHashTable *stars, gint64 scripted_steps,
                                 GCancellable *cancellable);
void chf_json_lines_free(ChfJsonLines *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfJsonLines, chf_json_lines_free)

gboolean chf_json_lines_append(ChfJsonLines *self, GString *out, const ChfFoundRun *run,
                               GError **error);
