/* How often the summary's intervals hold the true value, in simulated experiments.
 * `test-coverage -m slow` runs many more of them, and prints the table in docs/statistics.md. */
#include "analysis/chf-metric-data.h"

#include <gsl/gsl_randist.h>

#define MANY_TRIALS 10000
#define FEW_TRIALS 500
#define FEW_RESAMPLED_TRIALS 60
#define KINDS 3
#define LIMIT 2.0 /* of times */

enum { X, Y, KIND, N_COLUMNS };
enum { ENDED = CHF_END_INVALID + 1, CUT_OFF };

typedef struct {
    double x, y;
    gboolean cut_off;
} Run;

/* `kind` is the run's stratum. A run outside the estimate's domain has an x of NAN. */
typedef Run (*Draw)(gsl_rng *random, guint kind, double parameter);

static double uniform(gsl_rng *random) {
    return gsl_rng_uniform(random);
}

static Run normal(gsl_rng *random, guint kind, double unused) {
    return (Run){gsl_ran_ugaussian(random)};
}

static Run heavy_tailed(gsl_rng *random, guint kind, double freedom) {
    return (Run){gsl_ran_tdist(random, freedom)};
}

static Run exponential(gsl_rng *random, guint kind, double unused) {
    return (Run){gsl_ran_exponential(random, 1)};
}

static Run lognormal(gsl_rng *random, guint kind, double sigma) {
    return (Run){gsl_ran_lognormal(random, -sigma * sigma / 2, sigma)};
}

static Run profit(gsl_rng *random, guint kind, double deal_rate) {
    return (Run){uniform(random) < deal_rate ? uniform(random) : 0};
}

static Run coin(gsl_rng *random, guint kind, double rate) {
    return (Run){uniform(random) < rate};
}

static Run lies(gsl_rng *random, guint kind, double rate) {
    guint faults = 1 + (guint)gsl_rng_uniform_int(random, 4);
    return (Run){gsl_ran_binomial(random, rate, faults), faults};
}

static Run liars(gsl_rng *random, guint kind, double rate) {
    guint faults = 1 + (guint)gsl_rng_uniform_int(random, 4);
    return (Run){uniform(random) < rate ? faults : 0, faults};
}

static Run surplus(gsl_rng *random, guint kind, double deal_rate) {
    double possible = gsl_ran_exponential(random, 1);
    return (Run){uniform(random) < deal_rate ? possible : 0, possible};
}

static Run verdicts(gsl_rng *random, guint kind, double rate) {
    double own_rate = gsl_ran_beta(random, 20 * rate, 20 * (1 - rate));
    guint count = 20 + (guint)gsl_rng_uniform_int(random, 60);
    return (Run){gsl_ran_binomial(random, own_rate, count), count};
}

/* A label that comes in bunches, as a judge's do. */
static Run statements(gsl_rng *random, guint kind, double rate) {
    double own_rate = gsl_ran_beta(random, 5 * rate, 5 * (1 - rate));
    guint count = 3 + (guint)gsl_rng_uniform_int(random, 18);
    return (Run){gsl_ran_binomial(random, own_rate, count), count};
}

static Run ratings(gsl_rng *random, guint kind, double height) {
    double own_height = gsl_ran_beta(random, 5 * height, 5 * (1 - height));
    guint count = 1 + (guint)gsl_rng_uniform_int(random, 6);
    return (Run){gsl_ran_binomial(random, own_height, 4 * count), count};
}

static Run line(gsl_rng *random, guint kind, double unused) {
    double y = gsl_ran_ugaussian(random);
    return (Run){y + gsl_ran_ugaussian(random), y};
}

static Run fan(gsl_rng *random, guint kind, double unused) {
    double y = gsl_ran_exponential(random, 1);
    return (Run){y + y * gsl_ran_ugaussian(random), y};
}

/* Few runs have a lie, and a random part of it is believed. */
static Run belief(gsl_rng *random, guint kind, double lie_rate) {
    double lie = uniform(random) < lie_rate ? 1 + (double)gsl_rng_uniform_int(random, 2) : 0;
    return (Run){lie * uniform(random), lie};
}

static Run conversion(gsl_rng *random, guint kind, double believers) {
    double lie = belief(random, kind, 0.3).y;
    return (Run){lie * (uniform(random) < believers) + gsl_ran_gaussian(random, 0.1), lie};
}

static Run limited(gsl_rng *random, guint kind, double mean) {
    double time = gsl_ran_exponential(random, mean);
    return (Run){fmin(time, LIMIT), .cut_off = time > LIMIT};
}

static Run interrupted(gsl_rng *random, guint kind, double mean) {
    double time = gsl_ran_exponential(random, mean);
    double stop = fmin(LIMIT, 4 * LIMIT * uniform(random));
    return (Run){fmin(time, stop), .cut_off = time > stop};
}

/* These are for strata of 10%, 60% and 30%. */
static const ChfStrata strata = {KIND, {0.1, 0.6, 0.3}};
static const char *const kinds[] = {"a", "b", "c", NULL};

static Run keep(gsl_rng *random, guint kind, gboolean only_some, Run run) {
    static const double inside[] = {0.3, 0.5, 0.9};
    return !only_some || uniform(random) < inside[kind] ? run : (Run){NAN, NAN};
}

static Run levels(gsl_rng *random, guint kind, double only_some) {
    static const double means[] = {10, 0, 4};
    return keep(random, kind, only_some > 0,
                (Run){means[kind] + gsl_ran_gaussian(random, 1 + kind)});
}

static Run scales(gsl_rng *random, guint kind, double unused) {
    return (Run){gsl_ran_exponential(random, 1 + kind)};
}

static Run coins(gsl_rng *random, guint kind, double only_some) {
    static const double rates[] = {0.2, 0.5, 0.9};
    return keep(random, kind, only_some > 0, coin(random, kind, rates[kind]));
}

static Run loaded_coins(gsl_rng *random, guint kind, double unused) {
    static const double rates[] = {0.01, 0.05, 0.98};
    return coin(random, kind, rates[kind]);
}

static Run growing_lies(gsl_rng *random, guint kind, double step) {
    return lies(random, kind, step * kind);
}

static Run bent_line(gsl_rng *random, guint kind, double unused) {
    double y = kind + (uniform(random) < 0.5);
    return (Run){y * y + y * gsl_ran_gaussian(random, 1 + kind), y};
}

static double limit(const ChfCondition *condition) {
    return LIMIT;
}

static const ChfMetric mean = {.label = "Mean", CHF_ESTIMATOR_MEAN, X};
static const ChfMetric proportion = {.label = "Proportion", CHF_ESTIMATOR_PROPORTION, X};
static const ChfMetric ratio = {.label = "Ratio", CHF_ESTIMATOR_RATIO_OF_SUMS, X, Y};
static const ChfMetric efficiency = {
    .label = "Ratio", CHF_ESTIMATOR_RATIO_OF_SUMS, X, Y, .net = TRUE};
static const ChfMetric rate = {
    .label = "Rate of decisions", CHF_ESTIMATOR_RATIO_OF_SUMS, X, Y, .of_decisions = TRUE};
/* A scoring pass's estimates come from the same functions as these. */
static const ChfMetric label = {.label = "Label's share", CHF_ESTIMATOR_RATIO_OF_SUMS, X, Y};
static const ChfMetric scale = {
    .label = "Scale's mean", CHF_ESTIMATOR_RATIO_OF_SUMS, X, Y, .unbounded = TRUE};
static const ChfMetric slope = {.label = "Slope", CHF_ESTIMATOR_SLOPE, X, Y};
static const ChfMetric median = {
    .label = "Median time", CHF_ESTIMATOR_MEDIAN_TIME, X, .end = ENDED};
static const ChfMetric restricted = {
    .label = "Restricted mean", CHF_ESTIMATOR_RESTRICTED_TIME, X, .end = ENDED, .horizon = limit};

typedef struct {
    const ChfMetric *metric;
    const char *population;
    Draw draw;
    double parameter, truth;
    guint runs; /* in each stratum */
    gboolean stratified;
    double least; /* the coverage to ask of a known hard case; else 0 */
} Case;

#define AREA(mean) ((mean) * (1 - exp(-LIMIT / (mean))))

static const char *const *categories(const ChfCondition *condition, int column) {
    return kinds;
}

/* The window watches: it reads while runs are being added. */
static ChfEstimate simulate(const Case *c, gsl_rng *random, guint trial, gboolean is_watched) {
    static const ChfGame game = {.categories = categories};
    ChfCondition condition = {&game, .streams.scenario = trial};
    ChfSampling sample = c->stratified ? (ChfSampling){&strata, kinds, KINDS} : CHF_PLAIN_SAMPLING;
    ChfMetricData *data = chf_metric_data_new(c->metric, &condition, &sample);
    for (guint i = 0; i < c->runs * sample.n_strata; i++) {
        Run run = c->draw(random, i % sample.n_strata, c->parameter);
        ChfValue values[N_COLUMNS] = {{run.x}, {run.y}, {.text = kinds[i % KINDS]}};
        ChfOutcome outcome = {i + 1, run.cut_off ? CUT_OFF : ENDED, values};
        chf_metric_data_add(data, &outcome, chf_sampling_add(&sample, &outcome));
        if (is_watched && i % 20 == 0) {
            chf_metric_data_read(data, NULL, NULL);
        }
    }
    ChfEstimate estimate = chf_metric_data_read(data, NULL, NULL).estimate;
    chf_metric_data_free(data);
    return estimate;
}

typedef struct {
    double given, covered;
} Tally;

static Tally try_case(const Case *c, gsl_rng *random) {
    gboolean resamples = c->metric == &mean || c->metric == &restricted ||
                         c->metric->estimator == CHF_ESTIMATOR_RATIO_OF_SUMS;
    guint trials = g_test_slow() ? MANY_TRIALS : resamples ? FEW_RESAMPLED_TRIALS : FEW_TRIALS;
    Tally tally = {0};
    for (guint trial = 0; trial < trials; trial++) {
        ChfEstimate estimate = simulate(c, random, trial, FALSE);
        if (!isnan(estimate.low)) {
            tally.given++;
            /* A median's interval may be open above. */
            tally.covered += estimate.low <= c->truth && !(estimate.high < c->truth);
        }
    }
    double coverage = tally.covered / tally.given;
    g_test_message("| %s | %s | %s%u | %.1f%% | %.0f%% |", c->metric->label, c->population,
                   c->stratified ? "3 x " : "", c->runs, 100 * coverage,
                   100 * (1 - tally.given / trials));
    double chance = 3 * sqrt(0.95 * 0.05 / tally.given);
    if (!(coverage > (c->least > 0 ? c->least : 0.935) - chance && coverage < 0.995 + chance)) {
        g_test_fail();
    }
    return tally;
}

static void check_watching_changes_nothing(const Case *c, gsl_rng *random) {
    ChfEstimate found[2];
    for (gboolean is_watched = FALSE; is_watched <= TRUE; is_watched++) {
        gsl_rng_set(random, 1);
        found[is_watched] = simulate(c, random, 1, is_watched);
    }
    g_assert_cmpmem(&found[0].estimate, sizeof(double), &found[1].estimate, sizeof(double));
    g_assert_cmpmem(&found[0].low, sizeof(double), &found[1].low, sizeof(double));
    g_assert_cmpmem(&found[0].high, sizeof(double), &found[1].high, sizeof(double));
}

static void test_coverage(void) {
    const Case cases[] = {
        {&mean, "Normal", normal, 0, 0, 5},
        {&mean, "Normal", normal, 0, 0, 30},
        {&mean, "Heavy tails, t with 5 degrees", heavy_tailed, 5, 0, 30},
        {&mean, "Exponential", exponential, 0, 1, 5, .least = 0.92},
        {&mean, "Exponential", exponential, 0, 1, 10},
        {&mean, "Exponential", exponential, 0, 1, 30},
        {&mean, "Lognormal, sigma 0.5", lognormal, 0.5, 1, 10},
        {&mean, "Lognormal, sigma 1", lognormal, 1, 1, 10, .least = 0.88},
        {&mean, "Lognormal, sigma 1", lognormal, 1, 1, 30, .least = 0.92},
        {&mean, "Lognormal, sigma 1", lognormal, 1, 1, 200},
        {&mean, "A profit in 30% of runs", profit, 0.3, 0.15, 10},
        {&mean, "A profit in 5% of runs", profit, 0.05, 0.025, 90},
        {&mean, "A profit in 1% of runs", profit, 0.01, 0.005, 500},
        {&mean, "Normal strata", levels, 0, 2.2, 5, TRUE},
        {&mean, "Normal strata, some runs only", levels, 1, 2.3, 30, TRUE},
        {&mean, "Exponential strata", scales, 0, 2.2, 10, TRUE},
        {&proportion, "50%", coin, 0.5, 0.5, 30},
        {&proportion, "5%", coin, 0.05, 0.05, 90},
        {&proportion, "Strata at 20%, 50% and 90%", coins, 0, 0.59, 10, TRUE},
        {&proportion, "The same, some runs only", coins, 1, 0.665, 30, TRUE},
        {&proportion, "Strata near 0 or 1", loaded_coins, 0, 0.325, 30, TRUE},
        {&ratio, "30% of 1 to 4 faults denied", lies, 0.3, 0.3, 10},
        {&ratio, "5% denied", lies, 0.05, 0.05, 30},
        {&ratio, "5% denied", lies, 0.05, 0.05, 90},
        {&ratio, "5% of runs deny them all", liars, 0.05, 0.05, 90},
        {&ratio, "Strata that deny 0%, 5% and 10%", growing_lies, 0.05, 0.06, 20, TRUE},
        {&efficiency, "Efficiency, 60% deals", surplus, 0.6, 0.6, 10},
        {&efficiency, "Efficiency, 90% deals", surplus, 0.9, 0.9, 30},
        {&efficiency, "Efficiency, 90% deals", surplus, 0.9, 0.9, 200},
        {&rate, "80%, varying by run", verdicts, 0.8, 0.8, 5},
        {&rate, "5%, varying by run", verdicts, 0.05, 0.05, 30},
        {&slope, "Normal", line, 0, 1, 30},
        {&slope, "Skewed predictor, growing noise", fan, 0, 1, 30},
        {&slope, "A lie in 30% of runs, partly believed", belief, 0.3, 0.5, 50},
        {&slope, "The same, wholly believed by 30%", conversion, 0.3, 0.3, 50, .least = 0.92},
        {&slope, "The same, wholly believed by 30%", conversion, 0.3, 0.3, 100},
        {&slope, "The same, wholly believed by 15%", conversion, 0.15, 0.15, 100, .least = 0.88},
        {&slope, "Strata along a curve", bent_line, 0, 2.05 / 0.61, 30, TRUE},
        {&median, "Exponential, 14% cut off", limited, 1, G_LN2, 10},
        {&median, "Exponential, 14% cut off", limited, 1, G_LN2, 30},
        {&restricted, "Exponential, 14% cut off", limited, 1, AREA(1), 10},
        {&restricted, "Exponential, 82% cut off", limited, 10, AREA(10), 30},
        {&restricted, "Cut off at uneven times", interrupted, 1, AREA(1), 30},
        {&label, "1% of 3 to 20 statements, varying by run", statements, 0.01, 0.01, 30},
        {&label, "1% of 3 to 20 statements, varying by run", statements, 0.01, 0.01, 200},
        {&label, "5% of them", statements, 0.05, 0.05, 10},
        {&label, "5% of them", statements, 0.05, 0.05, 30},
        {&label, "30% of them", statements, 0.3, 0.3, 30},
        {&scale, "Messages rated 0 to 4, mostly 4", ratings, 0.9, 3.6, 30},
    };
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    Tally all = {0};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        check_watching_changes_nothing(&cases[i], random);
        gsl_rng_set(random, i + 1);
        Tally own = try_case(&cases[i], random);
        all.given += cases[i].least > 0 ? 0 : own.given;
        all.covered += cases[i].least > 0 ? 0 : own.covered;
    }
    gsl_rng_free(random);
    g_assert_cmpfloat_with_epsilon(all.covered / all.given, 0.955, 0.015);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/coverage", test_coverage);
    return g_test_run();
}
