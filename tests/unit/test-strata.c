/* Stratified estimates, by simulation from populations whose true values are known. */
#include "analysis/chf-points.h"

#define TRIALS 2000
#define KINDS 3

static const char *const names[] = {"a", "b", "c", NULL};
static const ChfStrata strata = {0, {0.1, 0.6, 0.3}};

static ChfSampling empty_sample(void) {
    return (ChfSampling){&strata, names, KINDS};
}

static guint count_run(ChfSampling *sample, guint kind) {
    return chf_sampling_add(sample, &(ChfOutcome){.values = &(ChfValue){.text = names[kind]}});
}

static double normal(GRand *random) {
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

typedef enum { MEAN, PROPORTION, RATIO, SLOPE } Target;

typedef struct {
    const char *name;
    Target target;
    guint runs; /* of each kind */
    double inside[KINDS], level[KINDS];
    double most; /* coverage that is allowed */
} Case;

/* A slope's x is the kind plus a coin's toss, and its y is x squared plus uneven noise. */
static double true_slope(const Case *c) {
    double sums[5] = {0};
    for (guint i = 0; i < 2 * KINDS; i++) {
        guint kind = i / 2;
        double weight = strata.weights[kind] * c->inside[kind];
        double x = kind + i % 2;
        for (int power = 0; power < 4; power++) {
            sums[power] += weight * pow(x, power);
        }
    }
    return (sums[3] - sums[1] * sums[2] / sums[0]) / (sums[2] - sums[1] * sums[1] / sums[0]);
}

static double truth(const Case *c) {
    double above = 0;
    double below = 0;
    for (guint kind = 0; kind < KINDS; kind++) {
        double weight =
            strata.weights[kind] * c->inside[kind] * (c->target == RATIO ? kind + 2.5 : 1);
        above += weight * c->level[kind];
        below += weight;
    }
    return c->target == SLOPE ? true_slope(c) : above / below;
}

static ChfEstimate simulate(const Case *c, GRand *random) {
    ChfSampling sample = empty_sample();
    ChfMoments moments[KINDS] = {0};
    ChfPoints points = {0};
    for (guint run = 0; run < KINDS * c->runs; run++) {
        guint kind = count_run(&sample, run % KINDS);
        if (g_rand_double(random) >= c->inside[kind]) {
            continue;
        }
        guint tries = c->target == RATIO ? kind + g_rand_int_range(random, 1, 5) : 1;
        double hits = 0;
        for (guint i = 0; i < tries; i++) {
            hits += g_rand_double(random) < c->level[kind];
        }
        double noise = (1 + kind) * normal(random);
        double x = kind + g_rand_boolean(random);
        chf_moments_add(&moments[kind], c->target == MEAN ? c->level[kind] + noise : hits, tries);
        chf_points_add(&points, x, x * x + noise * x, run + 1, kind);
    }
    ChfEstimate estimate = c->target == MEAN         ? chf_sampling_mean(&sample, moments)
                           : c->target == PROPORTION ? chf_sampling_proportion(&sample, moments)
                           : c->target == RATIO      ? chf_sampling_ratio(&sample, moments)
                                                     : chf_points_fit(&points, &sample).slope;
    chf_points_clear(&points);
    return estimate;
}

static void test_coverage(gconstpointer data) {
    const Case *c = data;
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    double covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        ChfEstimate estimate = simulate(c, random);
        covered += estimate.low <= truth(c) && truth(c) <= estimate.high;
    }
    g_test_message("%s: %.1f%%", c->name, 100 * covered / TRIALS);
    g_assert_cmpfloat(covered / TRIALS, >, 0.93);
    g_assert_cmpfloat(covered / TRIALS, <, c->most);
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

int main(int argc, char **argv) {
    static const Case cases[] = {
        {"mean", MEAN, 5, {1, 1, 1}, {10, 0, 4}, 0.97},
        {"mean-of-domain", MEAN, 30, {0.3, 0.5, 0.9}, {10, 0, 4}, 0.97},
        {"proportion", PROPORTION, 10, {1, 1, 1}, {0.2, 0.5, 0.9}, 0.975},
        {"proportion-near-bounds", PROPORTION, 30, {1, 1, 1}, {0.01, 0.05, 0.98}, 0.99},
        {"proportion-of-domain", PROPORTION, 30, {0.3, 0.5, 0.9}, {0.9, 0.1, 0.8}, 0.975},
        {"ratio", RATIO, 20, {1, 0.7, 0.9}, {0.95, 0.7, 0.3}, 0.97},
        {"slope", SLOPE, 30, {0.8, 0.5, 1}, {0}, 0.975},
    };
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/strata/thin", test_thin_strata);
    g_test_add_func("/strata/slopes", test_slopes_without_an_interval);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/strata/coverage/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_coverage);
    }
    return g_test_run();
}
