#include "core/chf-random.h"

#include <gsl/gsl_cdf.h>

#define SIDE 8
#define DRAWS 64000

/* SplitMix64's first outputs from the seed 0. */
static void test_reference_values(void) {
    g_assert_cmphex(chf_random_at(0, 0), ==, 0xe220a8397b1dcdaf);
    g_assert_cmphex(chf_random_at(0, 1), ==, 0x6e789e6aa1b965f4);
    g_assert_cmphex(chf_random_at(0, 2), ==, 0x06c45d188009454f);
}

static void test_extremes_stay_in_range(void) {
    g_assert_cmpfloat(chf_random_unit(0), >, 0);
    g_assert_cmpfloat(chf_random_unit(G_MAXUINT64), <, 1);
    g_assert_cmpuint(chf_random_below(0, 7), ==, 0);
    g_assert_cmpuint(chf_random_below(G_MAXUINT64, 7), ==, 6);
}

typedef struct {
    guint64 one, other;
} Pair;

static Pair consecutive_draws(guint64 i) {
    return (Pair){chf_random_at(1, 2 * i), chf_random_at(1, 2 * i + 1)};
}

static Pair halves_of_a_draw(guint64 i) {
    return (Pair){chf_random_at(1, i), chf_random_at(1, i) << 32};
}

static Pair neighbouring_branches(guint64 i) {
    return (Pair){chf_random_at(chf_stream_branch(1, 2 * i), 0),
                  chf_random_at(chf_stream_branch(1, 2 * i + 1), 0)};
}

static Pair stream_and_branch(guint64 i) {
    return (Pair){chf_random_at(1, i), chf_stream_branch(1, i)};
}

static Pair neighbouring_seeds(guint64 i) {
    return (Pair){chf_random_at(chf_stream_named(1, "scenario"), i),
                  chf_random_at(chf_stream_named(2, "scenario"), i)};
}

static Pair reordered_names(guint64 i) {
    return (Pair){chf_random_at(chf_stream_named(1, "12"), i),
                  chf_random_at(chf_stream_named(1, "21"), i)};
}

static const struct {
    const char *path;
    Pair (*draw)(guint64 i);
} pairings[] = {
    {"/random/independent/draws", consecutive_draws},
    {"/random/independent/halves", halves_of_a_draw},
    {"/random/independent/branches", neighbouring_branches},
    {"/random/independent/parent", stream_and_branch},
    {"/random/independent/seeds", neighbouring_seeds},
    {"/random/independent/names", reordered_names},
};

static void test_uniform_and_independent(gconstpointer index) {
    guint counts[SIDE * SIDE] = {0};
    for (guint i = 0; i < DRAWS; i++) {
        Pair pair = pairings[GPOINTER_TO_SIZE(index)].draw(i);
        counts[chf_random_below(pair.one, SIDE) * SIDE + chf_random_below(pair.other, SIDE)]++;
    }
    double expected = (double)DRAWS / (SIDE * SIDE);
    double chi_square = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
        chi_square += (counts[i] - expected) * (counts[i] - expected) / expected;
    }
    g_assert_cmpfloat_with_epsilon(gsl_cdf_chisq_P(chi_square, SIDE * SIDE - 1), 0.5, 0.4995);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/random/reference", test_reference_values);
    g_test_add_func("/random/extremes", test_extremes_stay_in_range);
    for (gsize i = 0; i < G_N_ELEMENTS(pairings); i++) {
        g_test_add_data_func(pairings[i].path, GSIZE_TO_POINTER(i), test_uniform_and_independent);
    }
    return g_test_run();
}
