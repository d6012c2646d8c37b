/* Trains the policies and plays the runs that an experiment lacks, in the background. Its progress
 * is in the project: watch it with chf_tallies_read(). */
#pragma once

#include "run/chf-seat.h"

typedef struct ChfRunner ChfRunner;

typedef struct {
    guint jobs;                /* 0: one for each core */
    GHashTable *keys;          /* from chf_keys_find() */
    gboolean accept_new_model; /* go on though a server now names another model */
    ChfSeat *seat;             /* borrowed; without one, a person's games are left unplayed */
    gboolean without_shards;   /* buy the runs that a merge has left missing */
} ChfRunOptions;

/* Claims the experiment through `project`, which must stay open and stays the caller's. */
ChfRunner *chf_runner_start(ChfProject *project, ChfExperiment *experiment,
                            const ChfRunOptions *options, GError **error);

/* Stops it within two seconds, or once the calls in flight have had their usual time. Thread-safe.
 */
void chf_runner_pause(ChfRunner *self);

/* Whether it has stopped within the time given. It also looks whether the project is still there.
 */
gboolean chf_runner_wait(ChfRunner *self, gint64 microseconds);

/* Waits for it and frees it. Fails with what stopped it short of the end: CHF_ERROR_PAUSED,
 * CHF_ERROR_NEW_MODEL, CHF_ERROR_BUDGET and CHF_ERROR_PERSON can be resumed from. */
gboolean chf_runner_finish(ChfRunner *self, GError **error);
