#include "run/chf-import.h"

#include "core/chf-delimited-numbers.h"
#include "core/chf-error.h"
#include "run/chf-import-cells.h"

#include <glib/gi18n.h>

const ChfGame *chf_import_find_game(const char *key, GError **error) {
    const ChfGame *wanted = chf_game_find(key);
    if (wanted != NULL && wanted->importer != NULL) {
        return wanted;
    }
    g_autoptr(GString) keys = g_string_new(NULL);
    for (const ChfGame *const *game = chf_games; *game != NULL; game++) {
        if ((*game)->importer != NULL) {
            g_string_append_printf(keys, "%s“%s”", keys->len > 0 ? ", " : "", (*game)->key);
        }
    }
    chf_refuse(error,
               wanted != NULL ? _("results of the game “%s” cannot be imported; those of %s can")
                              : _("there is no game called “%s”; results of %s can be imported"),
               key, keys->str);
    return NULL;
}

JsonNode *chf_import_read_rule(const ChfParam *param, const char *text) {
    if (param->type == CHF_PARAM_TEXTS && *text != '[') {
        g_auto(GStrv) items = g_strsplit(text, ",", -1);
        JsonArray *list = json_array_new();
        for (char **item = items; *item != NULL; item++) {
            json_array_add_string_element(list, g_strstrip(*item));
        }
        return chf_json_take_array(list);
    }
    g_autofree char *wrapped = g_strconcat("{\"value\":", text, "}", NULL);
    g_autoptr(JsonObject) object = chf_json_parse_object(wrapped, -1, NULL);
    return object != NULL ? chf_json_copy(chf_json_at(object, "value")) : chf_json_new_string(text);
}

void chf_import_guess_columns(const ChfDelimited *table, ChfImportPlan *plan) {
    const ChfImporter *importer = plan->game->importer;
    for (guint i = 0; importer->columns[i].key != NULL; i++) {
        plan->columns[i] = chf_delimited_find(table, importer->columns[i].key, NULL);
        g_auto(GStrv) others = g_strsplit(importer->other_headings[i], " ", -1);
        for (char **other = others; plan->columns[i] < 0 && *other != NULL; other++) {
            plan->columns[i] = chf_delimited_find(table, *other, NULL);
        }
    }
}

static gboolean check_plan(const ChfDelimited *table, const ChfImportPlan *plan, GError **error) {
    const ChfImporter *importer = plan->game->importer;
    for (guint i = 0; importer->columns[i].key != NULL; i++) {
        if (plan->columns[i] < 0) {
            return chf_refuse(error, _("choose a column for “%s”"), _(importer->columns[i].label));
        }
        for (guint j = 0; j < i; j++) {
            if (plan->columns[j] == plan->columns[i]) {
                return chf_refuse(error, _("the column “%s” cannot be both “%s” and “%s”"),
                                  chf_delimited_heading(table, (guint)plan->columns[i]),
                                  _(importer->columns[j].label), _(importer->columns[i].label));
            }
        }
    }
    CHF_JSON_FOREACH(plan->rules, key, value) {
        g_autofree char *path = chf_path_join("rules", key);
        if (!chf_param_check(chf_params_find(plan->game->rules, key), value, path, error)) {
            return FALSE;
        }
    }
    return chf_design_check_name(plan->name, error);
}

static gboolean read_numbers(ChfImportRows *rows, const ChfColumn *columns, GError **error) {
    for (guint i = 0; columns[i].key != NULL; i++) {
        if (columns[i].type != CHF_COLUMN_TEXT) {
            rows->numbers[i] = chf_delimited_numbers(rows->table, (guint)rows->columns[i],
                                                     columns[i].type == CHF_COLUMN_INTEGER, error);
            if (rows->numbers[i] == NULL) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

typedef struct {
    ChfBatch *batch;
    GHashTable *checksums; /* of the runs' moves */
} Intake;

static void add_outcome(const ChfOutcome *outcome, gpointer data) {
    Intake *intake = data;
    chf_batch_add(intake->batch, outcome);
    g_hash_table_add(
        intake->checksums,
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, outcome->moves.data, outcome->moves.length));
}

static ChfCondition *import_cell(ChfImport *self, const ChfImportPlan *plan, JsonObject *varied,
                                 const ChfImportRows *rows, GError **error) {
    const ChfImporter *importer = plan->game->importer;
    g_autoptr(JsonObject) settings = json_object_new();
    json_object_set_string_member(settings, "game", plan->game->key);
    json_object_set_object_member(settings, "rules", chf_json_copy_object(plan->rules));
    gpointer runs = importer->read(rows, settings, error);
    ChfCondition *condition = runs != NULL ? chf_condition_new(varied, settings, error) : NULL;
    if (condition != NULL) {
        ChfBatch *batch = chf_batch_new(condition, 1);
        g_ptr_array_add(self->batches, batch);
        g_autoptr(GHashTable) checksums =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        self->rows_left_out += importer->play(
            runs, condition, &(ChfOutcomeSink){add_outcome, &(Intake){batch, checksums}});
        self->copies += batch->rows->len - g_hash_table_size(checksums);
        condition->imported = batch->rows->len;
    }
    g_clear_pointer(&runs, importer->free);
    return condition;
}

/* The design has the first condition's settings, and as many replications as any has runs. */
static ChfDesign *make_design(const char *name, JsonObject *vary, GPtrArray *conditions,
                              GError **error) {
    g_autoptr(JsonObject) json =
        chf_json_copy_object(((const ChfCondition *)conditions->pdata[0])->settings);
    gint64 most = 0;
    for (guint i = 0; i < conditions->len; i++) {
        most = MAX(most, ((const ChfCondition *)conditions->pdata[i])->imported);
    }
    json_object_set_string_member(json, "name", name);
    json_object_set_int_member(json, "replications", most);
    json_object_set_object_member(json, "vary", json_object_ref(vary));
    return chf_design_restore(json, conditions, error);
}

/* A mistyped level makes a condition of its own, and that is then what looks wrong. */
static void name_cell(const ChfImportCell *cell, GError **error) {
    g_autoptr(GString) levels = g_string_new(NULL);
    CHF_JSON_FOREACH(cell->varied, factor, level) {
        g_autofree char *text = chf_json_display(level);
        g_string_append_printf(levels, "%s%s=%s", levels->len > 0 ? ", " : "", factor, text);
    }
    if (levels->len > 0 && error != NULL && chf_error_path(*error) == NULL) {
        g_prefix_error(error, _("in the condition “%s”, "), levels->str);
    }
}

static ChfDesign *import_cells(ChfImport *self, const ChfImportPlan *plan, ChfImportRows *rows,
                               GCancellable *cancellable, GError **error) {
    g_autoptr(JsonObject) vary = json_object_new();
    g_autoptr(GPtrArray) cells = chf_import_cells(rows->table, plan, vary, error);
    if (cells == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) conditions =
        g_ptr_array_new_with_free_func((GDestroyNotify)chf_condition_free);
    for (guint i = 0; i < cells->len; i++) {
        const ChfImportCell *cell = cells->pdata[i];
        rows->rows = &g_array_index(cell->rows, guint, 0);
        rows->n_rows = cell->rows->len;
        ChfCondition *condition = g_cancellable_set_error_if_cancelled(cancellable, error)
                                      ? NULL
                                      : import_cell(self, plan, cell->varied, rows, error);
        if (condition == NULL) {
            name_cell(cell, error);
            return NULL;
        }
        g_ptr_array_add(conditions, condition);
    }
    return make_design(plan->name, vary, g_steal_pointer(&conditions), error);
}

ChfImport *chf_import_new(const ChfDelimited *table, const ChfImportPlan *plan,
                          GCancellable *cancellable, GError **error) {
    g_autoptr(ChfImport) self = g_new0(ChfImport, 1);
    self->batches = g_ptr_array_new_with_free_func((GDestroyNotify)chf_batch_free);
    ChfImportRows rows = {table};
    memcpy(rows.columns, plan->columns, sizeof rows.columns);
    if (check_plan(table, plan, error) &&
        read_numbers(&rows, plan->game->importer->columns, error)) {
        self->design = import_cells(self, plan, &rows, cancellable, error);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(rows.numbers); i++) {
        g_free(rows.numbers[i]);
    }
    return self->design != NULL ? g_steal_pointer(&self) : NULL;
}

void chf_import_free(ChfImport *self) {
    g_ptr_array_unref(self->batches);
    g_clear_pointer(&self->design, chf_design_unref);
    g_free(self);
}

/* NULL unless the conditions are alike in it. */
static char *describe_shared(const ChfDesign *design) {
    g_autofree char *first = design->game->importer->describe(design->conditions->pdata[0]);
    for (guint i = 1; i < design->conditions->len; i++) {
        g_autofree char *other = design->game->importer->describe(design->conditions->pdata[i]);
        if (!g_str_equal(first, other)) {
            return NULL;
        }
    }
    return g_steal_pointer(&first);
}

char *chf_import_describe(const ChfImport *self) {
    gulong runs = (gulong)chf_design_count_runs(self->design);
    guint conditions = self->design->conditions->len;
    GString *text = g_string_new(NULL);
    g_string_printf(text, ngettext("%'lu run", "%'lu runs", runs), runs);
    /* Translators: follows "40 runs". */
    g_string_append_printf(text, ngettext(" in %'u condition.", " in %'u conditions.", conditions),
                           conditions);
    g_autofree char *shared = describe_shared(self->design);
    g_string_append_printf(
        text, " %s", shared != NULL ? shared : _("The conditions differ in what their rows show."));
    if (self->rows_left_out > 0) {
        g_string_append_printf(
            g_string_append_c(text, ' '),
            ngettext("%'u row is left out, as by the rules its run had ended.",
                     "%'u rows are left out, as by the rules their runs had ended.",
                     self->rows_left_out),
            self->rows_left_out);
    }
    if (self->copies > 0) {
        g_string_append_printf(
            g_string_append_c(text, ' '),
            ngettext("%'u run repeats another move for move; a copy makes intervals too narrow.",
                     "%'u runs repeat others move for move; copies make intervals too narrow.",
                     self->copies),
            self->copies);
    }
    return g_string_free(text, FALSE);
}
