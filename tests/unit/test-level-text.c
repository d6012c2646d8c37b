#include "chf-test-design.h"
#include "core/chf-level-text.h"

#define LONG "a long description of a thing, which alone fills the room in a legend"

static void test_lists_that_begin_alike_read_differently(void) {
    g_autoptr(ChfDesign) design =
        chf_test_design("{'game': 'naming', 'vary': {'rules.objects': [['lamp'], ['lamp', 'cup'], "
                        "['" LONG "', 'cup'], ['" LONG "', 'jug'], ['" LONG "', 'cup', 'jug']]}}");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < design->conditions->len; i++) {
        g_hash_table_add(seen, chf_condition_list_levels(design->conditions->pdata[i]));
    }
    g_assert_cmpuint(g_hash_table_size(seen), ==, 5);
    g_assert_true(g_hash_table_contains(seen, "lamp"));
    g_assert_true(g_hash_table_contains(seen, "lamp / cup"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level-text/lists", test_lists_that_begin_alike_read_differently);
    return g_test_run();
}
