#include "store/chf-merge-rows.h"

#include "core/chf-error.h"
#include "store/chf-runs-private.h"

#include <glib/gi18n.h>

#define ANSWERED "status <> 'transport-error'"

/* In these, ?1 is the condition's id in the shard, ?2 that in the target, and ?3 the replications.
 */
typedef struct {
    const char *table;
    const char *key,
        *new_key;         /* the column that tells the condition, and its value in the target */
    const char *which;    /* of the shard's rows */
    const char *ending;   /* of the INSERT, in which :column is the row's value */
    gboolean must_change; /* a row that changes nothing is in conflict */
} Transfer;

/* A call's failures come before its answer. A policy's row in `trainings` comes last, as it is what
 * makes the policy count as finished. */
static const Transfer transfers[] = {
    {"calls", "condition", "?2", "condition = ?1 AND NOT " ANSWERED " ORDER BY id",
     "WHERE NOT EXISTS (SELECT 1 FROM calls WHERE condition = :condition AND replication = "
     ":replication AND status = :status AND step = :step AND agent = :agent AND returned_at IS "
     ":returned_at)"},
    {"calls", "condition", "?2", "condition = ?1 AND " ANSWERED " ORDER BY id",
     "WHERE TRUE ON CONFLICT DO UPDATE SET past_end = max(past_end, :past_end), cost_usd = "
     "coalesce(cost_usd, :cost_usd), unsure_usd = coalesce(unsure_usd, :unsure_usd) WHERE "
     "returned_at IS :returned_at AND reply IS :reply",
     TRUE},
    {"training_points", "condition", "?2",
     "condition = ?1 AND policy IN (SELECT policy FROM trainings WHERE condition = ?1 AND "
     "finished)",
     "WHERE TRUE ON CONFLICT DO NOTHING"},
    {"policies", "condition", "?2", "condition = ?1",
     "WHERE TRUE ON CONFLICT DO UPDATE SET weights = :weights WHERE weights = :weights", TRUE},
    {"trainings", "condition", "?2", "condition = ?1 AND finished",
     "WHERE TRUE ON CONFLICT DO UPDATE SET (games, decisions, work, finished, checkpoint) = "
     "(:games, :decisions, :work, 1, NULL)"},
};

typedef struct {
    ChfProject *shard, *target;
    const ChfCondition *from, *to;
    gint64 replications;
} Route;

/* The key first, and no other id. A name that we cannot have given is a user's own column. */
static GPtrArray *list_columns(const Route *route, const Transfer *transfer, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_autoptr(sqlite3_stmt) row =
        chf_sql_prepare(route->shard, error,
                        "SELECT name FROM pragma_table_info(?) WHERE name NOT IN ('id', ?) AND "
                        "name NOT GLOB '*[^a-z0-9_]*'",
                        "tt", transfer->table, transfer->key);
    g_ptr_array_add(names, g_strdup(transfer->key));
    while (chf_sql_next(row)) {
        g_ptr_array_add(names, chf_sql_text(row, 0));
    }
    return chf_sql_done(route->shard, row, error) ? g_steal_pointer(&names) : NULL;
}

static sqlite3_stmt *prepare_select(const Route *route, const Transfer *transfer, char **names,
                                    GError **error) {
    g_autofree char *others = g_strjoinv("\", \"", names + 1);
    g_autofree char *sql = g_strdup_printf("SELECT %s, \"%s\" FROM %s WHERE %s", transfer->new_key,
                                           others, transfer->table, transfer->which);
    return chf_sql_prepare(route->shard, error, sql, "iii", route->from->id, route->to->id,
                           route->replications);
}

static sqlite3_stmt *prepare_insert(const Route *route, const Transfer *transfer, char **names,
                                    GError **error) {
    g_autofree char *columns = g_strjoinv("\", \"", names);
    g_autofree char *values = g_strjoinv(", :", names);
    g_autofree char *sql = g_strdup_printf("INSERT OR FAIL INTO %s (\"%s\") SELECT :%s %s",
                                           transfer->table, columns, values, transfer->ending);
    return chf_sql_prepare(route->target, error, sql, "");
}

static gboolean copy_rows(const Route *route, const Transfer *transfer, GError **error) {
    g_autoptr(GPtrArray) names = list_columns(route, transfer, error);
    g_autoptr(sqlite3_stmt) row =
        names != NULL ? prepare_select(route, transfer, (char **)names->pdata, error) : NULL;
    g_autoptr(sqlite3_stmt) insert =
        row != NULL ? prepare_insert(route, transfer, (char **)names->pdata, error) : NULL;
    while (insert != NULL && chf_sql_next(row)) {
        for (int i = 0; i < (int)names->len; i++) {
            sqlite3_bind_value(insert, i + 1, sqlite3_column_value(row, i));
        }
        chf_sql_next(insert);
        if (!chf_sql_done(route->target, insert, error)) {
            return FALSE;
        }
        if (transfer->must_change && sqlite3_changes(route->target->db) == 0) {
            g_autofree char *name = g_filename_display_name(route->shard->path);
            return chf_refuse(error,
                              _("runs of “%s” were played both in %s and elsewhere, and differ; "
                                "merge the shards into a new project"),
                              route->to->label, name);
        }
    }
    return insert != NULL && chf_sql_done(route->shard, row, error);
}

gboolean chf_merge_condition(ChfProject *shard, const ChfCondition *from, ChfProject *target,
                             const ChfCondition *to, gint64 replications, GError **error) {
    const Route route = {shard, target, from, to, replications};
    const Transfer runs = {chf_runs_table(to->game, FALSE), "id", "(?2 << 32) + (id & 4294967295)",
                           "id BETWEEN (?1 << 32) + 1 AND (?1 << 32) + ?3",
                           "WHERE TRUE ON CONFLICT DO NOTHING"};
    gboolean going = copy_rows(&route, &runs, error);
    for (gsize i = 0; going && i < G_N_ELEMENTS(transfers); i++) {
        gboolean applies =
            g_str_equal(transfers[i].table, "calls") ? to->has_models : to->n_policies > 0;
        going = !applies || copy_rows(&route, &transfers[i], error);
    }
    return going;
}

gboolean chf_merge_recount(ChfProject *target, const ChfCondition *condition, GError **error) {
    g_autofree char *sql = g_strdup_printf("UPDATE conditions SET (finished, invalid) = (SELECT "
                                           "count(*), count(*) FILTER (WHERE \"end\" = 'invalid') "
                                           "FROM %s r WHERE r.id BETWEEN ?2 AND ?3) WHERE id = ?1",
                                           chf_runs_table(condition->game, FALSE));
    return chf_sql_run(target, error, sql, "iii", condition->id, chf_run_id(condition->id, 0),
                       chf_run_id(condition->id, G_MAXUINT32));
}
