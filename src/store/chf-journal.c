#include "store/chf-journal-private.h"

#include <glib/gi18n.h>

typedef struct {
    const char *name;
    char type; /* as for chf_sql_prepare(), or c for one of `choices` */
    gboolean required;
    gsize offset;
    const ChfChoice *choices;
} Field;

#define FIELD(member, type, required)                                                              \
    { #member, type, required, offsetof(ChfCall, member) }

static const Field fields[] = {
    FIELD(condition, 'i', TRUE),
    FIELD(replication, 'i', TRUE),
    FIELD(step, 'i', TRUE),
    FIELD(agent, 't', TRUE),
    FIELD(purpose, 't', TRUE),
    FIELD(sample, 'i', TRUE),
    FIELD(attempt, 'i', TRUE),
    {"status", 'c', TRUE, offsetof(ChfCall, status), chf_statuses},
    FIELD(reason, 't', FALSE),
    FIELD(seed, 'i', TRUE),
    FIELD(model, 't', TRUE),
    {"api", 'c', TRUE, offsetof(ChfCall, api), chf_apis},
    FIELD(requested_model, 't', TRUE),
    FIELD(returned_model, 't', FALSE),
    FIELD(input_tokens, 'd', FALSE),
    FIELD(output_tokens, 'd', FALSE),
    FIELD(cost_usd, 'd', FALSE),
    FIELD(unsure_usd, 'd', FALSE),
    FIELD(latency_ms, 'd', FALSE),
    FIELD(returned_at, 't', FALSE),
    FIELD(request_hash, 't', TRUE),
    FIELD(reply, 't', FALSE),
    FIELD(reading, 't', FALSE),
    FIELD(reasoning, 't', FALSE),
    FIELD(request, 't', TRUE),
    FIELD(response, 't', FALSE),
    FIELD(temperature, 'd', FALSE),
    FIELD(past_end, 'i', TRUE),
};

#define N_FIELDS ((int)G_N_ELEMENTS(fields))

static GString *append_names(GString *sql) {
    for (int i = 0; i < N_FIELDS; i++) {
        g_string_append(g_string_append(sql, i > 0 ? ", " : ""), fields[i].name);
    }
    return sql;
}

sqlite3_stmt *chf_journal_prepare_insert(ChfProject *project, GError **error) {
    g_autoptr(GString) sql = append_names(g_string_new("INSERT INTO calls ("));
    for (int i = 0; i < N_FIELDS; i++) {
        g_string_append(sql, i == 0 ? ") VALUES (?" : ", ?");
    }
    return chf_sql_prepare(project, error, g_string_append_c(sql, ')')->str, "");
}

gboolean chf_journal_insert(ChfProject *project, sqlite3_stmt *insert, const ChfCall *call,
                            GError **error) {
    for (int i = 0; i < N_FIELDS; i++) {
        gconstpointer member = (const char *)call + fields[i].offset;
        if (fields[i].type == 'i') {
            sqlite3_bind_int64(insert, i + 1, *(const gint64 *)member);
        } else if (fields[i].type == 'd') {
            sqlite3_bind_double(insert, i + 1, *(const double *)member);
        } else {
            const char *text = fields[i].type == 'c' ? fields[i].choices[*(const int *)member].key
                                                     : *(char *const *)member;
            sqlite3_bind_text(insert, i + 1, text, -1, SQLITE_STATIC);
        }
    }
    chf_sql_next(insert);
    return chf_sql_done(project, insert, error);
}

gboolean chf_journal_mark_past_end(ChfProject *project, const ChfCondition *condition,
                                   gint64 replication, gint64 last_step, GError **error) {
    return chf_sql_run(
        project, error,
        "UPDATE calls SET past_end = 1 WHERE condition = ? AND replication = ? AND step > ?", "iii",
        condition->id, replication, last_step);
}

static int read_choice(sqlite3_stmt *row, int column) {
    const char *key = (const char *)sqlite3_column_text(row, column);
    return fields[column].choices == chf_apis ? chf_api_find(key)
                                              : chf_choices_find(fields[column].choices, key);
}

static ChfCall *read_call(ChfProject *project, sqlite3_stmt *row, GError **error) {
    g_autoptr(ChfCall) call = chf_call_new();
    for (int i = 0; i < N_FIELDS; i++) {
        gpointer member = G_STRUCT_MEMBER_P(call, fields[i].offset);
        if ((fields[i].required && sqlite3_column_type(row, i) == SQLITE_NULL) ||
            (fields[i].type == 'c' && read_choice(row, i) < 0)) {
            chf_sql_damaged(project, _("a call cannot be read"), error);
            return NULL;
        }
        if (fields[i].type == 'i') {
            *(gint64 *)member = sqlite3_column_int64(row, i);
        } else if (fields[i].type == 'd') {
            *(double *)member = chf_sql_number(row, i);
        } else if (fields[i].type == 't') {
            *(char **)member = chf_sql_text(row, i);
        } else {
            *(int *)member = read_choice(row, i);
        }
    }
    return g_steal_pointer(&call);
}

static gboolean read_calls(ChfProject *project, sqlite3_stmt *row, ChfCallFunc func, gpointer data,
                           GError **error) {
    while (chf_sql_next(row)) {
        ChfCall *call = read_call(project, row, error);
        if (call == NULL || !func(call, data, error)) {
            return FALSE;
        }
    }
    return chf_sql_done(project, row, error);
}

gboolean chf_journal_read(ChfProject *project, const ChfCondition *condition, ChfRange replications,
                          ChfCallFunc func, gpointer data, GError **error) {
    g_autoptr(GString) sql = append_names(g_string_new("SELECT "));
    g_string_append(sql, " FROM calls WHERE condition = ? AND replication BETWEEN ? AND ? "
                         "ORDER BY replication, step, agent, purpose, sample, attempt, id");
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(project, error, sql->str, "iii", condition->id,
                                                  replications.first, replications.last);
    return read_calls(project, row, func, data, error);
}

static gboolean keep_call(ChfCall *call, gpointer calls, GError **error) {
    g_ptr_array_add(calls, call);
    return TRUE;
}

static gboolean keep_unless_past_end(ChfCall *taken, gpointer calls, GError **error) {
    g_autoptr(ChfCall) call = taken;
    return call->past_end || keep_call(g_steal_pointer(&call), calls, error);
}

static GPtrArray *read_run(ChfProject *project, const ChfCondition *condition, gint64 replication,
                           ChfCallFunc keep, GError **error) {
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func((GDestroyNotify)chf_call_free);
    gboolean read = !condition->has_models ||
                    chf_journal_read(project, condition, (ChfRange){replication, replication}, keep,
                                     calls, error);
    return read ? g_steal_pointer(&calls) : NULL;
}

GPtrArray *chf_journal_of_run(ChfProject *project, const ChfCondition *condition,
                              gint64 replication, GError **error) {
    return read_run(project, condition, replication, keep_unless_past_end, error);
}

GPtrArray *chf_journal_all_of_run(ChfProject *project, const ChfCondition *condition,
                                  gint64 replication, GError **error) {
    return read_run(project, condition, replication, keep_call, error);
}

gboolean chf_journal_reach(ChfProject *project, const ChfCondition *condition, gint64 *replication,
                           GError **error) {
    return chf_sql_integer(project, replication, error,
                           "SELECT max(replication) FROM calls WHERE condition = ?", "i",
                           condition->id);
}

#define OF_EXPERIMENT "condition IN (SELECT id FROM conditions WHERE experiment = ?)"

gboolean chf_journal_latest(ChfProject *project, const ChfExperiment *experiment, ChfCall **call,
                            GError **error) {
    g_autoptr(GString) sql = append_names(g_string_new("SELECT "));
    g_string_append(sql,
                    " FROM calls WHERE id = (SELECT max(id) FROM calls "
                    "INDEXED BY calls_by_run WHERE NOT past_end AND purpose <> '" CHF_PURPOSE_EMBED
                    "' AND " OF_EXPERIMENT ")");
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(project, error, sql->str, "i", experiment->id);
    if (chf_sql_next(row)) {
        *call = read_call(project, row, error);
        return *call != NULL;
    }
    return chf_sql_done(project, row, error);
}

GPtrArray *chf_journal_last_answers(ChfProject *project, const ChfExperiment *experiment,
                                    GError **error) {
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func((GDestroyNotify)chf_call_free);
    g_autoptr(GString) sql = append_names(g_string_new("SELECT "));
    g_string_append(
        sql, " FROM calls WHERE id IN (SELECT coalesce(max(id) FILTER (WHERE "
             "returned_model NOTNULL), max(id)) "
             "FROM calls WHERE " OF_EXPERIMENT
             " AND status <> 'transport-error' AND api <> 'human' GROUP BY model, requested_model, "
             "purpose = '" CHF_PURPOSE_EMBED "')");
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(project, error, sql->str, "i", experiment->id);
    return read_calls(project, row, keep_call, calls, error) ? g_steal_pointer(&calls) : NULL;
}
