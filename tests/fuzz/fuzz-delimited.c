/* Reads any bytes as delimited text, and imports that as each game that can be imported. */
#include "chf-fuzz.h"
#include "core/chf-delimited-numbers.h"
#include "run/chf-import.h"

static void check(const ChfDelimited *table) {
    for (guint row = 0, line = 0; row < chf_delimited_n_rows(table); row++) {
        g_assert_cmpuint(chf_delimited_line(table, row), >, line);
        line = chf_delimited_line(table, row);
        guint width = chf_delimited_width(table, row);
        g_assert_cmpstr(chf_delimited_cell(table, row, width - 1), !=, "");
        for (guint column = 0; column < width; column++) {
            g_assert_true(g_utf8_validate(chf_delimited_cell(table, row, column), -1, NULL));
        }
    }
    for (guint column = 0; column < MIN(chf_delimited_n_columns(table), 4); column++) {
        g_autoptr(GError) error = NULL;
        g_autofree double *numbers = chf_delimited_numbers(table, column, column % 2 == 1, &error);
        g_assert_true(numbers != NULL || g_utf8_validate(error->message, -1, NULL));
        int found = chf_delimited_find(table, chf_delimited_heading(table, column), NULL);
        g_assert_true(found == -1 || found == (int)column);
    }
}

static void import(const ChfDelimited *table, const ChfGame *game) {
    g_autoptr(JsonObject) rules = json_object_new();
    ChfImportPlan plan = {"fuzz", game, .rules = rules};
    for (guint i = 0; game->importer->columns[i].key != NULL; i++) {
        plan.columns[i] = chf_import_guess_column(table, game->importer, i);
        if (plan.columns[i] < 0 && chf_importer_requires(game->importer, i)) {
            return;
        }
    }
    int factor = chf_delimited_find(table, "arm", NULL);
    plan.factors[0] = (ChfImportFactor){(guint)factor, "arm"};
    plan.n_factors = factor >= 0;
    g_autoptr(GError) error = NULL;
    g_autoptr(ChfImport) read = chf_import_new(table, &plan, NULL, &error);
    g_assert_true(read != NULL ? chf_design_count_runs(read->design) > 0
                               : g_utf8_validate(error->message, -1, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (int layout = CHF_DELIMITED_PLAIN; layout <= CHF_DELIMITED_HEADED; layout++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(ChfDelimited) table =
            chf_delimited_parse((const char *)data, size, layout, &error);
        if (table != NULL) {
            check(table);
        } else {
            g_assert_true(g_utf8_validate(error->message, -1, NULL));
        }
        for (const ChfGame *const *game = chf_games;
             table != NULL && layout == CHF_DELIMITED_HEADED && *game != NULL; game++) {
            if ((*game)->importer != NULL) {
                import(table, *game);
            }
        }
    }
    return 0;
}
