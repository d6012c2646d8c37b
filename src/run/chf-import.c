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

int chf_import_guess_column(const ChfDelimited *table, const ChfImporter *importer, guint column) {
    if (importer->other_headings[column] == NULL) {
        return -1;
    }
    int found = chf_delimited_find(table, importer->columns[column].key, NULL);
    g_auto(GStrv) others = g_strsplit(importer->other_headings[column], " ", -1);
    for (char **other = others; found < 0 && *other != NULL; other++) {
        found = chf_delimited_find(table, *other, NULL);
    }
    return found;
}

/* An optional column only breaks a tie. */
static double fit_of(const ChfDelimited *table, const ChfImporter *importer) {
    guint n_columns = chf_columns_count(importer->columns);
    double fit = 0;
    for (guint i = 0; i < n_columns; i++) {
        if (chf_import_guess_column(table, importer, i) >= 0) {
            fit += chf_importer_requires(importer, i) ? 1.0 / (n_columns - importer->n_optional)
                                                      : 0.001;
        }
    }
    return fit;
}

const ChfGame *chf_import_guess_game(const ChfDelimited *table) {
    const ChfGame *best = NULL;
    for (const ChfGame *const *game = chf_games; *game != NULL; game++) {
        if ((*game)->importer != NULL &&
            (best == NULL || fit_of(table, (*game)->importer) > fit_of(table, best->importer))) {
            best = *game;
        }
    }
    return best;
}

static gboolean check_plan(const ChfDelimited *table, const ChfImportPlan *plan, GError **error) {
    const ChfImporter *importer = plan->game->importer;
    for (guint i = 0; importer->columns[i].key != NULL; i++) {
        if (plan->columns[i] < 0 && chf_importer_requires(importer, i)) {
            return chf_refuse(error, _("choose a column for “%s”"), _(importer->columns[i].label));
        }
        for (guint j = 0; j < i && plan->columns[i] >= 0; j++) {
            if (plan->columns[j] == plan->columns[i] &&
                (importer->may_share >> i & importer->may_share >> j & 1) == 0) {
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

static gboolean read_amounts(ChfImportRows *rows, const ChfColumn *columns, GError **error) {
    guint ours[CHF_IMPORT_MAX_COLUMNS];
    guint theirs[CHF_IMPORT_MAX_COLUMNS];
    guint count = 0;
    for (guint i = 0; columns[i].key != NULL; i++) {
        if (columns[i].type == CHF_COLUMN_NUMBER && rows->columns[i] >= 0) {
            ours[count] = i;
            theirs[count++] = (guint)rows->columns[i];
        }
    }
    if (count == 0) {
        return TRUE;
    }
    g_autofree double *amounts = chf_delimited_amounts(rows->table, theirs, count, error);
    gsize n_rows = chf_delimited_n_rows(rows->table);
    for (guint i = 0; amounts != NULL && i < count; i++) {
        double *numbers = rows->numbers[ours[i]] = g_new(double, n_rows);
        for (gsize row = 0; row < n_rows; row++) {
            numbers[row] = amounts[row * count + i];
        }
    }
    return amounts != NULL;
}

static gboolean read_numbers(ChfImportRows *rows, const ChfColumn *columns, GError **error) {
    for (guint i = 0; columns[i].key != NULL; i++) {
        if (columns[i].type == CHF_COLUMN_INTEGER && rows->columns[i] >= 0) {
            rows->numbers[i] =
                chf_delimited_numbers(rows->table, (guint)rows->columns[i], TRUE, error);
            if (rows->numbers[i] == NULL) {
                return FALSE;
            }
        }
    }
    return read_amounts(rows, columns, error);
}

typedef struct {
    guint runs, copies;
    GHashTable *checksums; /* of the runs' moves */
} Count;

static void count_run(const ChfOutcome *outcome, gpointer data) {
    Count *count = data;
    ChfBlob moves = outcome->moves;
    count->runs++;
    count->copies +=
        moves.length > 0 &&
        !g_hash_table_add(count->checksums,
                          g_compute_checksum_for_data(G_CHECKSUM_SHA256, moves.data, moves.length));
}

static const char *list_columns(const ChfImportPlan *plan) {
    g_autoptr(GString) keys = g_string_new(NULL);
    for (guint i = 0; plan->game->importer->columns[i].key != NULL; i++) {
        if (plan->columns[i] >= 0) {
            g_string_append_printf(keys, i > 0 ? " %s" : "%s",
                                   plan->game->importer->columns[i].key);
        }
    }
    return g_intern_string(keys->str);
}

static ChfCondition *import_cell(ChfImport *self, const ChfImportPlan *plan, JsonObject *varied,
                                 const ChfImportRows *rows, GError **error) {
    const ChfImporter *importer = plan->game->importer;
    g_autoptr(JsonObject) settings = json_object_new();
    json_object_set_string_member(settings, "game", plan->game->key);
    json_object_set_object_member(settings, "rules", chf_json_copy_object(plan->rules));
    gpointer runs = importer->read(rows, settings, error);
    ChfCondition *condition = runs != NULL ? chf_condition_new(varied, settings, error) : NULL;
    if (condition == NULL) {
        g_clear_pointer(&runs, importer->free);
        return NULL;
    }
    g_hash_table_insert(self->runs, condition, runs);
    g_autoptr(GHashTable) checksums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Count count = {.checksums = checksums};
    self->rows_left_out += importer->play(runs, condition, &(ChfOutcomeSink){count_run, &count});
    self->copies += count.copies;
    condition->imported = count.runs;
    condition->imported_columns = list_columns(plan);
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
    const ChfImporter *importer = plan->game->importer;
    g_autofree gpointer surveyed = cells != NULL && importer->survey != NULL
                                       ? importer->survey(rows, self->remarks, error)
                                       : NULL;
    if (cells == NULL || (importer->survey != NULL && surveyed == NULL)) {
        return NULL;
    }
    rows->surveyed = surveyed;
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
    self->runs = g_hash_table_new_full(NULL, NULL, NULL, plan->game->importer->free);
    self->remarks = g_string_new(NULL);
    ChfImportRows rows = {table, .factors = plan->factors, .n_factors = plan->n_factors};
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
    g_hash_table_unref(self->runs);
    g_string_free(self->remarks, TRUE);
    g_clear_pointer(&self->design, chf_design_unref);
    g_free(self);
}

static void give_runs(const ChfCondition *condition, const ChfOutcomeSink *sink,
                      gconstpointer data) {
    const ChfImport *self = data;
    condition->game->importer->play(g_hash_table_lookup(self->runs, condition), condition, sink);
}

ChfExperiment *chf_import_store(const ChfImport *self, ChfProject *project, GError **error) {
    return chf_imported_store(project, self->design, give_runs, self, error);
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
    g_string_append(text, self->remarks->str);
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
