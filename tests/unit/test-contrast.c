/* Comparisons against stored values from SciPy, and in simulation. `-m thorough --verbose` gives
 * the figures of docs/comparing.md. */
#include "analysis/chf-comparisons.h"
#include "analysis/chf-power.h"
#include "analysis/chf-two-rates.h"

#include <gsl/gsl_cdf.h>

#define assert_close(got, wanted) g_assert_cmpfloat_with_epsilon((got) / (wanted), 1, 1e-6)

static void test_stored_values(void) {
    assert_close(chf_mcnemar_exact(9, 1), 0.021484375);
    assert_close(chf_mcnemar_exact(0, 7), 0.015625);
    assert_close(chf_mcnemar_exact(3, 3), 1);
    assert_close(chf_mcnemar_exact(250600, 249400), 0.08995358668);
    assert_close(chf_mcnemar_exact(700, 100), 1.192998108e-111);
    assert_close(chf_fisher_exact(1, 10, 8, 10), 0.005477494642);
    assert_close(chf_fisher_exact(0, 3, 5, 40), 1);
    assert_close(chf_fisher_exact(12, 30, 7, 11), 0.2900301954);
    assert_close(chf_fisher_exact(30, 30, 30, 30), 1);
    assert_close(chf_fisher_exact(250600, 500000, 249400, 500000), 0.01648482252);
    assert_close(chf_fisher_exact(3, 500000, 40, 400000), 2.888451137e-11);
    assert_close(chf_fisher_exact(300, 400, 100, 400), 6.006299831e-47);
    assert_close(chf_t_test_power(2.8, 29, 0.05), 0.7722536334);
    assert_close(chf_t_test_power(4, 1, 0.05), 0.2463555873);
    assert_close(chf_t_test_power(9, 2.5, 0.0001), 0.01961779087);
    assert_close(chf_t_test_power(0.5, 8, 0.05), 0.07275700003);
    assert_close(chf_t_test_power(2.8, 40000, 0.05), 0.7995380254);
    assert_close(chf_t_test_power(3, 5e+06, 0.01), 0.6642789844);
    assert_close(chf_mcnemar_power(60, 0.3, 0.2, 0.05), 0.7972957089);
    assert_close(chf_mcnemar_power(40, 0.2, 0.2, 0.05), 0.8386711828);
}

static void test_holm(void) {
    const double raw[] = {0.04, NAN, 0.01, 0.03, 0.6, 0.01};
    const double adjusted[] = {0.09, NAN, 0.05, 0.09, 0.6, 0.05};
    ChfComparison rows[G_N_ELEMENTS(raw)] = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(raw); i++) {
        rows[i].contrast.p = raw[i];
    }
    chf_comparisons_adjust(rows, G_N_ELEMENTS(raw));
    for (gsize i = 0; i < G_N_ELEMENTS(raw); i++) {
        g_assert_true(isnan(raw[i]) ? isnan(rows[i].p_holm)
                                    : fabs(rows[i].p_holm - adjusted[i]) < 1e-12);
        g_assert_cmpuint(rows[i].n_tests, ==, 5);
    }
}

typedef struct {
    const char *name;
    ChfEffectKind kind;
    guint runs;
    double bond;    /* the correlation of a scenario's two runs; 0 if scenarios are not shared */
    double shift;   /* of the condition, in standard deviations */
    double invalid; /* the condition's share of such runs; the reference has half as many */
    gboolean of_deals, is_stratified;
    double threshold; /* above which a run is a yes */
    gboolean is_skewed;
} Case;

static const Case cases[] = {
    {"paired mean", CHF_EFFECT_MEAN, 10, 0.8, 0.3},
    {"unpaired mean", CHF_EFFECT_MEAN, 10, 0, 0.6},
    {"skewed mean", CHF_EFFECT_MEAN, 30, 0, 0.6, .is_skewed = TRUE},
    {"mean with invalid runs", CHF_EFFECT_MEAN, 30, 0.95, 0.2, 0.1},
    {"mean among deals", CHF_EFFECT_MEAN, 30, 0.8, 0.4, .of_deals = TRUE},
    {"stratified mean among deals", CHF_EFFECT_MEAN, 60, 0.8, 0.4, 0.1, TRUE, TRUE},
    {"paired proportion", CHF_EFFECT_PROPORTION, 30, 0.8, 0.4},
    {"rare paired proportion", CHF_EFFECT_PROPORTION, 30, 0.95, 0.5, .threshold = 1.5},
    {"unpaired proportion", CHF_EFFECT_PROPORTION, 30, 0, 0.5},
    {"proportion with invalid runs", CHF_EFFECT_PROPORTION, 30, 0.8, 0.4, 0.1},
    {"proportion among deals", CHF_EFFECT_PROPORTION, 30, 0.8, 0.5, .of_deals = TRUE},
    {"stratified proportion", CHF_EFFECT_PROPORTION, 60, 0.8, 0.4, .is_stratified = TRUE},
    {"paired ratio", CHF_EFFECT_RATIO, 30, 0.8, 0.3},
    {"unpaired ratio", CHF_EFFECT_RATIO, 30, 0, 0.5},
    {"rare ratio", CHF_EFFECT_RATIO, 30, 0.5, 0.5, .threshold = 1.5, .is_skewed = TRUE},
    {"paired slope", CHF_EFFECT_SLOPE, 30, 0.8, 0.3},
    {"unpaired slope", CHF_EFFECT_SLOPE, 30, 0, 0.5},
    {"censored time", CHF_EFFECT_RESTRICTED_MEAN, 30, 0, 0.5},
    {"median time", CHF_EFFECT_MEDIAN, 60, 0, -0.5},
};

#define TIME_LIMIT 140

static const ChfStrata strata = {.weights = {0.1, 0.6, 0.3}};

static double draw_normal(ChfStream stream, guint64 place) {
    return gsl_cdf_ugaussian_Pinv(chf_random_unit(chf_random_at(stream, place)));
}

/* A standard normal that a replication's two runs partly share. */
static double draw_bound(const Case *self, ChfStream run, int side, guint64 place) {
    return sqrt(self->bond) * draw_normal(run, place) +
           sqrt(1 - self->bond) * draw_normal(chf_stream_branch(run, side), place);
}

typedef struct {
    double x, y;
} Value;

static Value make_value(const Case *self, double level, double shift, double other) {
    switch (self->kind) {
    case CHF_EFFECT_PROPORTION:
        return (Value){level + shift > self->threshold, 1};
    case CHF_EFFECT_RATIO:
        level = self->is_skewed ? level + shift > self->threshold : 1 / (1 + exp(-level - shift));
        return (Value){level * exp(other / 2), exp(other / 2)};
    case CHF_EFFECT_SLOPE:
        return (Value){level + (1 + shift) * other, other};
    case CHF_EFFECT_RESTRICTED_MEAN:
    case CHF_EFFECT_MEDIAN:
        level = ceil(100 * exp((level + shift) / 2));
        return (Value){fmin(level, TIME_LIMIT), level > TIME_LIMIT};
    default:
        return (Value){self->is_skewed ? exp(level + shift) : level + shift, 1};
    }
}

static ChfEstimate estimate(const Case *self, const ChfSampling *sample, const ChfPoints *values) {
    if (self->kind == CHF_EFFECT_MEDIAN) {
        g_autofree ChfDuration *times = g_new(ChfDuration, values->n);
        for (guint i = 0; i < values->n; i++) {
            times[i] = (ChfDuration){values->x[i], values->y[i] != 0};
        }
        return chf_estimate_median_time(times, values->n);
    }
    ChfMoments moments[CHF_MAX_STRATA] = {0};
    for (guint i = 0; i < values->n; i++) {
        chf_moments_add(&moments[values->strata[i]], values->x[i], values->y[i]);
    }
    ChfPoints line = {values->n, values->n, values->y, values->x, NULL, values->strata};
    return self->kind == CHF_EFFECT_PROPORTION ? chf_sampling_proportion(sample, moments)
           : self->kind == CHF_EFFECT_RATIO    ? chf_sampling_ratio(sample, moments)
           : self->kind == CHF_EFFECT_SLOPE    ? chf_points_fit(&line, sample).slope
                                               : chf_sampling_mean(sample, moments);
}

/* Runs of a higher level are likelier to be deals, so those with a partner are no fair sample. */
static ChfArm play(const Case *self, ChfStream stream, guint runs, int side, double shift) {
    ChfSampling sample = self->is_stratified ? (ChfSampling){&strata, NULL, 3} : CHF_PLAIN_SAMPLING;
    ChfPoints values = {0};
    g_autofree guint8 *of_runs = g_new(guint8, runs);
    ChfArm arm = {self->kind, {.runs = runs, .bounds = CHF_NO_RATE_BOUNDS}};
    arm.is_share = self->kind == CHF_EFFECT_RATIO && self->is_skewed;
    for (guint i = 0; i < runs; i++) {
        ChfStream run = chf_stream_branch(stream, i);
        double luck = chf_random_unit(chf_random_at(chf_stream_branch(run, side), 9));
        of_runs[i] =
            (guint8)(luck < self->invalid / (1 + side) ? CHF_NO_STRATUM : i % sample.n_strata);
        if (of_runs[i] == CHF_NO_STRATUM) {
            continue;
        }
        sample.runs[of_runs[i]]++;
        double level = draw_bound(self, run, side, 0) + (self->is_stratified ? of_runs[i] - 1 : 0);
        double other = draw_bound(self, run, side, 1);
        if (!self->of_deals || other + level / 2 + shift > -0.5) {
            Value value = make_value(self, level, shift, other);
            chf_points_add(&values, value.x, value.y, i + 1, of_runs[i]);
        }
    }
    arm.side.estimate = estimate(self, &sample, &values);
    chf_arm_fill(&arm, &values, &sample, of_runs);
    chf_points_clear(&values);
    return arm;
}

static ChfContrast contrast(const Case *self, const char *purpose, guint trial, guint runs,
                            double shift) {
    ChfStream stream =
        chf_stream_branch(chf_stream_named(chf_stream_named(1, self->name), purpose), trial);
    g_auto(ChfArm) condition = play(self, stream, runs, CHF_CONDITION, shift);
    g_auto(ChfArm) reference = play(self, stream, runs, CHF_REFERENCE, 0);
    return chf_contrast_make(&condition, &reference, self->bond > 0);
}

/* Allows for the simulation's own error. */
static void assert_share(double share, double low, double high, guint trials) {
    g_assert_cmpfloat(share, >=, low - 3 * sqrt(low * (1 - low) / trials));
    g_assert_cmpfloat(share, <=, high + 3 * sqrt(high * (1 - high) / trials));
}

static void test_simulated(gconstpointer data) {
    const Case *self = data;
    guint trials = g_test_thorough() ? 4000 : 150;
    ChfContrast truth = contrast(self, "truth", 0, 50 * trials, self->shift);
    double size = fabs(truth.effect.estimate);
    gboolean has_power = self->kind != CHF_EFFECT_MEDIAN;
    guint needed = has_power ? (guint)chf_power_plan(&truth, NAN, 1).replications : self->runs;
    double given = 0, covered = 0, false_alarms = 0, found = 0, found_after_pilot = 0;
    for (guint trial = 0; trial < trials; trial++) {
        ChfContrast small = contrast(self, "coverage", trial, self->runs, self->shift);
        given += !isnan(small.effect.low);
        covered +=
            small.effect.low <= truth.effect.estimate && truth.effect.estimate <= small.effect.high;
        false_alarms += contrast(self, "size", trial, self->runs, 0).p < CHF_TEST_SIZE;
        found += contrast(self, "power", trial, needed, self->shift).p < CHF_TEST_SIZE;
        double advised = g_test_thorough() ? chf_power_plan(&small, size, 1).replications : NAN;
        found_after_pilot +=
            isfinite(advised) &&
            contrast(self, "advised", trial, (guint)advised, self->shift).p < CHF_TEST_SIZE;
    }
    g_test_message("| %s | %u | %.1f%% | %.1f%% | %u | %.0f%% | %.0f%% |", self->name, self->runs,
                   100 * covered / given, 100 * false_alarms / trials, needed, 100 * found / trials,
                   100 * found_after_pilot / trials);
    assert_share(covered / given, self->is_skewed ? 0.92 : 0.94, 0.985, trials);
    g_assert_cmpfloat(given, >, 0.85 * trials);
    assert_share(false_alarms / trials, 0, 0.055, trials);
    if (has_power) {
        assert_share(found / trials, 0.75, self->is_skewed ? 0.88 : 0.83, trials);
    }
}

static void test_pilot_of_a_rare_event(void) {
    const Case rare = {"rare event", CHF_EFFECT_RATIO, .shift = 1, .threshold = 2,
                       .is_skewed = TRUE};
    guint trials = g_test_thorough() ? 4000 : 150;
    ChfContrast pilot = contrast(&rare, "pilot", 0, 50 * trials, 0);
    double difference = contrast(&rare, "truth", 0, 50 * trials, rare.shift).effect.estimate;
    guint needed = (guint)chf_power_plan(&pilot, difference, 1).replications;
    double found = 0;
    for (guint trial = 0; trial < trials; trial++) {
        found += contrast(&rare, "power", trial, needed, rare.shift).p < CHF_TEST_SIZE;
    }
    g_test_message("%u replications have a power of %.0f%%", needed, 100 * found / trials);
    assert_share(found / trials, 0.75, 0.88, trials);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/contrast/stored-values", test_stored_values);
    g_test_add_func("/contrast/holm", test_holm);
    g_test_add_func("/contrast/pilot-of-a-rare-event", test_pilot_of_a_rare_event);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/contrast/simulated/", cases[i].name, NULL);
        g_test_add_data_func(g_strdelimit(path, " ", '-'), &cases[i], test_simulated);
    }
    return g_test_run();
}
