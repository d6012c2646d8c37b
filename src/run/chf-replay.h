/* Plays stored runs again, offline. */
#pragma once

#include "store/chf-experiment.h"

#include <gio/gio.h>

typedef struct ChfReplayer ChfReplayer;

ChfReplayer *chf_replayer_new(ChfProject *project, const ChfExperiment *experiment,
                              const ChfCondition *condition);
void chf_replayer_free(ChfReplayer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfReplayer, chf_replayer_free)

/* Its replays then fail as soon as `cancellable`, which it borrows, is cancelled. */
void chf_replayer_set_cancellable(ChfReplayer *self, GCancellable *cancellable);

/* Gives the moves of a run that was read with CHF_READ_ALL, from its blob or by replaying it. */
gboolean chf_replayer_moves(ChfReplayer *self, const ChfOutcome *stored, const ChfMoveSink *sink,
                            GError **error);

/* Replays every run, finished or not, on all cores. Fails with CHF_ERROR_MISMATCH at the first that
 * disagrees with what is stored. Adds the finished runs to `n_verified`. */
gboolean chf_verify(const char *path, const ChfExperiment *experiment, gint64 *n_verified,
                    GError **error);
