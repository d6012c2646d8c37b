#include "store/chf-merge-record.h"

#include "store/chf-sql.h"

/* A plan dates from when the first shard had it, and not from their merging. */
static gboolean add_plan(ChfProject *target, gint64 id, sqlite3_stmt *plan, GError **error) {
    return chf_sql_run(
        target, error,
        "REPLACE INTO plans (id, experiment, made_at, version, replications, last_condition, "
        "finished) SELECT p.id, ?1, iif(p.id NOTNULL AND ifnull(p.made_at <= ?2, TRUE), p.made_at, "
        "?2), iif(p.id NOTNULL, p.version, ?3), ?4, newest, ifnull(p.finished, had) FROM (SELECT "
        "max(id) newest, sum(finished) had FROM conditions WHERE experiment = ?1) LEFT JOIN plans "
        "p ON p.experiment = ?1 AND p.replications = ?4 AND p.last_condition = newest",
        "itti", id, sqlite3_column_text(plan, 0), sqlite3_column_text(plan, 1),
        (gint64)sqlite3_column_int64(plan, 2));
}

/* Returns what merged_shards.plans holds. */
static char *add_plans(ChfProject *target, gint64 id, ChfProject *shard, const ChfExperiment *part,
                       GError **error) {
    g_autoptr(JsonObject) finished = json_object_new();
    g_autoptr(sqlite3_stmt) plan =
        chf_sql_prepare(shard, error,
                        "SELECT made_at, version, replications, finished FROM plans WHERE "
                        "experiment = ? ORDER BY id",
                        "i", part->id);
    while (chf_sql_next(plan)) {
        if (!add_plan(target, id, plan, error)) {
            return NULL;
        }
        g_autofree char *replications = g_strdup_printf("%lld", sqlite3_column_int64(plan, 2));
        json_object_set_int_member(finished, replications, sqlite3_column_int64(plan, 3));
    }
    return chf_sql_done(shard, plan, error) ? chf_json_object_text(finished, CHF_JSON_COMPACT)
                                            : NULL;
}

gboolean chf_merge_record_shard(ChfProject *target, gint64 id, ChfProject *shard,
                                const ChfExperiment *part, GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        shard, error, "SELECT lost_usd + reserved_usd FROM experiments WHERE id = ?", "i",
        part->id);
    double lost = chf_sql_next(row) ? fmax(chf_sql_number(row, 0), 0) : 0;
    g_autofree char *plans =
        chf_sql_done(shard, row, error) ? add_plans(target, id, shard, part, error) : NULL;
    ChfShard which = part->shard;
    return plans != NULL &&
           chf_sql_run(target, error,
                       "UPDATE experiments SET lost_usd = max(0, lost_usd + ?4 - (SELECT "
                       "total(m.lost_usd) FROM merged_shards m WHERE experiment = ?1 AND m.shards "
                       "= ?2 AND m.shard = ?3)) WHERE id = ?1",
                       "iiid", id, which.count, which.number, lost) &&
           chf_sql_run(target, error,
                       "REPLACE INTO merged_shards (experiment, shards, shard, lost_usd, plans) "
                       "VALUES (?, ?, ?, ?, ?)",
                       "iiidt", id, which.count, which.number, lost, plans) &&
           chf_sql_run(target, error,
                       "UPDATE plans AS p SET finished = max(finished, (SELECT total(m.plans ->> "
                       "('$.\"' || p.replications || '\"')) FROM merged_shards m WHERE "
                       "m.experiment = ?1 AND shards = ?2)) WHERE experiment = ?1",
                       "ii", id, which.count);
}

gboolean chf_merge_forget_shards(ChfProject *target, gint64 id, GError **error) {
    return chf_sql_run(
               target, error,
               "UPDATE experiments SET design = NULL, lost_usd = max(0, lost_usd - (SELECT "
               "total(m.lost_usd) FROM merged_shards m WHERE experiment = ?1)) WHERE id = ?1",
               "i", id) &&
           chf_sql_run(target, error,
                       "DELETE FROM calls WHERE condition IN (SELECT id FROM conditions WHERE "
                       "experiment = ?)",
                       "i", id);
}
