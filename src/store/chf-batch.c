#include "store/chf-batch.h"

ChfBatch *chf_batch_new(const ChfCondition *condition, guint expected_runs) {
    ChfBatch *self = g_new0(ChfBatch, 1);
    self->condition = condition;
    self->n_columns = chf_columns_count(condition->game->columns);
    self->rows = g_array_sized_new(FALSE, FALSE, sizeof(ChfBatchRow), expected_runs);
    self->values =
        g_array_sized_new(FALSE, FALSE, sizeof(ChfValue), expected_runs * self->n_columns);
    self->blobs = g_byte_array_new();
    self->texts = g_string_chunk_new(4096);
    self->last_step = G_MAXINT64;
    return self;
}

void chf_batch_free(ChfBatch *self) {
    g_array_unref(self->rows);
    g_array_unref(self->values);
    g_byte_array_unref(self->blobs);
    g_string_chunk_free(self->texts);
    g_free(self);
}

void chf_batch_add(ChfBatch *self, const ChfOutcome *outcome) {
    ChfBatchRow row = {outcome->replication, outcome->end, (guint)outcome->moves.length,
                       (guint)outcome->series.length};
    g_array_append_val(self->rows, row);
    if (row.moves_length > 0) {
        g_byte_array_append(self->blobs, outcome->moves.data, row.moves_length);
    }
    if (row.series_length > 0) {
        g_byte_array_append(self->blobs, outcome->series.data, row.series_length);
    }
    guint first = self->values->len;
    g_array_append_vals(self->values, outcome->values, self->n_columns);
    ChfValue *values = &g_array_index(self->values, ChfValue, first);
    for (guint i = 0; i < self->n_columns; i++) {
        if (values[i].text != NULL) {
            values[i].text = g_string_chunk_insert(self->texts, values[i].text);
        }
        self->filled[i] |= values[i].text != NULL || !isnan(values[i].number);
    }
}

gsize chf_batch_bytes(const ChfBatch *self) {
    return self->values->len * sizeof(ChfValue) + self->blobs->len;
}
