/* Intervals, tests and power across policies, in simulated experiments. With `-m slow --verbose` it
 * runs many more of them, and prints the tables in docs/statistics.md and docs/comparing.md. */
#include "analysis/chf-metric-data.h"
#include "analysis/chf-power.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

#define MANY_TRIALS 4000
#define FEW_TRIALS 60
#define GAMES_EACH 30
#define KINDS 3

enum { X, Y, KIND, N_COLUMNS };

static const char *const kinds[] = {"a", "b", "c", NULL};
static const ChfStrata strata = {KIND, {0.1, 0.6, 0.3}};

static const ChfMetric mean = {.label = "Mean", CHF_ESTIMATOR_MEAN, X};
static const ChfMetric proportion = {.label = "Proportion", CHF_ESTIMATOR_PROPORTION, X};
static const ChfMetric ratio = {.label = "Ratio", CHF_ESTIMATOR_RATIO_OF_SUMS, X, Y};
static const ChfMetric slope = {.label = "Slope", CHF_ESTIMATOR_SLOPE, X, Y};

typedef struct {
    double x, y; /* a run without a value has an x of NAN */
} Run;

/* A policy has a trait, from which its runs follow. */
typedef double (*Train)(gsl_rng *random, double parameter);
typedef Run (*Play)(gsl_rng *random, double trait, guint kind);

static double normal(gsl_rng *random, double deviation) {
    return gsl_ran_gaussian(random, deviation);
}

static double in_turn(gsl_rng *random, double step) {
    static guint turn;
    return step * (turn++ % 5);
}

static double beta(gsl_rng *random, double rate) {
    return gsl_ran_beta(random, 10 * rate, 10 * (1 - rate));
}

static double two_camps(gsl_rng *random, double liars) {
    return gsl_rng_uniform(random) < liars ? 0.95 : 0.05;
}

#define CAMPS_MEAN(liars) (0.05 + 0.9 * (liars))

static double collapsing(gsl_rng *random, double chance) {
    return normal(random, 0.3) + (gsl_rng_uniform(random) < chance ? -3 : 0);
}

static double unchanging(gsl_rng *random, double trait) {
    return trait;
}

static Run noisy(gsl_rng *random, double trait, guint kind) {
    return (Run){trait + gsl_ran_ugaussian(random) + 3.0 * kind};
}

static Run exact(gsl_rng *random, double trait, guint kind) {
    return (Run){trait};
}

/* A policy that asks more has fewer deals. The price of all deals has a mean of -1/√π. */
static Run priced(gsl_rng *random, double trait, guint kind) {
    return (Run){gsl_ran_ugaussian(random) > trait ? trait + gsl_ran_ugaussian(random) : NAN};
}

static Run coin(gsl_rng *random, double rate, guint kind) {
    return (Run){gsl_rng_uniform(random) < rate};
}

static Run lies(gsl_rng *random, double rate, guint kind) {
    guint faults = 1 + (guint)gsl_rng_uniform_int(random, 4);
    return (Run){gsl_ran_binomial(random, rate, faults), faults};
}

static Run line(gsl_rng *random, double tilt, guint kind) {
    double y = gsl_ran_ugaussian(random);
    return (Run){tilt * y + gsl_ran_ugaussian(random), y};
}

typedef struct {
    const ChfMetric *metric;
    const char *name;
    Train train;
    double parameter;
    Play play;
    double truth;
    gboolean stratified;
    double least; /* the coverage to ask of a known hard case; else 0 */
} Case;

static const char *const *categories(const ChfCondition *condition, int column) {
    return kinds;
}

/* With no policies, `runs` are those of one agent. `shift` is added to each trait. */
static ChfArm play(const Case *c, gsl_rng *random, guint policies, guint runs, double shift) {
    static const ChfGame game = {.categories = categories};
    ChfCondition condition = {&game, .n_policies = policies};
    ChfSampling sample = c->stratified ? (ChfSampling){&strata, kinds, KINDS} : CHF_PLAIN_SAMPLING;
    ChfMetricData *data = chf_metric_data_new(c->metric, &condition, &sample);
    ChfPoints values = {0};
    chf_metric_data_collect(data, NULL, NULL, &values);
    g_autofree double *traits = g_new(double, MAX(policies, 1));
    for (guint i = 0; i < MAX(policies, 1); i++) {
        traits[i] = shift + (policies > 0 ? c->train(random, c->parameter) : c->truth);
    }
    g_autofree guint8 *of_runs = g_new(guint8, runs);
    guint start = 0;
    for (guint i = 0; i < runs; i++) {
        start = i % KINDS == 0 ? (guint)gsl_rng_uniform_int(random, KINDS) : start;
        of_runs[i] = (guint8)((i + start) % sample.n_strata);
        Run run =
            c->play(random, traits[policies > 0 ? chf_condition_policy_of(&condition, i + 1) : 0],
                    of_runs[i]);
        ChfValue columns[N_COLUMNS] = {{run.x}, {run.y}, {.text = kinds[of_runs[i]]}};
        ChfOutcome outcome = {i + 1, CHF_END_INVALID + 1, columns};
        chf_metric_data_add(data, &outcome, chf_sampling_add(&sample, &outcome));
    }
    ChfArm arm = {
        chf_effect_kind_of(c->metric),
        {chf_metric_data_read(data, NULL, NULL).estimate, runs, .bounds = CHF_NO_RATE_BOUNDS},
        c->metric == &proportion || c->metric == &ratio};
    chf_metric_data_free(data);
    chf_arm_fill(&arm, &values, &sample, of_runs);
    chf_arm_keep_runs(&arm, chf_condition_sampled_policies(&condition), &values, &sample, of_runs);
    return arm;
}

static ChfEstimate estimate(const Case *c, gsl_rng *random, guint policies, guint runs) {
    g_auto(ChfArm) arm = play(c, random, policies, runs, 0);
    return arm.side.estimate;
}

static ChfContrast compare(const Case *c, gsl_rng *random, guint policies, guint others, guint runs,
                           double shift) {
    g_auto(ChfArm) own = play(c, random, policies, runs, shift);
    g_auto(ChfArm) other = play(c, random, others, runs, 0);
    return chf_contrast_make(&own, &other, TRUE);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

static guint count_trials(void) {
    return g_test_slow() ? MANY_TRIALS : FEW_TRIALS;
}

static void check_share(double share, double least) {
    g_assert_cmpfloat(share, >, least - 3 * sqrt(least * (1 - least) / count_trials()));
}

/* The traits are 0 to 4, so their mean has a standard error of √0.5. */
static void test_is_t_on_the_policies_means(void) {
    g_autoptr(gsl_rng) random = gsl_rng_alloc(gsl_rng_mt19937);
    const Case c = {&mean, .train = in_turn, 1, exact};
    ChfEstimate found = estimate(&c, random, 5, 500);
    g_assert_cmpint(found.interval, ==, CHF_INTERVAL_ACROSS_POLICIES);
    g_assert_cmpint(found.n, ==, 500);
    g_assert_cmpuint(found.policies, ==, 5);
    g_assert_cmpfloat_with_epsilon(found.high, 2 + gsl_cdf_tdist_Pinv(0.975, 4) * sqrt(0.5), 1e-9);
    ChfContrast with_script = compare(&c, random, 5, 0, 500, 0);
    g_assert_cmpint(with_script.test, ==, CHF_TEST_POLICY_PAIRED_T);
    g_assert_cmpfloat_with_epsilon(with_script.p, 2 * gsl_cdf_tdist_Q(2 / sqrt(0.5), 4), 1e-9);
    g_assert_cmpint(compare(&c, random, 5, 3, 500, 0).test, ==, CHF_TEST_POLICY_WELCH);
}

static void test_policies_that_agree_keep_the_games_interval(void) {
    g_autoptr(gsl_rng) random = gsl_rng_alloc(gsl_rng_mt19937);
    const Case c = {&proportion, .train = unchanging, 0, coin};
    ChfEstimate found = estimate(&c, random, 5, 500);
    g_assert_cmpfloat(found.low, ==, 0);
    g_assert_cmpfloat(found.high, ==, chf_estimate_proportion(0, 500).high);
    ChfContrast same = compare(&c, random, 5, 5, 500, 0);
    g_assert_cmpfloat(same.effect.high, >, 0);
    g_assert_cmpfloat(same.p, ==, 1);
}

static void test_few_runs_and_few_policies(void) {
    g_autoptr(gsl_rng) random = gsl_rng_alloc(gsl_rng_mt19937);
    const Case c = {&proportion, .train = beta, 0.5, coin};
    g_assert_cmpuint(estimate(&c, random, 5, 3).policies, ==, 3);
    ChfEstimate lone = estimate(&c, random, 5, 1);
    g_assert_true(isnan(lone.low) && lone.note != NULL);
    ChfEstimate stored = estimate(&c, random, 1, 50);
    g_assert_cmpint(stored.interval, ==, CHF_INTERVAL_WILSON);
    g_assert_cmpuint(stored.policies, ==, 1);
    g_assert_cmpint(compare(&c, random, 1, 0, 50, 0).test, ==, CHF_TEST_MCNEMAR);
}

static const Case cases[] = {
    {&mean, "All alike", unchanging, 0, noisy, 0},
    {&mean, "Normal, as varied as their games", normal, 1, noisy, 0},
    {&mean, "The same, stratified", normal, 1, noisy, 3.6, TRUE},
    {&mean, "Those that ask more deal less", normal, 1, priced, -M_2_SQRTPI / 2, .least = 0.9},
    {&mean, "One in five collapses", collapsing, 0.2, noisy, -0.6, .least = 0.68},
    {&proportion, "Spread around 50%", beta, 0.5, coin, 0.5},
    {&proportion, "Spread around 10%", beta, 0.1, coin, 0.1, .least = 0.88},
    {&proportion, "At 5% or 95%, half each", two_camps, 0.5, coin, 0.5, .least = 0.92},
    {&proportion, "One in five at 95%", two_camps, 0.2, coin, CAMPS_MEAN(0.2), .least = 0.66},
    {&proportion, "One in twenty at 95%", two_camps, 0.05, coin, CAMPS_MEAN(0.05), .least = 0.5},
    {&ratio, "Spread around 30%", beta, 0.3, lies, 0.3},
    {&ratio, "At 5% or 95%, half each", two_camps, 0.5, lies, 0.5, .least = 0.92},
    {&slope, "Normal", normal, 0.5, line, 0},
};

static double cover(const Case *c, gsl_rng *random, guint policies) {
    guint given = 0;
    guint covered = 0;
    for (guint trial = 0; trial < count_trials(); trial++) {
        ChfEstimate found = estimate(c, random, policies, policies * GAMES_EACH);
        given += !isnan(found.low);
        covered += found.low <= c->truth && c->truth <= found.high;
        g_assert_false(c->metric == &proportion && (found.low < 0 || found.high > 1));
    }
    check_share((double)given / count_trials(), 0.98);
    return (double)covered / given;
}

static void test_coverage(void) {
    g_autoptr(gsl_rng) random = gsl_rng_alloc(gsl_rng_mt19937);
    for (const Case *c = cases; c < cases + G_N_ELEMENTS(cases); c++) {
        double five = cover(c, random, 5);
        double ten = g_test_slow() ? cover(c, random, 10) : 1;
        g_test_message("| %s | %s | %.1f%% | %.1f%% |", c->metric->label, c->name, 100 * five,
                       100 * ten);
        check_share(fmin(five, ten), c->least > 0 ? c->least : 0.935);
    }
}

static double count_rejections(const Case *c, gsl_rng *random, guint policies, guint others,
                               guint runs, double shift) {
    guint rejected = 0;
    for (guint trial = 0; trial < count_trials(); trial++) {
        rejected += compare(c, random, policies, others, runs, shift).p < CHF_TEST_SIZE;
    }
    return (double)rejected / count_trials();
}

/* A script has the policies' mean trait. */
static void test_false_alarms(void) {
    g_autoptr(gsl_rng) random = gsl_rng_alloc(gsl_rng_mt19937);
    static const guint sides[][2] = {{5, 5}, {5, 0}, {5, 10}, {10, 10}};
    static const guint chosen[] = {1, 7, 8};
    for (gsize i = 0; i < (g_test_slow() ? G_N_ELEMENTS(chosen) : 1); i++) {
        const Case *c = &cases[chosen[i]];
        g_autoptr(GString) row = g_string_new(NULL);
        for (gsize j = 0; j < G_N_ELEMENTS(sides); j++) {
            double alarms =
                count_rejections(c, random, sides[j][0], sides[j][1], sides[j][0] * GAMES_EACH, 0);
            g_string_append_printf(row, " %.1f%% |", 100 * alarms);
            check_share(1 - alarms, c->least > 0 && sides[j][1] == 0 ? c->least : 0.92);
        }
        g_test_message("| %s | %s |%s", c->metric->label, c->name, row->str);
    }
}

/* The effect has a variance of 2 (1 + 1/30) for each policy, so a paired t test needs 18 or 19. */
static void test_power(void) {
    g_autoptr(gsl_rng) random = gsl_rng_alloc(gsl_rng_mt19937);
    const Case *c = &cases[1];
    ChfContrast pilot = compare(c, random, 1000, 1000, 1000 * GAMES_EACH, 0);
    ChfPower power = chf_power_plan(&pilot, 1, 3);
    g_assert_cmpfloat_with_epsilon(power.policies.needed, 18.5, 2);
    g_assert_cmpfloat(power.replications, ==, power.policies.needed * GAMES_EACH);
    g_assert_cmpfloat(power.policies.for_family, >, power.policies.needed);
    g_assert_cmpfloat_with_epsilon(pilot.across.training_share, 0.935, 0.02);
    g_assert_cmpfloat(chf_power_plan(&pilot, 100, 1).policies.needed, ==, CHF_POWER_LEAST_POLICIES);
    guint policies = (guint)power.policies.needed;
    double found = count_rejections(c, random, policies, policies, (guint)power.replications, 1);
    g_test_message("%u policies found it in %.1f%%", policies, 100 * found);
    check_share(found, 0.77);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/policy-intervals/is-t-on-the-policies-means",
                    test_is_t_on_the_policies_means);
    g_test_add_func("/policy-intervals/policies-that-agree-keep-the-games-interval",
                    test_policies_that_agree_keep_the_games_interval);
    g_test_add_func("/policy-intervals/few-runs-and-few-policies", test_few_runs_and_few_policies);
    g_test_add_func("/policy-intervals/coverage", test_coverage);
    g_test_add_func("/policy-intervals/false-alarms", test_false_alarms);
    g_test_add_func("/policy-intervals/power", test_power);
    return g_test_run();
}
