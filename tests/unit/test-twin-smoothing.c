#include "games/naming/chf-naming-twin-smoothing.h"

#include <math.h>

static void test_thin_sizes_follow_their_neighbours(void) {
    const double yeses[] = {800, 0, 2, 790, 0};
    const double trials[] = {1000, 0, 2, 1000, 1};
    double rates[G_N_ELEMENTS(yeses)];
    chf_smooth_rates(1, yeses, trials, G_N_ELEMENTS(yeses), rates);
    for (gsize i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_assert_cmpfloat_with_epsilon(rates[i], 0.795, 0.02);
    }
}

static void test_a_well_measured_jump_stays(void) {
    const double yeses[] = {200, 0, 0, 150};
    const double trials[] = {200, 2000, 500, 300};
    double rates[G_N_ELEMENTS(yeses)];
    chf_smooth_rates(0, yeses, trials, G_N_ELEMENTS(yeses), rates);
    for (gsize i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_assert_cmpfloat_with_epsilon(rates[i], yeses[i] / trials[i], 0.01);
    }
}

/* Whatever the counts, the yeses that the rates predict add up. */
static void test_totals_are_kept(void) {
    enum { MOST = 40 };
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int draw = 0; draw < 300; draw++) {
        double yeses[MOST];
        double trials[MOST];
        double rates[MOST];
        guint n = g_rand_int_range(random, 1, MOST);
        double total = 0;
        for (guint i = 0; i < n; i++) {
            trials[i] = (i == 0) + floor(pow(10, g_rand_double_range(random, -1, 7)));
            yeses[i] = round(trials[i] * CLAMP(draw % 5 / 4.0 + 0.3 * sin(i * draw), 0, 1));
            total += trials[i];
        }
        chf_smooth_rates(draw % 3, yeses, trials, n, rates);
        double excess = 0;
        for (guint i = 0; i < n; i++) {
            g_assert_true(rates[i] >= 0 && rates[i] <= 1);
            excess += rates[i] * trials[i] - yeses[i];
        }
        g_assert_cmpfloat(fabs(excess), <=, 0.5 + 1e-9 * total);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/twin-smoothing/thin", test_thin_sizes_follow_their_neighbours);
    g_test_add_func("/twin-smoothing/jump", test_a_well_measured_jump_stays);
    g_test_add_func("/twin-smoothing/totals", test_totals_are_kept);
    return g_test_run();
}
