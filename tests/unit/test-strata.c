/* Stratified estimates from too few runs. test-coverage.c simulates those from enough. */
#include "analysis/chf-points.h"
#include "core/chf-game.h"

#define KINDS 3

static const char *const names[] = {"a", "b", "c", NULL};
static const ChfStrata strata = {0, {0.1, 0.6, 0.3}};

static ChfSampling empty_sample(void) {
    return (ChfSampling){&strata, names, KINDS};
}

static guint count_run(ChfSampling *sample, guint kind) {
    return chf_sampling_add(sample, &(ChfOutcome){.values = &(ChfValue){.text = names[kind]}});
}

static void test_thin_strata(void) {
    ChfSampling sample = empty_sample();
    ChfMoments moments[KINDS] = {0};
    for (guint run = 0; run < 4; run++) {
        chf_moments_add(&moments[count_run(&sample, run % 2)], run % 2, 1);
    }
    g_assert_true(isnan(chf_sampling_mean(&sample, moments).estimate));
    g_assert_true(isnan(chf_sampling_ratio(&sample, moments).estimate));
    g_assert_cmpstr(chf_sampling_proportion(&sample, moments).note, ==,
                    "a stratum has no valid runs");

    chf_moments_add(&moments[count_run(&sample, 2)], 1, 1);
    ChfEstimate mean = chf_sampling_mean(&sample, moments);
    g_assert_cmpfloat_with_epsilon(mean.estimate, 0.9, 1e-12);
    g_assert_cmpstr(mean.note, ==, "a stratum has only one run");

    chf_moments_add(&moments[count_run(&sample, 2)], 1, 1);
    g_assert_cmpstr(chf_sampling_mean(&sample, moments).note, ==, "no variance");
    ChfEstimate share = chf_sampling_proportion(&sample, moments);
    g_assert_true(share.n == 6 && share.low < 0.5 && share.high > 0.9 && share.high < 1);
}

static void test_slopes_without_an_interval(void) {
    static const double xs[] = {3, 3, 5, 5};
    static const char *const notes[] = {"its predictor never varies", "its predictor never varies",
                                        "one run decides the slope", "no variance"};
    ChfPoints points = {0};
    for (guint i = 0; i < G_N_ELEMENTS(xs); i++) {
        chf_points_add(&points, xs[i], 0.1 * xs[i], i + 1, 0);
        g_assert_cmpstr(chf_points_fit(&points, &CHF_PLAIN_SAMPLING).slope.note, ==, notes[i]);
    }
    g_assert_cmpfloat_with_epsilon(chf_points_fit(&points, &CHF_PLAIN_SAMPLING).slope.estimate, 0.1,
                                   1e-12);
    chf_points_clear(&points);
}

static void test_a_slope_needs_runs_off_the_commonest_value(void) {
    for (guint lies_first = FALSE; lies_first <= TRUE; lies_first++) {
        for (guint lies = 14; lies <= 15; lies++) {
            ChfPoints points = {0};
            for (guint i = 0; i < 200; i++) {
                gboolean is_lie = (lies_first ? i : 199 - i) < lies;
                chf_points_add(&points, is_lie ? 1 + i % 2 : 0, i % 7, i + 1, 0);
            }
            ChfEstimate slope = chf_points_fit(&points, &CHF_PLAIN_SAMPLING).slope;
            g_assert_true(isfinite(slope.estimate) && isnan(slope.low) == (lies < 15));
            g_assert_cmpstr(slope.note, ==,
                            lies < 15 ? "too few runs differ in its predictor" : NULL);
            chf_points_clear(&points);
        }
    }
}

/* These estimators have no weights, so a game with strata must not use them. */
static void test_every_stratified_metric_has_weights(void) {
    guint checked = 0;
    for (const ChfGame *const *game = chf_games; *game != NULL; game++) {
        for (const ChfMetric *metric = (*game)->metrics;
             (*game)->strata != NULL && metric->key != NULL; metric++) {
            g_assert_cmpint(metric->estimator, !=, CHF_ESTIMATOR_MEDIAN_TIME);
            g_assert_false(metric->of_decisions);
            checked++;
        }
    }
    g_assert_cmpuint(checked, >, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/strata/thin", test_thin_strata);
    g_test_add_func("/strata/slopes", test_slopes_without_an_interval);
    g_test_add_func("/strata/weights", test_every_stratified_metric_has_weights);
    g_test_add_func("/strata/few-carriers", test_a_slope_needs_runs_off_the_commonest_value);
    return g_test_run();
}
