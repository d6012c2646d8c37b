#include "run/chf-import-cells.h"

#include "core/chf-delimited-numbers.h"
#include "core/chf-error.h"
#include "core/chf-factor.h"
#include "core/chf-sweep.h"

#include <glib/gi18n.h>

#define MAX_LABEL_CHARACTERS 200

static void free_cell(gpointer data) {
    ChfImportCell *cell = data;
    json_object_unref(cell->varied);
    g_array_unref(cell->rows);
    g_free(cell);
}

static ChfImportCell *add_cell(GPtrArray *cells, JsonObject *varied) {
    ChfImportCell cell = {varied, g_array_new(FALSE, FALSE, sizeof(guint))};
    g_ptr_array_add(cells, g_memdup2(&cell, sizeof cell));
    return cells->pdata[cells->len - 1];
}

/* With a dot it would pass for a setting's path, and the tables have columns of their own. */
static char *name_factor(const ChfGame *game, const char *heading) {
    g_autofree char *name = g_strdelimit(g_strdup(heading), ".\r\n", '_');
    return g_strconcat(chf_sweep_is_column(game, name) ? "source_" : "", name, NULL);
}

/* NULL unless every level is a number, and no two spellings, like 3.1 and 3.10, are the same. */
static double *read_numeric_levels(const ChfDelimited *table, guint column) {
    g_autofree double *numbers = chf_delimited_numbers(table, column, FALSE, NULL);
    g_autoptr(GHashTable) spellings = g_hash_table_new(g_double_hash, g_double_equal);
    for (guint row = 0; numbers != NULL && row < chf_delimited_n_rows(table); row++) {
        const char *text = chf_delimited_cell(table, row, column);
        numbers[row] += 0.0; /* -0 hashes apart from 0 */
        const char *earlier = g_hash_table_lookup(spellings, &numbers[row]);
        if (!(fabs(numbers[row]) < 1e15) || (earlier != NULL && !g_str_equal(earlier, text)) ||
            g_hash_table_size(spellings) > CHF_MAX_CONDITIONS) {
            return NULL;
        }
        g_hash_table_insert(spellings, &numbers[row], (gpointer)text);
    }
    return g_steal_pointer(&numbers);
}

typedef struct {
    const ChfDelimited *table;
    guint column;
    const char *name;
    const double *numbers;
    JsonObject *levels; /* as in a named factor */
    GPtrArray *parts;
} Parting;

static ChfImportCell *add_part(const Parting *self, const ChfImportCell *whole, guint row,
                               GError **error) {
    const char *text = chf_delimited_cell(self->table, row, self->column);
    if (*text == '\0' || g_utf8_strlen(text, -1) > MAX_LABEL_CHARACTERS) {
        chf_delimited_refuse(self->table, row, error,
                             _("the factor “%s” needs a level of 1 to 200 characters"), self->name);
        return NULL;
    }
    if (self->parts->len == CHF_MAX_CONDITIONS) {
        chf_refuse(error, _("with the factor “%s” there are more than 2,000 conditions"),
                   self->name);
        return NULL;
    }
    JsonNode *level =
        self->numbers != NULL ? chf_json_new_number(self->numbers[row]) : chf_json_new_string(text);
    g_autofree char *label = chf_json_display(level);
    json_object_set_object_member(self->levels, label, json_object_new());
    ChfImportCell *part = add_cell(self->parts, chf_json_copy_object(whole->varied));
    json_object_set_member(part->varied, self->name, level);
    return part;
}

static gboolean part_cell(const Parting *self, const ChfImportCell *whole, GError **error) {
    g_autoptr(GHashTable) by_level = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < whole->rows->len; i++) {
        guint row = g_array_index(whole->rows, guint, i);
        const char *text = chf_delimited_cell(self->table, row, self->column);
        ChfImportCell *part = g_hash_table_lookup(by_level, text);
        if (part == NULL) {
            part = add_part(self, whole, row, error);
            if (part == NULL) {
                return FALSE;
            }
            g_hash_table_insert(by_level, (gpointer)text, part);
        }
        g_array_append_val(part->rows, row);
    }
    return TRUE;
}

static GPtrArray *part_by(const ChfDelimited *table, guint column, const char *name,
                          GPtrArray *cells, JsonObject *vary, GError **error) {
    if (*name == '\0' || g_utf8_strlen(name, -1) > MAX_LABEL_CHARACTERS) {
        chf_refuse(error, _("a factor’s column needs a heading of 1 to 200 characters"));
        return NULL;
    }
    if (json_object_has_member(vary, name)) {
        chf_refuse(error, _("the factor “%s” is there twice"), name);
        return NULL;
    }
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(free_cell);
    g_autofree double *numbers = read_numeric_levels(table, column);
    Parting parting = {table, column, name, numbers, json_object_new(), parts};
    json_object_set_object_member(vary, name, json_object_new());
    json_object_set_object_member(json_object_get_object_member(vary, name), "levels",
                                  parting.levels);
    for (guint i = 0; i < cells->len; i++) {
        if (!part_cell(&parting, cells->pdata[i], error)) {
            return NULL;
        }
    }
    return chf_delimited_check_spellings(table, column, error) ? g_steal_pointer(&parts) : NULL;
}

GPtrArray *chf_import_cells(const ChfDelimited *table, const ChfImportPlan *plan, JsonObject *vary,
                            GError **error) {
    GPtrArray *cells = g_ptr_array_new_with_free_func(free_cell);
    ChfImportCell *all = add_cell(cells, json_object_new());
    for (guint row = 0; row < chf_delimited_n_rows(table); row++) {
        g_array_append_val(all->rows, row);
    }
    for (guint i = 0; cells != NULL && i < plan->n_factors; i++) {
        g_autoptr(GPtrArray) wholes = cells;
        g_autofree char *name = name_factor(plan->game, plan->factors[i].name);
        cells = part_by(table, plan->factors[i].column, name, wholes, vary, error);
    }
    return cells;
}
