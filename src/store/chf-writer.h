/* The one thread that writes a running experiment's calls, runs and trainings, in groups. */
#pragma once

#include "llm/chf-call.h"
#include "store/chf-batch.h"
#include "store/chf-experiment.h"

typedef struct ChfMilestone ChfMilestone;
typedef struct ChfWriter ChfWriter;

/* Called on the writer's thread once a write is committed, or with the error that stopped it.
 * After one failure, every later write fails too. */
typedef void (*ChfWrittenFunc)(const GError *failure, gpointer data);

ChfWriter *chf_writer_new(const char *path, const ChfExperiment *experiment, GError **error);

/* Writes what is still queued, and leaves the file complete by itself. */
void chf_writer_free(ChfWriter *self);

/* Takes the batch. Waits while the writer is far behind, which keeps memory flat. */
void chf_writer_put_batch(ChfWriter *self, ChfBatch *batch, ChfWrittenFunc then, gpointer data);

/* Likewise. */
void chf_writer_put_milestone(ChfWriter *self, ChfMilestone *milestone, ChfWrittenFunc then,
                              gpointer data);

/* Borrows the call until `then`. Never waits. */
void chf_writer_put_call(ChfWriter *self, const ChfCall *call, ChfWrittenFunc then, gpointer data);

/* Records the most that the calls in flight can cost, until the writer is freed. Never waits. */
void chf_writer_put_reserve(ChfWriter *self, double usd, ChfWrittenFunc then, gpointer data);

/* Writes a batch on this thread, as part of a write that the caller has begun. */
gboolean chf_writer_write_now(ChfProject *project, const ChfBatch *batch, GError **error);
