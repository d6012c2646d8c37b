#include "store/chf-spend.h"

#include "core/chf-error.h"
#include "core/chf-model.h"
#include "store/chf-sql.h"

#include <glib/gi18n.h>

#define WITH_PILOTS "(e.id = ?1 OR e.pilot_of = ?1)"
#define OWN_CONDITIONS                                                                             \
    "(SELECT c.id FROM conditions c JOIN experiments e ON e.id = c.experiment WHERE " WITH_PILOTS  \
    ")"

#define UNPRICED                                                                                   \
    "cost_usd ISNULL AND (unsure_usd ISNULL OR (unsure_usd = 0 AND status <> 'transport-error'))"

gboolean chf_spend_read(ChfProject *project, gint64 id, ChfSpend *spend, GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error,
        "SELECT total(cost_usd), "
        "total(unsure_usd) + (SELECT total(lost_usd) FROM experiments e WHERE " WITH_PILOTS "), "
        "total(cost_usd) FILTER (WHERE e.id <> ?1), "

        "count(*) FILTER (WHERE " UNPRICED "), "
        "total(past_end), total(cost_usd) FILTER (WHERE past_end) "
        "FROM experiments e CROSS JOIN conditions c ON c.experiment = e.id "
        "CROSS JOIN calls ON condition = c.id WHERE " WITH_PILOTS,
        "i", id);
    *spend = (ChfSpend){0};
    if (chf_sql_next(row)) {
        *spend = (ChfSpend){sqlite3_column_double(row, 0), sqlite3_column_double(row, 1),
                            sqlite3_column_double(row, 2), sqlite3_column_int64(row, 3),
                            sqlite3_column_int64(row, 4),  sqlite3_column_double(row, 5)};
    }
    return chf_sql_done(project, row, error);
}

GHashTable *chf_spend_dearest_calls(ChfProject *project, gint64 id, GError **error) {
    g_autoptr(GHashTable) dearest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(sqlite3_stmt) row =
        chf_sql_prepare(project, error,
                        "SELECT model || char(10) || requested_model, max(cost_usd) FROM calls "
                        "WHERE condition IN " OWN_CONDITIONS " AND cost_usd > 0 GROUP BY 1",
                        "i", id);
    while (chf_sql_next(row)) {
        g_hash_table_insert(dearest, chf_sql_text(row, 0),
                            g_memdup2(&(double){sqlite3_column_double(row, 1)}, sizeof(double)));
    }
    return chf_sql_done(project, row, error) ? g_steal_pointer(&dearest) : NULL;
}

gboolean chf_spend_recover(ChfProject *project, gint64 id, GError **error) {
    return chf_sql_begin(project, error) &&
           chf_sql_end(project,
                       chf_sql_run(project, error,
                                   "UPDATE experiments AS e SET lost_usd = lost_usd + "
                                   "reserved_usd, reserved_usd = 0 "
                                   "WHERE reserved_usd > 0 AND " WITH_PILOTS,
                                   "i", id),
                       error);
}

static gboolean price_calls(ChfProject *project, gint64 id, const ChfModel *model, GError **error) {
    return chf_sql_run(
        project, error,
        "UPDATE calls SET cost_usd = (input_tokens * ?4 + output_tokens * ?5) / 1e6, "
        "unsure_usd = coalesce(unsure_usd, (length(CAST(request AS BLOB)) * ?4 + ?5 * "
        "(SELECT value ->> 'max_tokens' FROM conditions c, "
        "json_each(c.settings, '$.models') WHERE c.id = condition AND key = model)) / 1e6) "
        "WHERE condition IN " OWN_CONDITIONS
        " AND cost_usd ISNULL AND model = ?2 AND requested_model = ?3",
        "ittdd", id, model->key, model->model, model->usd_per_million_input,
        model->usd_per_million_output);
}

static gboolean check_all_priced(ChfProject *project, gint64 id, GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error,
        "SELECT requested_model FROM calls WHERE condition IN " OWN_CONDITIONS " AND " UNPRICED,
        "i", id);
    if (!chf_sql_next(row)) {
        return chf_sql_done(project, row, error);
    }
    g_autofree char *name = chf_sql_text(row, 0);
    return chf_refuse_key(
        error, "budget_usd",
        _("earlier calls to “%s” have an unknown price, so the cap cannot include them; give the "
          "experiment a new name to start counting afresh"),
        name);
}

gboolean chf_spend_price_calls(ChfProject *project, gint64 id, const ChfDesign *design,
                               GError **error) {
    g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        for (guint j = 0; j <= condition->n_groups; j++) {
            const ChfModel *model =
                j < condition->n_groups ? condition->groups[j].model : condition->embedder;
            if (model != NULL && chf_model_is_priced(model) &&
                g_hash_table_add(done, g_strconcat(model->key, "\n", model->model, NULL)) &&
                !price_calls(project, id, model, error)) {
                return FALSE;
            }
        }
    }
    return isnan(design->budget_usd) || check_all_priced(project, id, error);
}

char *chf_usd_text(double usd) {
    if (isnan(usd)) {
        return g_strdup(_("unknown"));
    }
    /* Two significant digits, so that what was not free never reads as 0. */
    int decimals = usd > 0 && usd < 0.1 ? (int)fmin(1 - floor(log10(usd)), 12) : 2;
    return g_strdup_printf(_("$%'.*f"), decimals, usd);
}

char *chf_spend_describe(const ChfSpend *spend, const ChfDesign *design) {
    g_autoptr(GPtrArray) models = chf_design_models(design);
    gboolean lacks_price = spend->unpriced > 0;
    for (guint i = 0; i < models->len; i++) {
        lacks_price |= !chf_model_is_priced(models->pdata[i]);
    }
    if (spend->usd == 0 && (lacks_price || spend->unsure_usd > 0)) {
        return chf_usd_text(NAN);
    }
    g_autofree char *sum = chf_usd_text(spend->usd);
    return spend->unpriced > 0 ? g_strdup_printf(_("at least %s"), sum) : g_steal_pointer(&sum);
}

static char *describe_past_end(const ChfSpend *spend) {
    long calls = (long)spend->past_end;
    g_autofree char *usd = chf_usd_text(spend->past_end_usd);
    return spend->past_end_usd > 0
               ? g_strdup_printf(ngettext("%s of it on %'ld call past the end of a run",
                                          "%s of it on %'ld calls past the end of a run", calls),
                                 usd, calls)
               : g_strdup_printf(ngettext("%'ld call was past the end of a run",
                                          "%'ld calls were past the end of a run", calls),
                                 calls);
}

char *chf_spend_describe_details(const ChfSpend *spend, const ChfDesign *design) {
    g_autofree char *pilots = chf_usd_text(spend->pilot_usd);
    g_autofree char *unsure = chf_usd_text(spend->unsure_usd);
    g_autofree char *cap = chf_usd_text(design->budget_usd);
    GString *text = g_string_new(NULL);
    if (spend->pilot_usd > 0) {
        g_string_append_printf(text, _("%s of it on pilots"), pilots);
    }
    if (spend->past_end > 0) {
        g_autofree char *surplus = describe_past_end(spend);
        g_string_append(g_string_append(text, text->len > 0 ? "; " : ""), surplus);
    }
    if (spend->unsure_usd > 0) {
        g_string_append_printf(g_string_append(text, text->len > 0 ? "; " : ""),
                               _("possibly up to %s more, on calls that broke off"), unsure);
    }
    if (!isnan(design->budget_usd)) {
        g_string_append_printf(g_string_append(text, text->len > 0 ? "; " : ""), _("the cap is %s"),
                               cap);
    }
    return g_string_free(text, FALSE);
}
