#include "games/naming/chf-inventories.h"

enum { N_AGENTS = 4, LAMP = N_AGENTS, GLOW };

/* Too rare in whole runs for the tests that replay them to meet. */
static void test_name_revived_between_censuses_counts_once(void) {
    ChfInventories inventories;
    chf_inventories_init(&inventories, N_AGENTS, FALSE);
    chf_inventories_coin(&inventories, 0, GLOW);
    chf_inventories_coin(&inventories, 1, LAMP);
    g_assert_false(chf_inventories_meet(&inventories, 1, 0, LAMP));
    g_assert_true(chf_inventories_meet(&inventories, 1, 0, LAMP));
    g_assert_cmpint(inventories.names, ==, 1);
    chf_inventories_coin(&inventories, 2, GLOW);
    g_assert_false(chf_inventories_meet(&inventories, 2, 3, GLOW));

    double consensus = 0;
    double entropy = 0;
    chf_inventories_census(&inventories, &consensus, &entropy);
    g_assert_cmpfloat(consensus, ==, 0.5);
    g_assert_cmpfloat(entropy, ==, 1);
    chf_inventories_clear(&inventories);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/inventories/revived", test_name_revived_between_censuses_counts_once);
    return g_test_run();
}
