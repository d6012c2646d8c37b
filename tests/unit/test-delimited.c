#include "core/chf-delimited-numbers.h"
#include "core/chf-number.h"

#include <math.h>

/* "heading|heading/line:cell|cell/…", or the error's message. */
static char *describe(const char *bytes, gsize length, ChfDelimitedLayout layout) {
    g_autoptr(GError) error = NULL;
    g_autoptr(ChfDelimited) table = chf_delimited_parse(bytes, length, layout, &error);
    GString *text = g_string_new(table == NULL ? error->message : NULL);
    for (guint i = 0; table != NULL && i < chf_delimited_n_columns(table); i++) {
        g_string_append_printf(text, "%s%s", i > 0 ? "|" : "", chf_delimited_heading(table, i));
    }
    for (guint row = 0; table != NULL && row < chf_delimited_n_rows(table); row++) {
        g_string_append_printf(text, "/%u", chf_delimited_line(table, row));
        for (guint i = 0; i < chf_delimited_width(table, row); i++) {
            g_string_append_printf(text, "%c%s", i > 0 ? '|' : ':',
                                   chf_delimited_cell(table, row, i));
        }
    }
    return g_string_free(text, FALSE);
}

static void test_headed(void) {
    static const char *const cases[][2] = {
        {"a,b\n1,2", "a|b/2:1|2"},
        {"\uFEFF\"a\" , b\r\n\r\n,\r\n 1\u00A0,\" 2\"\r\n", "a|b/4:1|2"},
        {"a\tb\r\t2\r", "a|b/2:|2"},
        {"a;b\n1,5;2,5\n3,5;4,5\n", "a|b/2:1,5|2,5/3:3,5|4,5"},
        {"Prices, in euros\na;b\n1,5;2\n", "a|b/3:1,5|2"},
        {"A title;;\n;;\na;b;c\n1;2;\n", "a|b|c/4:1|2"},
        {"Saved,today\na,b,c\n1,2,3\n", "a|b|c/3:1|2|3"},
        {"sep=,\na;b,c\n1;2,3\n", "a;b|c/3:1;2|3"},
        {"a,b\n\"x,\"\"y\"\"\r\nz\",1\n5\" nail,2\n", "a|b/2:x,\"y\"\nz|1/4:5\" nail|2"},
        {",a,b\n0,1,2\n", "|a|b/2:0|1|2"},
        {"a,b\n1,2\n1,2,5\n", "line 3: there are 3 cells, but the header on line 1 has only 2"},
        {"a,b\n1,2,5\n3,4,5\n", "line 2: there are 3 cells, but the header on line 1 has only 2"},
        {"a,b\n1,2\n\"3,4\n5,\"6\"\n", "line 3: a quotation mark is opened and not closed"},
        {"a,b\n1,\"2", "line 2: a quotation mark is opened and not closed"},
        {"a,b\n1,caf\xE9\n", "line 2: this is not UTF-8 text; save the file as “CSV UTF-8”"},
        {"a,b\n", "there are no rows below the header"},
        {" \n\n", "the file is empty"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *read = describe(cases[i][0], strlen(cases[i][0]), CHF_DELIMITED_HEADED);
        g_assert_cmpstr(read, ==, cases[i][1]);
    }
}

static void test_plain(void) {
    const char *text = "# from, to\n 1  2 \n2 3 0.5\n";
    g_autofree char *read = describe(text, strlen(text), CHF_DELIMITED_PLAIN);
    g_assert_cmpstr(read, ==, "/1:#|from,|to/2:1|2/3:2|3|0.5");
}

static void test_utf16(void) {
    g_autofree char *little = describe("\xFF\xFEx\0\t\0y\0\n\0\x0D\x54", 12, CHF_DELIMITED_HEADED);
    g_autofree char *big = describe("\xFE\xFF\0x\0\t\0y\0\n\x54\x0D", 12, CHF_DELIMITED_HEADED);
    g_assert_cmpstr(little, ==, "x|y/2:名");
    g_assert_cmpstr(big, ==, little);
}

static void test_any_cells_read_back(void) {
    static const char *const pieces[] = {"x", ",", ";", "\t", "\"", "\n", " ", "名", "|", "1"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 300; trial++) {
        char separator = ",;\t"[trial % 3];
        g_autoptr(GString) file = g_string_new(NULL);
        g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
        g_string_printf(file, "a%cb%cc\n", separator, separator);
        for (int i = 0; i < 12; i++) {
            GString *cell = g_string_new("<");
            for (int n = g_rand_int_range(random, 0, 5); n > 0; n--) {
                g_string_append(cell, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
            }
            g_ptr_array_add(cells, g_strconcat(cell->str, ">", NULL));
            g_string_replace(cell, "\"", "\"\"", 0);
            g_string_append_printf(file, "\"%s>\"%c", cell->str, i % 3 < 2 ? separator : '\n');
            g_string_free(cell, TRUE);
        }
        g_autoptr(ChfDelimited) table =
            chf_delimited_parse(file->str, file->len, CHF_DELIMITED_HEADED, NULL);
        g_assert_cmpuint(chf_delimited_n_rows(table), ==, 4);
        for (guint i = 0; i < cells->len; i++) {
            g_assert_cmpstr(chf_delimited_cell(table, i / 3, i % 3), ==, cells->pdata[i]);
        }
    }
}

static void test_find(void) {
    const char *text = "Agent A,name,NAME,x,x\n1,2,3,4,5";
    g_autoptr(ChfDelimited) table =
        chf_delimited_parse(text, strlen(text), CHF_DELIMITED_HEADED, NULL);
    g_assert_cmpint(chf_delimited_find(table, "agent_a", NULL), ==, 0);
    g_assert_cmpint(chf_delimited_find(table, "NAME", NULL), ==, 2);
    g_assert_cmpint(chf_delimited_find(table, "Name", NULL), ==, -1);
    g_assert_cmpint(chf_delimited_find(table, "x", NULL), ==, -1);
    g_assert_cmpint(chf_delimited_find(table, "y", NULL), ==, -1);
}

static void test_numbers(void) {
    static const struct {
        const char *file, *expected;
        gboolean whole;
    } cases[] = {
        {"x,y\n1.234,a\n,a\nNA,a", "1.234 - - "},
        {"x;y\n1,234;a\n−0,5;a\n1.000,25;a", "1.234 -0.5 1000.25 "},
        {"x,y\n\"1,234\",a\n2.5e1,a\n.5,a", "1234 25 0.5 "},
        {"x;y\n1.234;a\n2,0;a\n1 000;a", "1234 2 1000 ", TRUE},
        {"x,y\n\"1,234\",a\n7,a", "1234 7 ", TRUE},
        {"x,y\n7,a\n\"1,234\",a", "line 3: “1,234” may have"},
        {"x;y\n1.234;a", "line 2: “1.234” may have"},
        {"x;y\n1.5;a\n1,5;a", "line 3: “1,5” in the column “x” is not a number"},
        {"x,y\n0x10,a", "line 2: “0x10”"},
        {"x,y\n1e999,a", "line 2: “1e999”"},
        {"x,y\n1.5,a", "line 2: “1.5” in the column “x” is not a whole", TRUE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ChfDelimited) table =
            chf_delimited_parse(cases[i].file, strlen(cases[i].file), CHF_DELIMITED_HEADED, NULL);
        g_autoptr(GError) error = NULL;
        g_autofree double *numbers = chf_delimited_numbers(table, 0, cases[i].whole, &error);
        g_autoptr(GString) text = g_string_new(numbers == NULL ? error->message : NULL);
        for (guint row = 0; numbers != NULL && row < chf_delimited_n_rows(table); row++) {
            g_autofree char *number = isnan(numbers[row]) ? NULL : chf_number_text(numbers[row]);
            g_string_append_printf(text, "%s ", number != NULL ? number : "-");
        }
        g_assert_cmpstr(g_string_truncate(text, strlen(cases[i].expected))->str, ==,
                        cases[i].expected);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/delimited/headed", test_headed);
    g_test_add_func("/delimited/plain", test_plain);
    g_test_add_func("/delimited/utf16", test_utf16);
    g_test_add_func("/delimited/any-cells-read-back", test_any_cells_read_back);
    g_test_add_func("/delimited/find", test_find);
    g_test_add_func("/delimited/numbers", test_numbers);
    return g_test_run();
}
