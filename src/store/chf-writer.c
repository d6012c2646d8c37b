#include "store/chf-writer.h"

#include "core/chf-person.h"
#include "store/chf-checkpointer.h"
#include "store/chf-journal-private.h"
#include "store/chf-runs-private.h"
#include "store/chf-trainings.h"

#define MAX_QUEUED_BYTES (4 << 20)
#define ROWS_PER_INSERT 32
#define MAX_KEPT_INSERTS 64

typedef struct {
    ChfBatch *batch;
    ChfMilestone *milestone;
    const ChfCall *call;
    double reserved_usd; /* where it has none of those */
    ChfWrittenFunc then;
    gpointer data;
} Write;

struct ChfWriter {
    GThread *thread;
    ChfCheckpointer *checkpointer;
    /* The thread's own. */
    ChfProject *project;
    gint64 experiment;
    gboolean has_reserved;
    sqlite3_stmt *insert_call, *count_runs;
    GHashTable *inserts; /* of runs, by their number of rows and their columns */
    GError *failure;

    GMutex lock;
    GCond changed;
    GArray *queue; /* Write */
    gsize queued_bytes;
    gboolean closing;
};

/* The columns in which a batch has anything: each one that is named takes time in every row. */
typedef struct {
    guint count;
    guint8 places[CHF_MAX_COLUMNS];
} Columns;

static Columns filled_columns(const ChfBatch *batch) {
    Columns columns = {0};
    for (guint i = 0; i < batch->n_columns; i++) {
        if (batch->columns[i] != NULL) {
            columns.places[columns.count++] = (guint8)i;
        }
    }
    return columns;
}

/* It lasts until the next call. With OR FAIL, SQLite keeps no copy of the pages to undo one
 * statement by; a failure undoes the whole transaction anyway. */
static sqlite3_stmt *find_insert(ChfWriter *self, const ChfCondition *condition,
                                 const Columns *columns, guint n_rows, GError **error) {
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql, "INSERT OR FAIL INTO %s (id, \"end\", moves, series",
                    chf_runs_table(condition->game, condition->of_pilot));
    for (guint i = 0; i < columns->count; i++) {
        g_string_append(g_string_append(sql, ", "),
                        condition->game->columns[columns->places[i]].key);
    }
    g_autofree char *key = g_strdup_printf("%u %s", n_rows, sql->str);
    sqlite3_stmt *insert = g_hash_table_lookup(self->inserts, key);
    if (insert != NULL) {
        return insert;
    }
    for (guint row = 0; row < n_rows; row++) {
        g_string_append(sql, row == 0 ? ") VALUES (?, ?, ?, ?" : "), (?, ?, ?, ?");
        for (guint i = 0; i < columns->count; i++) {
            g_string_append(sql, ", ?");
        }
    }
    if (g_hash_table_size(self->inserts) == MAX_KEPT_INSERTS) {
        g_hash_table_remove_all(self->inserts);
    }
    insert = chf_sql_prepare(self->project, error, g_string_append_c(sql, ')')->str, "");
    g_hash_table_insert(self->inserts, g_steal_pointer(&key), insert);
    return insert;
}

static int bind_blob(sqlite3_stmt *insert, int place, const guint8 **next, guint length) {
    sqlite3_bind_blob(insert, place, length > 0 ? *next : NULL, (int)length, SQLITE_STATIC);
    *next = length > 0 ? *next + length : *next;
    return place + 1;
}

static int bind_row(sqlite3_stmt *insert, int place, const ChfBatch *batch, const Columns *columns,
                    guint index, const guint8 **next_blob) {
    const ChfGame *game = batch->condition->game;
    const ChfBatchRow *row = &g_array_index(batch->rows, ChfBatchRow, index);
    sqlite3_bind_int64(insert, place++, chf_run_id(batch->condition->id, row->replication));
    sqlite3_bind_text(insert, place++, game->ends[row->end].key, -1, SQLITE_STATIC);
    place = bind_blob(insert, place, next_blob, row->moves_length);
    place = bind_blob(insert, place, next_blob, row->series_length);
    for (guint i = 0; i < columns->count; i++) {
        guint column = columns->places[i];
        chf_runs_bind(insert, place++, game->columns[column].type, batch->columns[column][index]);
    }
    return place;
}

static gboolean insert_rows(ChfWriter *self, const ChfBatch *batch, GError **error) {
    static const guint sizes[] = {ROWS_PER_INSERT, 1};
    Columns columns = filled_columns(batch);
    const guint8 *next_blob = batch->blobs->data;
    guint index = 0;
    for (const guint *size = sizes; index < batch->rows->len; size++) {
        sqlite3_stmt *insert = NULL;
        while (batch->rows->len - index >= *size) {
            insert = insert != NULL ? insert
                                    : find_insert(self, batch->condition, &columns, *size, error);
            if (insert == NULL) {
                return FALSE;
            }
            int place = 1;
            for (guint end = index + *size; index < end; index++) {
                place = bind_row(insert, place, batch, &columns, index, &next_blob);
            }
            chf_sql_next(insert);
            if (!chf_sql_done(self->project, insert, error)) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

static gboolean write_batch(ChfWriter *self, const ChfBatch *batch, GError **error) {
    if (!insert_rows(self, batch, error)) {
        return FALSE;
    }
    gint64 invalid = 0;
    for (guint i = 0; i < batch->rows->len; i++) {
        invalid += g_array_index(batch->rows, ChfBatchRow, i).end == CHF_END_INVALID;
    }
    if (batch->last_step != G_MAXINT64 &&
        !chf_journal_mark_past_end(self->project, batch->condition,
                                   g_array_index(batch->rows, ChfBatchRow, 0).replication,
                                   batch->last_step, error)) {
        return FALSE;
    }
    sqlite3_bind_int64(self->count_runs, 1, batch->rows->len);
    sqlite3_bind_int64(self->count_runs, 2, invalid);
    sqlite3_bind_int64(self->count_runs, 3, batch->condition->id);
    chf_sql_next(self->count_runs);
    return chf_sql_done(self->project, self->count_runs, error);
}

static gboolean write_reserve(ChfWriter *self, double usd, GError **error) {
    self->has_reserved = TRUE;
    return chf_sql_run(self->project, error, "UPDATE experiments SET reserved_usd = ? WHERE id = ?",
                       "di", usd, self->experiment);
}

static gint64 first_run_of(const Write *write) {
    const ChfBatch *batch = write->batch;
    return batch != NULL && batch->rows->len > 0
               ? chf_run_id(batch->condition->id,
                            g_array_index(batch->rows, ChfBatchRow, 0).replication)
               : 0;
}

/* Rows are quickest to add in order. The sort is stable, and puts all else before the runs. */
static int by_first_run(gconstpointer a, gconstpointer b) {
    return (first_run_of(a) > first_run_of(b)) - (first_run_of(a) < first_run_of(b));
}

static void commit(ChfWriter *self, GArray *writes, GError **error) {
    if (!chf_sql_begin(self->project, error)) {
        return;
    }
    g_array_sort(writes, by_first_run);
    gboolean written = TRUE;
    for (guint i = 0; written && i < writes->len; i++) {
        const Write *write = &g_array_index(writes, Write, i);
        written = write->batch != NULL ? write_batch(self, write->batch, error)
                  : write->milestone != NULL
                      ? chf_milestone_write(write->milestone, self->project, error)
                  : write->call != NULL
                      ? chf_journal_insert(self->project, self->insert_call, write->call, error)
                      : write_reserve(self, write->reserved_usd, error);
    }
    chf_sql_end(self->project, written, error);
}

/* NULL at the end. */
static GArray *take_queue(ChfWriter *self) {
    g_mutex_lock(&self->lock);
    while (self->queue->len == 0 && !self->closing) {
        g_cond_wait(&self->changed, &self->lock);
    }
    if (self->queue->len == 0) {
        g_mutex_unlock(&self->lock);
        return NULL;
    }
    GArray *writes = self->queue;
    self->queue = g_array_new(FALSE, FALSE, sizeof(Write));
    self->queued_bytes = 0;
    g_cond_broadcast(&self->changed);
    g_mutex_unlock(&self->lock);
    return writes;
}

static gpointer serve(gpointer data) {
    ChfWriter *self = data;
    for (;;) {
        g_autoptr(GArray) writes = take_queue(self);
        if (writes == NULL) {
            return NULL;
        }
        if (self->failure == NULL) {
            commit(self, writes, &self->failure);
        }
        for (guint i = 0; i < writes->len; i++) {
            Write *write = &g_array_index(writes, Write, i);
            g_clear_pointer(&write->batch, chf_batch_free);
            g_clear_pointer(&write->milestone, chf_milestone_free);
            write->then(self->failure, write->data);
        }
    }
}

static gboolean choose_durability(ChfProject *project, const ChfDesign *design, GError **error) {
    /* A model's or a person's move must survive a power cut. A scripted run is played again. */
    g_autoptr(GPtrArray) models = chf_design_models(design);
    return chf_sql_run(project, error,
                       models->len + chf_people_count(design->conditions) > 0
                           ? "PRAGMA synchronous = FULL"
                           : "PRAGMA synchronous = NORMAL",
                       "");
}

static void finalize_statement(gpointer statement) {
    sqlite3_finalize(statement);
}

static gboolean prepare(ChfWriter *self, GError **error) {
    ChfProject *project = self->project;
    self->inserts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, finalize_statement);
    self->insert_call = chf_journal_prepare_insert(project, error);
    self->count_runs = self->insert_call
                           ? chf_sql_prepare(project, error,
                                             "UPDATE conditions SET finished = finished + ?, "
                                             "invalid = invalid + ? WHERE id = ?",
                                             "")
                           : NULL;
    return self->count_runs != NULL;
}

static void finalize_statements(ChfWriter *self) {
    sqlite3_finalize(self->insert_call);
    g_clear_pointer(&self->inserts, g_hash_table_unref);
    sqlite3_finalize(self->count_runs);
}

gboolean chf_writer_write_now(ChfProject *project, const ChfBatch *batch, GError **error) {
    ChfWriter self = {.project = project};
    gboolean written = prepare(&self, error) && write_batch(&self, batch, error);
    finalize_statements(&self);
    return written;
}

ChfWriter *chf_writer_new(const char *path, const ChfExperiment *experiment, GError **error) {
    ChfProject *project = chf_project_open(path, error);
    if (project == NULL) {
        return NULL;
    }
    ChfWriter *self = g_new0(ChfWriter, 1);
    self->project = project;
    self->experiment = experiment->id;
    self->queue = g_array_new(FALSE, FALSE, sizeof(Write));
    g_mutex_init(&self->lock);
    g_cond_init(&self->changed);
    self->thread = g_thread_new("chf-writer", serve, self);
    self->checkpointer = chf_checkpointer_new(project, error);
    if (self->checkpointer == NULL || !choose_durability(project, experiment->design, error) ||
        !prepare(self, error)) {
        g_clear_pointer(&self, chf_writer_free);
    }
    return self;
}

void chf_writer_free(ChfWriter *self) {
    g_mutex_lock(&self->lock);
    self->closing = TRUE;
    g_cond_broadcast(&self->changed);
    g_mutex_unlock(&self->lock);
    g_thread_join(self->thread);

    if (self->has_reserved && self->failure == NULL && chf_sql_begin(self->project, NULL)) {
        chf_sql_end(self->project, write_reserve(self, 0, NULL), NULL);
    }
    finalize_statements(self);
    g_clear_pointer(&self->checkpointer, chf_checkpointer_free);
    chf_project_settle(self->project);
    chf_project_close(self->project);
    g_clear_error(&self->failure);
    g_array_unref(self->queue);
    g_mutex_clear(&self->lock);
    g_cond_clear(&self->changed);
    g_free(self);
}

static void enqueue(ChfWriter *self, Write write, gsize bytes) {
    g_mutex_lock(&self->lock);
    while (bytes > 0 && self->queued_bytes > MAX_QUEUED_BYTES) {
        g_cond_wait(&self->changed, &self->lock);
    }
    self->queued_bytes += bytes;
    g_array_append_val(self->queue, write);
    g_cond_broadcast(&self->changed);
    g_mutex_unlock(&self->lock);
}

void chf_writer_put_batch(ChfWriter *self, ChfBatch *batch, ChfWrittenFunc then, gpointer data) {
    enqueue(self, (Write){.batch = batch, .then = then, .data = data}, chf_batch_bytes(batch));
}

void chf_writer_put_milestone(ChfWriter *self, ChfMilestone *milestone, ChfWrittenFunc then,
                              gpointer data) {
    enqueue(self, (Write){.milestone = milestone, .then = then, .data = data},
            chf_milestone_bytes(milestone));
}

void chf_writer_put_call(ChfWriter *self, const ChfCall *call, ChfWrittenFunc then, gpointer data) {
    enqueue(self, (Write){.call = call, .then = then, .data = data}, 0);
}

void chf_writer_put_reserve(ChfWriter *self, double usd, ChfWrittenFunc then, gpointer data) {
    enqueue(self, (Write){.reserved_usd = usd, .then = then, .data = data}, 0);
}
