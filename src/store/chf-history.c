#include "store/chf-history.h"

#include "core/chf-provider.h"
#include "core/chf-question.h"
#include "store/chf-sql.h"

#define ANSWERS                                                                                    \
    "FROM calls WHERE condition IN (SELECT id FROM conditions WHERE experiment = ?1) AND status "  \
    "<> 'transport-error' AND api <> 'human' "

static const char *intern(sqlite3_stmt *row, int column) {
    g_autofree char *text = chf_sql_text(row, column);
    return g_intern_string(text);
}

static gboolean read_plans(ChfProject *project, gint64 id, GArray *plans, GError **error) {
    g_autoptr(sqlite3_stmt) row =
        chf_sql_prepare(project, error,
                        "SELECT date(made_at), version, replications, last_condition, finished "
                        "FROM plans WHERE experiment = ? ORDER BY replications, last_condition",
                        "i", id);
    while (chf_sql_next(row)) {
        ChfPlanned plan = {intern(row, 0), intern(row, 1), sqlite3_column_int64(row, 2),
                           sqlite3_column_int64(row, 3), sqlite3_column_int64(row, 4)};
        g_array_append_val(plans, plan);
    }
    return chf_sql_done(project, row, error);
}

static gboolean read_services(ChfProject *project, gint64 id, GArray *services, GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error,
        "SELECT model, requested_model, returned_model, api, purpose = ?2, count(*), "
        "min(date(returned_at)), max(date(returned_at)), iif(count(input_tokens + output_tokens) = "
        "count(*), total(input_tokens), NULL), total(output_tokens) " ANSWERS
        "GROUP BY 1, 2, 3, 4, 5 ORDER BY 5, 1, 2, min(id)",
        "it", id, CHF_PURPOSE_EMBED);
    while (chf_sql_next(row)) {
        const char *api = intern(row, 3);
        ChfService service = {
            .model = intern(row, 0),
            .requested = intern(row, 1),
            .returned = intern(row, 2),
            .api = api != NULL ? chf_api_find(api) : -1,
            .embeds = sqlite3_column_int(row, 4),
            .calls = sqlite3_column_int64(row, 5),
            .days = {intern(row, 6), intern(row, 7)},
            .input_tokens = chf_sql_number(row, 8),
            .output_tokens = chf_sql_number(row, 9),
        };
        if (service.api < 0 || service.model == NULL || service.requested == NULL) {
            return chf_sql_damaged(project, "calls", error);
        }
        g_array_append_val(services, service);
    }
    return chf_sql_done(project, row, error);
}

static gboolean read_person(ChfProject *project, gint64 id, ChfHistory *history, GError **error) {
    g_autoptr(sqlite3_stmt) row =
        chf_sql_prepare(project, error,
                        "SELECT min(date(returned_at)), max(date(returned_at)), count(*) FROM "
                        "calls WHERE condition IN "
                        "(SELECT id FROM conditions WHERE experiment = ?) AND api = 'human'",
                        "i", id);
    while (chf_sql_next(row)) {
        history->person_days = (ChfDays){intern(row, 0), intern(row, 1)};
        history->person_moves = sqlite3_column_int64(row, 2);
    }
    return chf_sql_done(project, row, error);
}

gboolean chf_history_read(ChfProject *project, const ChfExperiment *experiment, ChfHistory *history,
                          GError **error) {
    history->plans = g_array_new(FALSE, FALSE, sizeof(ChfPlanned));
    history->services = g_array_new(FALSE, FALSE, sizeof(ChfService));
    return read_plans(project, experiment->id, history->plans, error) &&
           read_services(project, experiment->id, history->services, error) &&
           read_person(project, experiment->id, history, error) &&
           chf_sql_integer(
               project, &history->pilots, error,
               "SELECT count(DISTINCT experiment) FROM conditions WHERE finished > 0 AND "
               "experiment IN (SELECT id FROM experiments WHERE pilot_of = ?)",
               "i", experiment->id) &&
           chf_sql_integer(project, &history->pilot_runs, error,
                           "SELECT sum(finished) FROM conditions WHERE experiment IN "
                           "(SELECT id FROM experiments WHERE pilot_of = ?)",
                           "i", experiment->id);
}

void chf_history_clear(ChfHistory *self) {
    g_clear_pointer(&self->plans, g_array_unref);
    g_clear_pointer(&self->services, g_array_unref);
}

GPtrArray *chf_history_first_requests(ChfProject *project, const ChfExperiment *experiment,
                                      const ChfService *service, GError **error) {
    g_autoptr(GPtrArray) requests = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error,
        "SELECT request FROM calls WHERE id IN (SELECT min(id) " ANSWERS
        "AND model = ?2 AND requested_model = ?3 AND returned_model IS ?4 AND api = ?5 AND "
        "purpose <> ?6 GROUP BY condition, purpose, substr(agent, 1, instr(agent || '#', '#') - "
        "1)) ORDER BY condition, agent, purpose",
        "ittttt", experiment->id, service->model, service->requested, service->returned,
        chf_apis[service->api].key, CHF_PURPOSE_EMBED);
    while (chf_sql_next(row)) {
        g_ptr_array_add(requests, chf_sql_text(row, 0));
    }
    return chf_sql_done(project, row, error) ? g_steal_pointer(&requests) : NULL;
}

gboolean chf_history_note_plan(ChfProject *project, gint64 id, GError **error) {
    return chf_sql_run(
        project, error,
        "INSERT INTO plans (experiment, made_at, version, replications, last_condition, finished) "
        "SELECT ?1, strftime('%Y-%m-%dT%H:%M:%SZ'), ?2, replications, newest, finished FROM "
        "experiments e, (SELECT max(id) newest, sum(finished) finished FROM conditions WHERE "
        "experiment = ?1) WHERE e.id = ?1 AND NOT EXISTS (SELECT 1 FROM plans WHERE experiment = "
        "?1 AND replications = e.replications AND last_condition = newest)",
        "it", id, CHF_VERSION);
}
