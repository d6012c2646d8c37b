/* Finished runs of one condition, copied out of the game's state on their way to the writer. */
#pragma once

#include "core/chf-condition.h"

typedef struct {
    gint64 replication;
    int end;
    guint moves_length, series_length; /* its two stretches of `blobs` */
} ChfBatchRow;

typedef struct {
    const ChfCondition *condition;
    guint n_columns;
    GArray *rows; /* ChfBatchRow */
    /* A value for each row; NULL where none has one to store, as is so of most columns. */
    ChfValue *columns[CHF_MAX_COLUMNS];
    guint capacity; /* of each of those */
    GByteArray *blobs;
    GStringChunk *texts;
    gint64 last_step; /* of its only run, if that looked ahead; else G_MAXINT64 */
} ChfBatch;

ChfBatch *chf_batch_new(const ChfCondition *condition, guint expected_runs);
void chf_batch_free(ChfBatch *self);
void chf_batch_add(ChfBatch *self, const ChfOutcome *outcome);
gsize chf_batch_bytes(const ChfBatch *self);
