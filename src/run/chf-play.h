/* Plays a condition's runs against the journal. Running, resuming, verifying and replaying are all
 * this: play the run, and ask only for the calls that the journal lacks. */
#pragma once

#include "llm/chf-call.h"
#include "store/chf-experiment.h"

typedef struct ChfPlay ChfPlay;

/* `prompts` may be NULL where no model plays. */
ChfPlay *chf_play_new(const ChfCondition *condition, JsonObject *prompts);
void chf_play_free(ChfPlay *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfPlay, chf_play_free)

/* Before each start, where the play is of a stored experiment: reads what the run is about. */
gboolean chf_play_fetch(ChfPlay *self, ChfProject *project, const ChfExperiment *experiment,
                        gint64 replication, GError **error);

/* `journal` holds the run's ChfCalls so far. It and `sink` may be NULL. */
void chf_play_start(ChfPlay *self, gint64 replication, GPtrArray *journal, const ChfMoveSink *sink);

/* Plays for some milliseconds at most. Fails with CHF_ERROR_MISMATCH where the journal holds
 * another request than the one that the run now makes. */
gboolean chf_play_advance(ChfPlay *self, ChfProgress *progress, GError **error);

/* Advances until the run ends or needs a call that the journal lacks. */
gboolean chf_play_run(ChfPlay *self, gboolean *ended, GError **error);

/* As ChfGame.step_in_hand; G_MAXINT64 where every call is needed. */
gint64 chf_play_step_in_hand(const ChfPlay *self);

/* While it is waiting: the earliest call to be made up to `last_step`, or NULL. It borrows from the
 * play until the next start. */
ChfCall *chf_play_take_call(ChfPlay *self, gint64 last_step);

/* Plays the answer to a call that was taken, once it is in the journal. */
gboolean chf_play_receive(ChfPlay *self, const ChfCall *call, GError **error);

/* Once it has ended. The outcome borrows from the play until the next start. */
void chf_play_finish(ChfPlay *self, ChfOutcome *outcome);

/* Sets CHF_ERROR_MISMATCH, naming the run, and returns FALSE. */
gboolean chf_play_disagree(const ChfPlay *self, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
