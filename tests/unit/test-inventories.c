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
    chf_inventories_learn(&inventories, 3, GLOW);

    double consensus = 0;
    double entropy = 0;
    chf_inventories_census(&inventories, &consensus, &entropy);
    g_assert_cmpfloat(consensus, ==, 0.5);
    g_assert_cmpfloat(entropy, ==, 1);
    chf_inventories_clear(&inventories);
}

/* Names outnumber a sieve's bits, so many share one. */
static void test_holds_agrees_with_a_plain_list(void) {
    enum { N_NAMES = 3000, N_CHANGES = 20000 };
    ChfInventories inventories;
    chf_inventories_init(&inventories, 1, FALSE);
    gboolean held[N_NAMES] = {FALSE};
    for (guint64 i = 0; i < N_CHANGES; i++) {
        guint32 name = 1 + chf_random_below(chf_random_at(1, i), N_NAMES - 1);
        g_assert_cmpint(chf_inventories_holds(&inventories, 0, name), ==, held[name]);
        if (!held[name]) {
            chf_inventories_coin(&inventories, 0, name);
        } else if (i % 100 > 0) {
            chf_inventories_drop(&inventories, 0, chf_inventories_place(&inventories, 0, name));
        } else {
            chf_inventories_collapse(&inventories, 0, name);
            memset(held, 0, sizeof held);
        }
        held[name] = !held[name];
    }
    chf_inventories_clear(&inventories);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/inventories/revived", test_name_revived_between_censuses_counts_once);
    g_test_add_func("/inventories/holds", test_holds_agrees_with_a_plain_list);
    return g_test_run();
}
