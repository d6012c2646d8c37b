#include "analysis/chf-kappa.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* The expected values are those of cohens_kappa() in statsmodels 0.15. */
static const guint table[3][3] = {{106, 10, 4}, {22, 28, 10}, {2, 12, 6}};
#define N_RUNS 200

static ChfEstimate estimate(guint copies, ChfKappaWeights weights) {
    g_autoptr(GArray) ratings = g_array_new(FALSE, FALSE, sizeof(ChfRating));
    for (guint8 cell = 0; cell < 9; cell++) {
        for (guint i = 0; i < table[cell / 3][cell % 3] * copies; i++) {
            ChfRating rating = {ratings->len / copies, cell / 3, cell % 3};
            g_array_append_val(ratings, rating);
        }
    }
    return chf_estimate_kappa((gpointer)ratings->data, ratings->len, weights);
}

static void check(ChfEstimate given, double kappa, double variance) {
    double margin = gsl_cdf_tdist_Pinv(0.975, N_RUNS - 1) * sqrt(variance * N_RUNS / (N_RUNS - 1));
    g_assert_cmpint(given.n, ==, N_RUNS);
    g_assert_cmpfloat_with_epsilon(given.estimate, kappa, 1e-12);
    g_assert_cmpfloat_with_epsilon(given.low, kappa - margin, 1e-10);
    g_assert_cmpfloat_with_epsilon(given.high, kappa + margin, 1e-10);
}

/* Units that only repeat others of their run add no precision. */
static void test_known_values(void) {
    for (guint copies = 1; copies <= 5; copies += 4) {
        check(estimate(copies, CHF_KAPPA_PLAIN), 0.4285714285714285, 0.0028848720440557184);
        check(estimate(copies, CHF_KAPPA_QUADRATIC), 0.5666666666666667, 0.0030987414266117953);
    }
}

static void test_perfect_agreement_claims_no_certainty(void) {
    const ChfRating ratings[] = {{1, 0, 0}, {2, 1, 1}, {3, 1, 1}};
    ChfEstimate kappa = chf_estimate_kappa(ratings, G_N_ELEMENTS(ratings), CHF_KAPPA_PLAIN);
    g_assert_cmpfloat(kappa.estimate, ==, 1);
    g_assert_true(isnan(kappa.low) && isnan(kappa.high) && kappa.note != NULL);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/kappa/known-values", test_known_values);
    g_test_add_func("/kappa/perfect-agreement", test_perfect_agreement_claims_no_certainty);
    return g_test_run();
}
