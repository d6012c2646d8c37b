/* The journal is read once, in the order in which it lies in the file. */
#include "store/chf-quality.h"

#include "core/chf-model.h"
#include "store/chf-runs.h"
#include "store/chf-sql.h"

#include <glib/gi18n.h>

/* What is kept of a call until its run has finished. */
typedef struct {
    gint64 step;
    guint64 place; /* stands for the agent, the purpose and the sample */
    gint64 attempt;
    guint64 digest; /* of its text */
    ChfServing serving;
    int status;
    gboolean is_embedding;
} Reply;

typedef struct {
    const ChfCondition *condition;
    ChfProject *project; /* during an update */
    ChfQuality quality;
    gint64 unbroken;         /* the runs up to this one are counted, */
    GHashTable *stragglers;  /* and so are these */
    GHashTable *replies;     /* from the replication of any other run to its Replies */
    GHashTable *transcripts; /* the digests of the counted runs' replies */
} Cell;

struct ChfAudit {
    gint64 experiment;
    ChfDesign *design;
    Cell *cells;
    GHashTable *cells_by_id;
    gint64 last_call;
};

static GArray *new_servings(void) {
    return g_array_new(FALSE, FALSE, sizeof(ChfServing));
}

ChfAudit *chf_audit_new(const ChfExperiment *experiment) {
    GPtrArray *conditions = experiment->design->conditions;
    ChfAudit *self = g_new(ChfAudit, 1);
    *self = (ChfAudit){experiment->id, chf_design_ref(experiment->design),
                       g_new(Cell, conditions->len), g_hash_table_new(g_int64_hash, g_int64_equal)};
    for (guint i = 0; i < conditions->len; i++) {
        ChfCondition *condition = conditions->pdata[i];
        self->cells[i] = (Cell){
            condition,
            .quality = {.planned = chf_design_runs_of(self->design, i), .servings = new_servings()},
            .stragglers = g_hash_table_new(NULL, NULL),
            .replies = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
            .transcripts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        };
        g_hash_table_insert(self->cells_by_id, &condition->id, &self->cells[i]);
    }
    return self;
}

void chf_audit_free(ChfAudit *self) {
    for (guint i = 0; i < self->design->conditions->len; i++) {
        g_array_unref(self->cells[i].quality.servings);
        g_hash_table_unref(self->cells[i].stragglers);
        g_hash_table_unref(self->cells[i].replies);
        g_hash_table_unref(self->cells[i].transcripts);
    }
    g_hash_table_unref(self->cells_by_id);
    chf_design_unref(self->design);
    g_free(self->cells);
    g_free(self);
}

static int compare_models(const ChfServing *a, const ChfServing *b) {
    int order = g_strcmp0(a->model, b->model);
    return order != 0 ? order : g_strcmp0(a->requested, b->requested);
}

static int compare_servings(gconstpointer one, gconstpointer other) {
    const ChfServing *a = one;
    const ChfServing *b = other;
    int order = compare_models(a, b);
    order = order != 0 ? order : g_strcmp0(a->returned, b->returned);
    order = order != 0 ? order : a->api - b->api;
    return order != 0 ? order : a->other_api - b->other_api;
}

static const char *intern(const char *text) {
    g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;
    return g_intern_string(valid);
}

/* Adds its calls, which may be negative, and returns it with its text interned. */
static ChfServing note_serving(GArray *servings, ChfServing serving) {
    guint place = 0;
    int order = -1;
    while (place < servings->len &&
           (order = compare_servings(&g_array_index(servings, ChfServing, place), &serving)) < 0) {
        place++;
    }
    if (order != 0) {
        serving.model = intern(serving.model);
        serving.requested = intern(serving.requested);
        serving.returned = intern(serving.returned);
        g_array_insert_val(servings, place, serving);
        return serving;
    }
    ChfServing *known = &g_array_index(servings, ChfServing, place);
    known->calls += serving.calls;
    serving = *known;
    if (serving.calls == 0) {
        g_array_remove_index(servings, place);
    }
    return serving;
}

static gboolean names_other_api(const ChfCondition *condition, const ChfServing *serving) {
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfModel *model = condition->groups[i].model;
        if (model != NULL && g_strcmp0(model->key, serving->model) == 0) {
            return model->api != serving->api;
        }
    }
    return condition->embedder != NULL && condition->embedder->api != serving->api;
}

static const char *text_at(sqlite3_stmt *row, int column) {
    return (const char *)sqlite3_column_text(row, column);
}

enum {
    ID,
    CONDITION,
    REPLICATION,
    STEP,
    PLACE,
    ATTEMPT,
    STATUS,
    MODEL,
    REQUESTED,
    RETURNED,
    API,
    REPLY,
    IS_EMBEDDING
};

/* `times` is 1, or -1 to take the call out again. */
static void count_call(ChfQuality *quality, Reply *reply, int times) {
    *chf_tally_count_of(&quality->tally, reply->status, reply->is_embedding, FALSE) += times;
    if (reply->status != CHF_STATUS_TRANSPORT_ERROR) {
        quality->reasks += reply->attempt > 0 && !reply->is_embedding ? times : 0;
        reply->serving.calls = times;
        reply->serving = note_serving(quality->servings, reply->serving);
    }
}

static void keep_reply(Cell *cell, sqlite3_stmt *row, int status, ChfServing serving) {
    gpointer replication = GSIZE_TO_POINTER(sqlite3_column_int64(row, REPLICATION));
    GArray *replies = g_hash_table_lookup(cell->replies, replication);
    if (replies == NULL) {
        replies = g_array_new(FALSE, FALSE, sizeof(Reply));
        g_hash_table_insert(cell->replies, replication, replies);
    }
    Reply reply = {sqlite3_column_int64(row, STEP),
                   chf_stream_named(0, text_at(row, PLACE)),
                   sqlite3_column_int64(row, ATTEMPT),
                   chf_stream_named(0, text_at(row, REPLY)),
                   serving,
                   status,
                   sqlite3_column_int(row, IS_EMBEDDING)};
    count_call(&cell->quality, &reply, 1);
    g_array_append_val(replies, reply);
}

static gboolean count_calls(ChfAudit *self, ChfProject *project, ChfRange ids, GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error,
        "SELECT id, condition, replication, step, printf('%d/%s/%s', sample, purpose, agent), "
        "attempt, status, model, requested_model, returned_model, api, coalesce(reply, ''), "
        "purpose = '" CHF_PURPOSE_EMBED "' "
        "FROM calls WHERE id BETWEEN ? AND ? AND api <> 'human'",
        "ii", ids.first, ids.last);
    while (chf_sql_next(row)) {
        gint64 condition = sqlite3_column_int64(row, CONDITION);
        Cell *cell = g_hash_table_lookup(self->cells_by_id, &condition);
        if (cell == NULL) {
            continue;
        }
        int status = chf_choices_find(chf_statuses, text_at(row, STATUS));
        ChfServing serving = {text_at(row, MODEL), text_at(row, REQUESTED), text_at(row, RETURNED),
                              chf_choices_find(chf_apis, text_at(row, API))};
        if (status < 0 || serving.api < 0) {
            return chf_sql_damaged(project, _("a call cannot be read"), error);
        }
        /* Not another experiment's last: its ids are used again once it is deleted. */
        self->last_call = sqlite3_column_int64(row, ID);
        serving.other_api = names_other_api(cell->condition, &serving);
        keep_reply(cell, row, status, serving);
    }
    return chf_sql_done(project, row, error);
}

static gboolean count_new_calls(ChfAudit *self, ChfProject *project, GError **error) {
    if (self->last_call > 0) {
        return count_calls(self, project, (ChfRange){self->last_call + 1, G_MAXINT64}, error);
    }
    g_autoptr(sqlite3_stmt) row =
        chf_sql_prepare(project, error,
                        "SELECT min(id), max(id) FROM calls INDEXED BY calls_by_run WHERE "
                        "condition IN (SELECT id FROM conditions WHERE experiment = ?)",
                        "i", self->experiment);
    ChfRange ids = chf_sql_next(row)
                       ? (ChfRange){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)}
                       : (ChfRange){0};
    return chf_sql_done(project, row, error) && count_calls(self, project, ids, error);
}

static int compare_replies(gconstpointer one, gconstpointer other) {
    const Reply *a = one;
    const Reply *b = other;
    return a->step != b->step     ? (a->step > b->step ? 1 : -1)
           : a->place != b->place ? (a->place > b->place ? 1 : -1)
                                  : (a->attempt > b->attempt) - (a->attempt < b->attempt);
}

/* The first turn that failed for good ends a run, or else the commonest kind is to blame. */
static int find_cause(const ChfCondition *condition, GArray *replies) {
    gint64 failed_turns[CHF_N_STATUSES] = {0};
    for (guint i = 0; i < replies->len; i++) {
        const Reply *reply = &g_array_index(replies, Reply, i);
        if (reply->status != CHF_STATUS_OK && reply->attempt >= condition->reasks) {
            if (condition->on_failure == CHF_ON_FAILURE_INVALID) {
                return reply->status;
            }
            failed_turns[reply->status]++;
        }
    }
    int cause = CHF_STATUS_OK;
    for (int status = 0; status < CHF_N_STATUSES; status++) {
        cause = failed_turns[status] > failed_turns[cause] ? status : cause;
    }
    return cause;
}

/* Leaves the calls that bear on the run, and takes those past its end out of the counts. */
static gboolean sift_replies(Cell *cell, gint64 replication, GArray *replies, GError **error) {
    gint64 first_past_end = 0;
    if (cell->condition->game->step_in_hand != NULL &&
        !chf_sql_integer(
            cell->project, &first_past_end, error,
            "SELECT min(step) FROM calls WHERE condition = ? AND replication = ? AND past_end",
            "ii", cell->condition->id, replication)) {
        return FALSE;
    }
    for (guint i = replies->len; i-- > 0;) {
        Reply *reply = &g_array_index(replies, Reply, i);
        gboolean past_end = first_past_end > 0 && reply->step >= first_past_end;
        if (past_end) {
            count_call(&cell->quality, reply, -1);
            cell->quality.tally.past_end++;
        }
        if (past_end || reply->status == CHF_STATUS_TRANSPORT_ERROR ||
            (reply->is_embedding && reply->status == CHF_STATUS_OK)) {
            g_array_remove_index_fast(replies, i);
        }
    }
    return TRUE;
}

static gboolean count_replies(Cell *cell, const ChfOutcome *outcome, GError **error) {
    g_autoptr(GArray) replies = NULL;
    if (!g_hash_table_steal_extended(cell->replies, GSIZE_TO_POINTER(outcome->replication), NULL,
                                     (gpointer *)&replies)) {
        return TRUE;
    }
    if (!sift_replies(cell, outcome->replication, replies, error)) {
        return FALSE;
    }
    g_array_sort(replies, compare_replies);
    guint64 digest = 0;
    for (guint i = 0; i < replies->len; i++) {
        digest = chf_stream_branch(digest, g_array_index(replies, Reply, i).digest);
    }
    cell->quality.identical +=
        replies->len > 0 && !g_hash_table_add(cell->transcripts, g_memdup2(&digest, sizeof digest));
    cell->quality.invalid_by[find_cause(cell->condition, replies)] +=
        outcome->end == CHF_END_INVALID;
    return TRUE;
}

static gint64 count_in_column(const ChfGame *game, const ChfOutcome *outcome, const char *key) {
    for (guint i = 0; game->columns[i].key != NULL; i++) {
        if (g_str_equal(game->columns[i].key, key)) {
            return (gint64)fmin(fmax(outcome->values[i].number, 0), G_MAXINT32);
        }
    }
    return 0;
}

/* Derived columns are slow to read. */
static guint64 counted_columns(const ChfGame *game) {
    guint64 parts = 0;
    for (guint i = 0; game->columns[i].key != NULL; i++) {
        parts |= game->columns[i].is_derived ? 0 : CHF_READ_COLUMN(i);
    }
    return parts;
}

static gboolean count_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    Cell *cell = data;
    if (outcome->replication <= cell->unbroken ||
        !g_hash_table_add(cell->stragglers, GSIZE_TO_POINTER(outcome->replication))) {
        return TRUE;
    }
    while (g_hash_table_remove(cell->stragglers, GSIZE_TO_POINTER(cell->unbroken + 1))) {
        cell->unbroken++;
    }
    cell->quality.tally.finished++;
    cell->quality.tally.invalid += outcome->end == CHF_END_INVALID;
    cell->quality.skipped += count_in_column(cell->condition->game, outcome, "skipped");
    cell->quality.repeated += count_in_column(cell->condition->game, outcome, "repeated");
    return count_replies(cell, outcome, error);
}

static gboolean count_new_runs(ChfAudit *self, ChfProject *project, GError **error) {
    g_autoptr(sqlite3_stmt) row =
        chf_sql_prepare(project, error, "SELECT id, finished FROM conditions WHERE experiment = ?",
                        "i", self->experiment);
    while (chf_sql_next(row)) {
        gint64 condition = sqlite3_column_int64(row, 0);
        gint64 finished = sqlite3_column_int64(row, 1);
        Cell *cell = g_hash_table_lookup(self->cells_by_id, &condition);
        if (cell == NULL) {
            continue;
        }
        cell->project = project;
        if (!cell->condition->has_models) {
            cell->quality.tally.finished = finished; /* a script never fails */
        } else if (finished > cell->quality.tally.finished &&
                   !chf_runs_read(project, cell->condition,
                                  (ChfRange){cell->unbroken + 1, self->design->replications},
                                  counted_columns(cell->condition->game), count_run, cell, error)) {
            return FALSE;
        }
    }
    return chf_sql_done(project, row, error);
}

static void add_quality(ChfQuality *total, const ChfQuality *part) {
    total->planned += part->planned;
    total->tally.finished += part->tally.finished;
    total->tally.invalid += part->tally.invalid;
    for (int status = 0; status < CHF_N_STATUSES; status++) {
        total->tally.calls[status] += part->tally.calls[status];
        total->invalid_by[status] += part->invalid_by[status];
    }
    total->tally.embeddings += part->tally.embeddings;
    total->tally.bad_embeddings += part->tally.bad_embeddings;
    total->tally.past_end += part->tally.past_end;
    total->reasks += part->reasks;
    total->skipped += part->skipped;
    total->repeated += part->repeated;
    total->identical += part->identical;
    for (guint i = 0; i < part->servings->len; i++) {
        note_serving(total->servings, g_array_index(part->servings, ChfServing, i));
    }
}

static void mark_if_renamed(ChfServing *serving, GArray *all) {
    const char *name = NULL;
    for (guint i = 0; i < all->len; i++) {
        const ChfServing *other = &g_array_index(all, ChfServing, i);
        if (other->returned != NULL && other->model == serving->model &&
            other->requested == serving->requested) {
            serving->renamed |= name != NULL && name != other->returned;
            name = other->returned;
        }
    }
}

static void clear_quality(gpointer quality) {
    g_array_unref(((ChfQuality *)quality)->servings);
}

GArray *chf_audit_update(ChfAudit *self, ChfProject *project, GError **error) {
    if (!count_new_calls(self, project, error) || !count_new_runs(self, project, error)) {
        return NULL;
    }
    GArray *qualities = g_array_new(FALSE, FALSE, sizeof(ChfQuality));
    g_array_set_clear_func(qualities, clear_quality);
    ChfQuality total = {.servings = new_servings()};
    for (guint i = 0; i < self->design->conditions->len; i++) {
        ChfQuality quality = self->cells[i].quality;
        quality.servings = g_array_copy(quality.servings);
        g_array_append_val(qualities, quality);
        add_quality(&total, &quality);
    }
    g_array_append_val(qualities, total);
    for (guint i = 0; i < qualities->len; i++) {
        GArray *servings = g_array_index(qualities, ChfQuality, i).servings;
        for (guint j = 0; j < servings->len; j++) {
            mark_if_renamed(&g_array_index(servings, ChfServing, j), total.servings);
        }
    }
    return qualities;
}

gboolean chf_quality_has_renamed_model(const ChfQuality *quality) {
    gboolean renamed = FALSE;
    for (guint i = 0; i < quality->servings->len; i++) {
        renamed |= g_array_index(quality->servings, ChfServing, i).renamed;
    }
    return renamed;
}
