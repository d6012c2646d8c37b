#include "core/chf-number.h"
#include "core/chf-shares.h"

#include <math.h>

#define SEED 4
#define TRIALS 300

static const char *const cars[] = {"peach", "medium", "lemon", NULL};

static ChfShares read_cars(const char *text) {
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(JsonObject) given = chf_json_parse_object(quoted, -1, NULL);
    ChfShares shares;
    chf_shares_init(&shares, cars, given);
    return shares;
}

static void assert_shares(const ChfShares *shares, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < shares->n; i++) {
        chf_number_append(g_string_append(text, i > 0 ? " " : ""), chf_shares_get(shares, i));
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_a_drag_rescales_the_others(void) {
    ChfShares shares = read_cars("{'peach': 0.2, 'medium': 0.5, 'lemon': 0.3}");
    chf_shares_set(&shares, 1, 0.6);
    assert_shares(&shares, "0.16 0.6 0.24");
    chf_shares_set(&shares, 1, 1);
    assert_shares(&shares, "0 1 0");
    chf_shares_set(&shares, 1, 0.99);
    assert_shares(&shares, "0.004 0.99 0.006");
    chf_shares_set(&shares, 1, 0);
    assert_shares(&shares, "0.4 0 0.6");
    chf_shares_set(&shares, 1, 0.5);
    assert_shares(&shares, "0.2 0.5 0.3");
}

static void test_wrong_weights_are_repaired(void) {
    ChfShares shares = read_cars("{'peach': 0.2, 'medium': 0.5, 'lemon': 0.4}");
    chf_shares_set(&shares, 2, 0.3);
    assert_shares(&shares, "0.2 0.5 0.3");
    shares = read_cars("{'PEACH': 20, 'medium': -1, 'lemon': 60, 'plum': 20}");
    chf_shares_scale(&shares);
    assert_shares(&shares, "0.25 0 0.75");
    shares = read_cars("{'peach': 'many'}");
    chf_shares_scale(&shares);
    assert_shares(&shares, "0.34 0.33 0.33");
    shares = read_cars("{'peach': 1e300, 'lemon': 1e300}");
    chf_shares_set(&shares, 1, 0.000002);
    assert_shares(&shares, "0.499999 2e-06 0.499999");
}

static void stir(ChfShares *shares, GRand *random) {
    static const int scales[] = {1, 10, 100, 1000, 1000000};
    int scale = scales[g_rand_int_range(random, 0, G_N_ELEMENTS(scales))];
    guint place = g_rand_int_range(random, 0, (int)shares->n);
    double share = (double)g_rand_int_range(random, 0, scale + 1) / scale;
    chf_shares_set(shares, place, share);
    g_assert_cmpfloat(chf_shares_get(shares, place), ==, share);
}

static ChfShares new_shares(GRand *random) {
    ChfShares shares = {.n = g_rand_int_range(random, 2, CHF_LIST_MAX_ITEMS + 1)};
    shares.n = g_rand_boolean(random) ? shares.n : 2 + shares.n % 4;
    chf_shares_scale(&shares);
    return shares;
}

static void test_the_sum_stays_1(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int trial = 0; trial < TRIALS; trial++) {
        ChfShares shares = new_shares(random);
        for (int move = 0; move < 30; move++) {
            stir(&shares, random);
            double millionths = 0;
            for (guint i = 0; i < shares.n; i++) {
                double share = chf_shares_get(&shares, i);
                g_assert_true(share >= 0 && round(share * 1e6) / 1e6 == share);
                millionths += round(share * 1e6);
            }
            g_assert_cmpfloat(millionths, ==, 1e6);
        }
    }
}

static void test_any_mix_is_reached_in_turn(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int trial = 0; trial < TRIALS; trial++) {
        ChfShares shares = new_shares(random);
        int wanted[CHF_LIST_MAX_ITEMS] = {0};
        for (int point = 0; point < 100; point++) {
            wanted[g_rand_int_range(random, 0, (int)shares.n)]++;
        }
        for (int move = 0; move < trial % 10; move++) {
            stir(&shares, random);
        }
        for (guint i = 1; i < shares.n; i++) {
            guint place = (trial + i) % shares.n;
            chf_shares_set(&shares, place, g_rand_double(random)); /* on the way there */
            chf_shares_set(&shares, place, wanted[place] / 100.0);
        }
        for (guint i = 0; i < shares.n; i++) {
            g_assert_cmpfloat(chf_shares_get(&shares, i), ==, wanted[i] / 100.0);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shares/drag", test_a_drag_rescales_the_others);
    g_test_add_func("/shares/repair", test_wrong_weights_are_repaired);
    g_test_add_func("/shares/sum", test_the_sum_stays_1);
    g_test_add_func("/shares/reach", test_any_mix_is_reached_in_turn);
    return g_test_run();
}
