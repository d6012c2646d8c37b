#include "store/chf-batch.h"

ChfBatch *chf_batch_new(const ChfCondition *condition, guint expected_runs) {
    ChfBatch *self = g_new0(ChfBatch, 1);
    self->condition = condition;
    self->n_columns = chf_columns_count(condition->game->columns);
    self->rows = g_array_sized_new(FALSE, FALSE, sizeof(ChfBatchRow), expected_runs);
    self->capacity = MAX(expected_runs, 1);
    self->blobs = g_byte_array_new();
    self->texts = g_string_chunk_new(4096);
    self->last_step = G_MAXINT64;
    return self;
}

void chf_batch_free(ChfBatch *self) {
    for (guint i = 0; i < self->n_columns; i++) {
        g_free(self->columns[i]);
    }
    g_array_unref(self->rows);
    g_byte_array_unref(self->blobs);
    g_string_chunk_free(self->texts);
    g_free(self);
}

static void grow(ChfBatch *self) {
    self->capacity *= 2;
    for (guint i = 0; i < self->n_columns; i++) {
        if (self->columns[i] != NULL) {
            self->columns[i] = g_renew(ChfValue, self->columns[i], self->capacity);
        }
    }
}

static void add_value(ChfBatch *self, guint column, ChfValue value) {
    guint row = self->rows->len;
    ChfValue *values = self->columns[column];
    if (values == NULL) {
        if ((value.text == NULL && isnan(value.number)) ||
            self->condition->game->columns[column].is_derived) {
            return;
        }
        values = self->columns[column] = g_new(ChfValue, self->capacity);
        for (guint i = 0; i < row; i++) {
            values[i] = CHF_MISSING;
        }
    }
    if (value.text != NULL) {
        value.text = row > 0 && g_strcmp0(values[row - 1].text, value.text) == 0
                         ? values[row - 1].text
                         : g_string_chunk_insert(self->texts, value.text);
    }
    values[row] = value;
}

void chf_batch_add(ChfBatch *self, const ChfOutcome *outcome) {
    if (self->rows->len == self->capacity) {
        grow(self);
    }
    for (guint i = 0; i < self->n_columns; i++) {
        add_value(self, i, outcome->values[i]);
    }
    ChfBatchRow row = {outcome->replication, outcome->end, (guint)outcome->moves.length,
                       (guint)outcome->series.length};
    g_array_append_val(self->rows, row);
    if (row.moves_length > 0) {
        g_byte_array_append(self->blobs, outcome->moves.data, row.moves_length);
    }
    if (row.series_length > 0) {
        g_byte_array_append(self->blobs, outcome->series.data, row.series_length);
    }
}

gsize chf_batch_bytes(const ChfBatch *self) {
    gsize row_bytes = sizeof(ChfBatchRow);
    for (guint i = 0; i < self->n_columns; i++) {
        row_bytes += self->columns[i] != NULL ? sizeof(ChfValue) : 0;
    }
    return self->rows->len * row_bytes + self->blobs->len;
}
