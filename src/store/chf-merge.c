#include "store/chf-merge.h"

#include "core/chf-error.h"
#include "store/chf-experiment-private.h"
#include "store/chf-journal.h"
#include "store/chf-merge-record.h"
#include "store/chf-merge-rows.h"
#include "store/chf-soundness.h"
#include "store/chf-sql.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define MOST_SHARDS_NAMED 50

/* An experiment that is being put together. */
typedef struct {
    ChfExperiment *whole; /* as the target has it */
    gint64 n_shards;
    GHashTable *returned_models; /* by chf_call_model_name() */
} Union;

typedef struct {
    ChfProject *target;
    const ChfMergeOrder *order;
    GArray *unions;
} Merging;

static void clear_union(gpointer data) {
    chf_experiment_unref(((Union *)data)->whole);
    g_hash_table_unref(((Union *)data)->returned_models);
}

static gboolean refuse_different(const ChfProject *holder, const char *experiment,
                                 const char *difference, GError **error) {
    g_autofree char *name = g_filename_display_name(holder->path);
    return chf_refuse(error, _("%s holds a different design of “%s”: %s"), name, experiment,
                      difference);
}

/* `holder` is the project that is blamed. */
static gboolean check_design(const ChfProject *holder, const ChfDesign *before,
                             const ChfDesign *after, gboolean may_grow, GError **error) {
    g_autofree char *change = before->imported ? g_strdup(_("its results were imported"))
                                               : chf_design_find_change(before, after);
    if (change == NULL && !may_grow &&
        chf_design_count_runs(before) != chf_design_count_runs(after)) {
        change = g_strdup_printf(
            _("it plans %'ld runs, and another %'ld; run every shard with the larger design"),
            (long)chf_design_count_runs(after), (long)chf_design_count_runs(before));
    }
    return change == NULL || refuse_different(holder, after->name, change, error);
}

static gboolean check_same(const ChfProject *holder, const ChfExperiment *whole,
                           const ChfExperiment *part, gboolean may_grow, GError **error) {
    g_autofree char *prompts = chf_json_object_text(whole->prompts, CHF_JSON_CANONICAL);
    g_autofree char *others = chf_json_object_text(part->prompts, CHF_JSON_CANONICAL);
    return check_design(holder, whole->design, part->design, may_grow, error) &&
           ((whole->rules_version == part->rules_version && g_str_equal(prompts, others)) ||
            refuse_different(holder, part->design->name,
                             _("it has the rules or prompts of another version of Chaffer"),
                             error));
}

/* A draft is replaced by the shards' design, so it must be that design. */
static gboolean check_draft(ChfProject *target, gint64 id, const ChfDesign *design,
                            GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        target, error,
        "SELECT coalesce(draft, design) json FROM experiments WHERE id = ? AND json NOTNULL", "i",
        id);
    if (!chf_sql_next(row)) {
        return chf_sql_done(target, row, error);
    }
    g_autoptr(GError) mistake = NULL;
    g_autoptr(JsonObject) json = chf_sql_json(target, row, 0, &mistake);
    g_autoptr(ChfDesign) draft = json != NULL ? chf_design_new(json, &mistake) : NULL;
    return draft != NULL ? check_design(target, draft, design, TRUE, error)
                         : refuse_different(target, design->name, mistake->message, error);
}

static gboolean begin_afresh(ChfProject *target, gint64 id, const ChfExperiment *part,
                             GError **error) {
    g_autofree char *prompts = chf_json_object_text(part->prompts, CHF_JSON_COMPACT);
    return check_draft(target, id, part->design, error) &&
           chf_experiment_start_afresh(target, id, part->design->game, FALSE, error) &&
           chf_experiment_store_design(target, id, part->design, error) &&
           chf_sql_run(target, error,
                       "UPDATE experiments SET prompts = ?, rules_version = ?, shard = NULL, "
                       "shards = NULL WHERE id = ?",
                       "tii", prompts, part->rules_version, id);
}

static gboolean go_on(ChfProject *target, gint64 id, const ChfExperiment *part, GError **error) {
    g_autoptr(ChfExperiment) stored = chf_experiment_load(target, id, error);
    if (stored != NULL && stored->shard.count > 0) {
        g_autofree char *name = g_filename_display_name(target->path);
        return chf_refuse(error, _("%s is itself a shard; name the project to merge into first"),
                          name);
    }
    return stored != NULL && check_same(target, stored, part, TRUE, error) &&
           (chf_design_count_runs(stored->design) == chf_design_count_runs(part->design) ||
            chf_experiment_store_design(target, id, part->design, error));
}

/* Shards may have had their cap raised, or have been given only what the pilots left of it. */
static gboolean raise_cap(ChfProject *target, gint64 id, double usd, GError **error) {
    return chf_sql_run(target, error,
                       "UPDATE experiments SET design = json_set(design, '$.budget_usd', ?2) WHERE "
                       "id = ?1 AND design ->> 'budget_usd' < ?2",
                       "id", id, usd);
}

static double read_cap(ChfProject *target, gint64 id) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        target, NULL,
        "SELECT coalesce(draft, design) ->> 'budget_usd' FROM experiments WHERE id = ?", "i", id);
    return chf_sql_next(row) ? chf_sql_number(row, 0) : NAN;
}

static gboolean take_design(ChfProject *target, gint64 id, const ChfExperiment *part,
                            GError **error) {
    gint64 has_results = 0;
    gint64 has_shards = 0;
    if (!chf_experiment_has_results(target, id, &has_results, error) ||
        !chf_sql_integer(target, &has_shards, error,
                         "SELECT 1 FROM merged_shards WHERE experiment = ?", "i", id)) {
        return FALSE;
    }
    if (has_results) {
        return go_on(target, id, part, error);
    }
    /* Shards that got no result may since have had a mistake in their design mended. */
    return (has_shards && go_on(target, id, part, NULL)) ||
           ((!has_shards || chf_merge_forget_shards(target, id, error)) &&
            begin_afresh(target, id, part, error));
}

static ChfExperiment *adopt(ChfProject *target, const ChfExperiment *part, GError **error) {
    gint64 id = 0;
    if (!chf_experiment_find_id(target, part->design->name, &id, error) ||
        (id == 0 && !chf_experiment_insert(target, part->design->name, &id, error))) {
        return NULL;
    }
    double cap = read_cap(target, id);
    return chf_project_claim(target, id, error) && take_design(target, id, part, error) &&
                   raise_cap(target, id, cap, error)
               ? chf_experiment_load(target, id, error)
               : NULL;
}

/* On one machine, another model behind the same name would have paused the experiment. */
static gboolean check_models(const Merging *self, Union *joined, ChfProject *holder,
                             const ChfExperiment *experiment, GError **error) {
    g_autoptr(GPtrArray) answers = chf_journal_last_answers(holder, experiment, error);
    for (guint i = 0; answers != NULL && !self->order->accept_new_model && i < answers->len; i++) {
        const ChfCall *answer = answers->pdata[i];
        g_autofree char *key = chf_call_model_name(answer);
        const char *before = g_hash_table_lookup(joined->returned_models, key);
        if (before == NULL) {
            g_hash_table_insert(joined->returned_models, g_steal_pointer(&key),
                                g_strdup(answer->returned_model));
        } else if (answer->returned_model != NULL && !g_str_equal(before, answer->returned_model)) {
            g_autofree char *name = g_filename_display_name(holder->path);
            g_set_error(error, CHF_ERROR, CHF_ERROR_NEW_MODEL,
                        _("in %s the server for “%s” answered as “%s”, and elsewhere as “%s”; "
                          "nothing was merged"),
                        name, answer->model, answer->returned_model, before);
            return FALSE;
        }
    }
    return answers != NULL;
}

static Union *find_union(const Merging *self, const char *name) {
    for (guint i = 0; i < self->unions->len; i++) {
        Union *joined = &g_array_index(self->unions, Union, i);
        if (g_str_equal(joined->whole->design->name, name)) {
            return joined;
        }
    }
    return NULL;
}

static Union *begin_union(Merging *self, const ChfExperiment *part, GError **error) {
    ChfExperiment *whole = adopt(self->target, part, error);
    if (whole == NULL) {
        return NULL;
    }
    Union made = {whole, part->shard.count,
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_array_append_val(self->unions, made);
    Union *joined = find_union(self, part->design->name);
    return check_models(self, joined, self->target, whole, error) ? joined : NULL;
}

static gboolean merge_part(Merging *self, ChfProject *shard, const ChfExperiment *part,
                           GError **error) {
    Union *joined = find_union(self, part->design->name);
    joined = joined != NULL ? joined : begin_union(self, part, error);
    if (joined == NULL || !check_same(shard, joined->whole, part, FALSE, error) ||
        !check_models(self, joined, shard, part, error)) {
        return FALSE;
    }
    if (part->shard.count != joined->n_shards) {
        g_autofree char *name = g_filename_display_name(shard->path);
        return chf_refuse(error, _("%s is one of %ld shards, and those before it are of %ld"), name,
                          (long)part->shard.count, (long)joined->n_shards);
    }
    const ChfDesign *design = joined->whole->design;
    for (guint cell = 0; cell < design->conditions->len; cell++) {
        const ChfCondition *to = design->conditions->pdata[cell];
        if (g_cancellable_set_error_if_cancelled(self->order->cancellable, error) ||
            !chf_merge_condition(shard, chf_design_find_condition(part->design, to->identity),
                                 self->target, to, design->replications, error)) {
            return FALSE;
        }
    }
    return raise_cap(self->target, joined->whole->id, part->design->budget_usd, error) &&
           chf_merge_record_shard(self->target, joined->whole->id, shard, part, error);
}

static GPtrArray *load_parts(ChfProject *shard, GError **error) {
    g_autoptr(GPtrArray) parts =
        g_ptr_array_new_with_free_func((GDestroyNotify)chf_experiment_unref);
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        shard, error, "SELECT id FROM experiments WHERE shards > 0 ORDER BY id", "");
    while (chf_sql_next(row)) {
        ChfExperiment *part = chf_experiment_load(shard, sqlite3_column_int64(row, 0), error);
        if (part == NULL) {
            return NULL;
        }
        g_ptr_array_add(parts, part);
    }
    return chf_sql_done(shard, row, error) ? g_steal_pointer(&parts) : NULL;
}

static gboolean merge_file(Merging *self, const char *path, GError **error) {
    g_autofree char *name = g_filename_display_name(path);
    if (!chf_project_check_output(self->target, path, NULL)) {
        return chf_refuse(error, _("%s cannot be merged into itself"), name);
    }
    g_autoptr(ChfProject) shard = chf_project_open(path, error);
    g_autoptr(GPtrArray) parts = shard != NULL && chf_project_hold_still(shard, error) &&
                                         chf_soundness_check_once(shard, error)
                                     ? load_parts(shard, error)
                                     : NULL;
    if (parts == NULL) {
        return FALSE;
    }
    if (parts->len == 0) {
        gint64 n_experiments = 0; /* none, if its task was killed as it began */
        return chf_sql_integer(shard, &n_experiments, error, "SELECT count(*) FROM experiments",
                               "") &&
               (n_experiments == 0 ||
                chf_refuse(error, _("%s holds no shard; one is made by run --shard"), name));
    }
    const char *first = ((ChfExperiment *)parts->pdata[0])->design->name;
    if (self->unions->len > 0 && find_union(self, first) == NULL) {
        return chf_refuse(error, _("%s is a shard of a different design, “%s”"), name, first);
    }
    gboolean going = TRUE;
    for (guint i = 0; going && i < parts->len; i++) {
        going = merge_part(self, shard, parts->pdata[i], error);
    }
    return going;
}

/* Adds to `lacking`, which is by shard, the runs of a condition that the target does not have. */
static gboolean count_lacking(ChfProject *target, const Union *joined, guint cell, gint64 *lacking,
                              GError **error) {
    const ChfDesign *design = joined->whole->design;
    g_autoptr(GArray) gaps =
        chf_runs_missing(target, design->conditions->pdata[cell], design->replications, error);
    for (guint i = 0; gaps != NULL && i < gaps->len; i++) {
        ChfRange gap = g_array_index(gaps, ChfRange, i);
        for (gint64 first = gap.first, last = 0; first <= gap.last; first = last + 1) {
            gint64 owner = chf_shard_owner(design, joined->n_shards, cell, first, &last);
            lacking[owner] += MIN(last, gap.last) - first + 1;
        }
    }
    return gaps != NULL;
}

static gboolean sum_up(ChfProject *target, const Union *joined, ChfMerged *merged, GError **error) {
    const ChfDesign *design = joined->whole->design;
    g_autofree gint64 *lacking = g_new0(gint64, joined->n_shards + 1);
    for (guint cell = 0; cell < design->conditions->len; cell++) {
        if (!chf_merge_recount(target, design->conditions->pdata[cell], error) ||
            !count_lacking(target, joined, cell, lacking, error)) {
            return FALSE;
        }
    }
    g_autoptr(GString) missing = g_string_new(NULL);
    g_autoptr(GString) unfinished = g_string_new(NULL);
    gint64 runs = chf_design_count_runs(design);
    for (gint64 number = 1, n_named = 0; number <= joined->n_shards; number++) {
        gint64 was_merged = 0;
        runs -= lacking[number];
        if (lacking[number] > 0 && n_named++ <= MOST_SHARDS_NAMED) {
            chf_sql_integer(
                target, &was_merged, NULL,
                "SELECT 1 FROM merged_shards WHERE experiment = ? AND shards = ? AND shard = ?",
                "iii", joined->whole->id, joined->n_shards, number);
            GString *list = was_merged ? unfinished : missing;
            g_string_append(list, list->len > 0 ? ", " : "");
            g_string_append_printf(list, n_named > MOST_SHARDS_NAMED ? "…" : "%ld", (long)number);
        }
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("“%s” has %'ld of its %'ld runs."), design->name, (long)runs,
                    (long)chf_design_count_runs(design));
    if (missing->len > 0) {
        g_string_append_printf(g_string_append_c(text, ' '), _("Missing, of %ld shards: %s."),
                               (long)joined->n_shards, missing->str);
    }
    if (unfinished->len > 0) {
        g_string_append_printf(g_string_append_c(text, ' '), _("Unfinished, of %ld shards: %s."),
                               (long)joined->n_shards, unfinished->str);
    }
    gboolean is_whole = runs == chf_design_count_runs(design);
    if (!is_whole) {
        g_string_append(g_string_append_c(text, ' '), _(CHF_MERGE_GAP_NOTE));
    }
    *merged = (ChfMerged){joined->whole->id, g_string_free(text, FALSE), is_whole};
    return chf_sql_run(target, error, "UPDATE experiments SET awaits_shards = ? WHERE id = ?", "ii",
                       (gint64)!is_whole, joined->whole->id);
}

static void clear_merged(gpointer merged) {
    g_free(((ChfMerged *)merged)->summary);
}

static gboolean merge_all(ChfProject *target, const ChfMergeOrder *order, GArray *results,
                          GError **error) {
    g_autoptr(GArray) unions = g_array_new(FALSE, FALSE, sizeof(Union));
    g_array_set_clear_func(unions, clear_union);
    Merging self = {target, order, unions};
    /* The shards' runs interleave, so each comes back to the pages of those before it. */
    gboolean going = chf_sql_run(target, error, "PRAGMA cache_size = -262144", "");
    for (const char *const *path = order->paths; going && *path != NULL; path++) {
        going = merge_file(&self, *path, error);
    }
    g_array_set_size(results, unions->len);
    for (guint i = 0; going && i < unions->len; i++) {
        going = sum_up(target, &g_array_index(unions, Union, i),
                       &g_array_index(results, ChfMerged, i), error);
    }
    return going && (unions->len > 0 || chf_refuse(error, _("no shard has been started")));
}

GArray *chf_merge(const char *path, const ChfMergeOrder *order, GError **error) {
    g_autoptr(GArray) results = g_array_new(FALSE, TRUE, sizeof(ChfMerged));
    g_array_set_clear_func(results, clear_merged);
    gboolean is_new = !g_file_test(path, G_FILE_TEST_EXISTS);
    g_autoptr(ChfProject) target = chf_project_open_or_create(path, error);
    if (target != NULL && chf_sql_begin(target, error) &&
        chf_sql_end(target, merge_all(target, order, results, error), error)) {
        chf_project_settle(target);
        return g_steal_pointer(&results);
    }
    gint64 n_experiments = 0;
    if (target != NULL && is_new &&
        chf_sql_integer(target, &n_experiments, NULL, "SELECT count(*) FROM experiments", "") &&
        n_experiments == 0) {
        g_clear_pointer(&target, chf_project_close);
        g_unlink(path);
    }
    return NULL;
}

gboolean chf_merge_stop_awaiting(ChfProject *project, gint64 id, gboolean may, GError **error) {
    gint64 awaits = FALSE;
    if (!chf_sql_integer(project, &awaits, error,
                         "SELECT awaits_shards FROM experiments WHERE id = ?", "i", id)) {
        return FALSE;
    }
    if (awaits && !may) {
        g_set_error_literal(error, CHF_ERROR, CHF_ERROR_AWAITING,
                            _("its other runs are in shards that have not been merged; playing "
                              "them here would buy their calls again"));
        return FALSE;
    }
    return !awaits ||
           (chf_sql_begin(project, error) &&
            chf_sql_end(project,
                        chf_sql_run(project, error,
                                    "UPDATE experiments SET awaits_shards = 0 WHERE id = ?", "i",
                                    id),
                        error));
}
