/* Reads any bytes as delimited text. */
#include "chf-fuzz.h"
#include "core/chf-delimited-numbers.h"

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
    }
    return 0;
}
