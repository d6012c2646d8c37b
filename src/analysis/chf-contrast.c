#include "analysis/chf-contrast.h"

#include "analysis/chf-log-rank.h"
#include "analysis/chf-two-rates.h"

#include <glib/gi18n.h>
#include <gsl/gsl_cdf.h>

const ChfChoice chf_tests[] = {
    [CHF_TEST_NONE] = {"", N_("No test")},
    [CHF_TEST_PAIRED_T] = {"paired-t", N_("Paired t")},
    [CHF_TEST_PARTLY_PAIRED_T] = {"partly-paired-t", N_("Partly paired t")},
    [CHF_TEST_WELCH] = {"welch-t", N_("Welch’s t")},
    [CHF_TEST_MCNEMAR] = {"mcnemar-exact", N_("Exact McNemar")},
    [CHF_TEST_FISHER] = {"fisher-exact", N_("Fisher’s exact")},
    [CHF_TEST_NEWCOMBE] = {"newcombe-score", N_("Newcombe’s score")},
    [CHF_TEST_LOG_RANK] = {"log-rank", N_("Log-rank")},
    [CHF_TEST_POLICY_PAIRED_T] = {"policy-paired-t", N_("Paired t across policies")},
    [CHF_TEST_POLICY_WELCH] = {"policy-welch-t", N_("Welch’s t across policies")},
    {NULL},
};

gboolean chf_conditions_share_scenarios(const ChfCondition *one, const ChfCondition *other) {
    return one->imported == 0 && other->imported == 0 &&
           one->streams.scenario == other->streams.scenario;
}

/* The variance of the difference has independent parts: in each stratum, the replications that move
 * both estimates, and those that move only one. So it is the paired t test's where every run has a
 * partner, and Welch's where none has. */
typedef struct {
    ChfVariance both[CHF_MAX_STRATA], alone[CHF_N_SIDES][CHF_MAX_STRATA];
    double own[CHF_N_SIDES], product;
    gint64 pairs, gained, lost;
    double per_replication; /* the variance, were both sides as long as the shorter */
} Sums;

static const ChfArmRun *find_run(const ChfArm *arm, gint64 place) {
    const ChfArmRun *run = place < arm->side.runs ? &arm->by_replication[place] : NULL;
    return run != NULL && (run->has_value || run->pull != 0) ? run : NULL;
}

static void add_to(ChfVariance *part, double pull, double freedom) {
    part->squares += pull * pull;
    part->freedom += freedom;
}

static void add_pair(Sums *sums, const ChfArm *const *arms, const ChfArmRun *const *runs) {
    const ChfArmRun *own = runs[CHF_CONDITION];
    const ChfArmRun *other = runs[CHF_REFERENCE];
    add_to(&sums->both[arms[CHF_CONDITION]->is_weighted ? own->stratum : other->stratum],
           own->pull - other->pull,
           (arms[CHF_CONDITION]->freedom[own->stratum] +
            arms[CHF_REFERENCE]->freedom[other->stratum]) /
               2);
    sums->product += own->pull * other->pull;
    if (own->has_value && other->has_value) {
        sums->pairs++;
        sums->gained += own->is_yes && !other->is_yes;
        sums->lost += !own->is_yes && other->is_yes;
    }
}

static Sums add_up(const ChfArm *const *arms, gboolean is_shared) {
    Sums sums = {0};
    gint64 shorter = MIN(arms[CHF_CONDITION]->side.runs, arms[CHF_REFERENCE]->side.runs);
    gint64 longer = MAX(arms[CHF_CONDITION]->side.runs, arms[CHF_REFERENCE]->side.runs);
    for (gint64 place = 0; place < longer; place++) {
        const ChfArmRun *runs[] = {find_run(arms[CHF_CONDITION], place),
                                   find_run(arms[CHF_REFERENCE], place)};
        gboolean is_pair = is_shared && runs[CHF_CONDITION] != NULL && runs[CHF_REFERENCE] != NULL;
        double deviations[CHF_N_SIDES] = {0};
        for (int side = 0; side < CHF_N_SIDES; side++) {
            const ChfArmRun *run = runs[side];
            if (run != NULL) {
                sums.own[side] += run->pull * run->pull;
                deviations[side] = run->pull * (double)arms[side]->side.runs;
            }
            if (run != NULL && !is_pair) {
                add_to(&sums.alone[side][run->stratum], run->pull,
                       arms[side]->freedom[run->stratum]);
            }
        }
        if (is_pair) {
            add_pair(&sums, arms, runs);
        }
        double gap = deviations[CHF_CONDITION] - deviations[CHF_REFERENCE];
        sums.per_replication += place < shorter ? gap * gap / (double)shorter : 0;
    }
    if (!is_shared) {
        sums.per_replication = sums.own[CHF_CONDITION] * (double)arms[CHF_CONDITION]->side.runs +
                               sums.own[CHF_REFERENCE] * (double)arms[CHF_REFERENCE]->side.runs;
    }
    return sums;
}

/* Returns the standard error, or 0 if there is no interval. */
static double give_t_interval(ChfContrast *self, ChfVariance variance, double scale) {
    double error = sqrt(variance.squares);
    if (!(error * sqrt(self->spread.replications) > CHF_NEGLIGIBLE * scale)) {
        self->effect.note = chf_no_variance;
        return 0;
    }
    double whole = round(variance.freedom); /* which a sum of the runs' shares narrowly misses */
    self->freedom =
        fmax(fabs(variance.freedom - whole) < CHF_NEGLIGIBLE * whole ? whole : variance.freedom, 1);
    double margin = gsl_cdf_tdist_Qinv(0.025, self->freedom) * error;
    self->effect.low = self->effect.estimate - margin;
    self->effect.high = self->effect.estimate + margin;
    return error;
}

static double larger_estimate(const ChfContrast *self) {
    return fmax(fabs(self->sides[CHF_CONDITION].estimate.estimate),
                fabs(self->sides[CHF_REFERENCE].estimate.estimate));
}

static gboolean all_are_paired(const ChfContrast *self) {
    return self->pairs == self->sides[CHF_CONDITION].estimate.n &&
           self->pairs == self->sides[CHF_REFERENCE].estimate.n;
}

static void test_means(ChfContrast *self, const Sums *sums) {
    ChfVariance variance = chf_variances_join(sums->both, CHF_MAX_STRATA, (ChfVariance){0});
    for (int side = 0; side < CHF_N_SIDES; side++) {
        variance = chf_variances_join(sums->alone[side], CHF_MAX_STRATA, variance);
    }
    double deviation = sqrt(sums->own[CHF_CONDITION] * self->spread.replications);
    double error = give_t_interval(self, variance, fmax(larger_estimate(self), deviation));
    if (error > 0) {
        self->test = all_are_paired(self) ? CHF_TEST_PAIRED_T
                     : self->pairs > 0    ? CHF_TEST_PARTLY_PAIRED_T
                                          : CHF_TEST_WELCH;
        self->p = 2 * gsl_cdf_tdist_Q(fabs(self->effect.estimate) / error, self->freedom);
        self->spread.variance = sums->per_replication;
    }
}

static gint64 count_yeses(const ChfEstimate *rate) {
    return llround(rate->estimate * (double)rate->n);
}

static void test_proportions(ChfContrast *self, const Sums *sums) {
    const ChfEstimate *own = &self->sides[CHF_CONDITION].estimate;
    const ChfEstimate *other = &self->sides[CHF_REFERENCE].estimate;
    /* As if one more pair had disagreed each way: pairs that all agree prove no perfect bond. */
    double bond = sums->product > 0
                      ? fmax(0, sums->product - 1 / ((double)own->n * (double)other->n))
                      : sums->product;
    double scale = sqrt(sums->own[CHF_CONDITION] * sums->own[CHF_REFERENCE]);
    double correlation = scale > CHF_NEGLIGIBLE * CHF_NEGLIGIBLE ? bond / scale : 0;
    ChfEstimate difference = chf_newcombe_difference(own, other, correlation);
    if (self->is_weighted || (self->pairs > 0 && !all_are_paired(self))) {
        self->test = CHF_TEST_NEWCOMBE;
        self->p = chf_newcombe_p(own, other, correlation);
    } else if (self->pairs > 0) {
        self->test = CHF_TEST_MCNEMAR;
        self->p = chf_mcnemar_exact(sums->gained, sums->lost);
        difference = chf_tango_difference(sums->gained, sums->lost, self->pairs);
    } else {
        self->test = CHF_TEST_FISHER;
        self->p = chf_fisher_exact(count_yeses(own), own->n, count_yeses(other), other->n);
    }
    self->effect.low = fmax(difference.low, -1);
    self->effect.high = fmin(difference.high, 1);
    self->freedom = (double)(self->pairs > 0 ? MIN(own->n, other->n) - 1 : own->n + other->n - 2);
    for (int side = 0; side < CHF_N_SIDES; side++) {
        const ChfEstimate *rate = &self->sides[side].estimate;
        double runs = (double)self->sides[side].runs;
        self->spread.yield[side] = fmin(chf_wilson_size(rate->estimate, rate->low),
                                        chf_wilson_size(rate->estimate, rate->high)) /
                                   runs;
        correlation *= sqrt(runs / self->spread.replications);
    }
    self->spread.correlation = CLAMP(correlation, -1, 1);
}

/* The time up to which both curves are known. */
static double find_horizon(const ChfArm *const *arms) {
    double longest = NAN;
    double known = INFINITY;
    for (int side = 0; side < CHF_N_SIDES; side++) {
        const GArray *durations = arms[side]->durations;
        known = chf_durations_horizon((gpointer)durations->data, durations->len, known);
        for (guint i = 0; i < durations->len; i++) {
            longest = fmax(longest, g_array_index(durations, ChfDuration, i).time);
        }
    }
    return longest > known ? known : longest;
}

/* Puts restricted means in the place of the sides' estimates, and sets each one's variance. */
static void restrict_means(ChfContrast *self, const ChfArm *const *arms, ChfVariance *variances) {
    self->horizon = find_horizon(arms);
    for (int side = 0; side < CHF_N_SIDES; side++) {
        const GArray *durations = arms[side]->durations;
        double error = 0;
        self->sides[side].estimate = chf_estimate_restricted_mean(
            (gpointer)durations->data, durations->len, self->horizon, &error);
        variances[side] = (ChfVariance){error * error, durations->len - 1.0};
        self->spread.variance += error * error * (double)arms[side]->side.runs;
    }
}

/* The log-rank test takes the two sides as independent, and so do the intervals beside it. */
static void test_curves(ChfContrast *self, const ChfArm *const *arms) {
    self->p = chf_log_rank_p(arms[CHF_CONDITION]->durations, arms[CHF_REFERENCE]->durations);
    self->test = isnan(self->p) ? CHF_TEST_NONE : CHF_TEST_LOG_RANK;
}

static void test_restricted_means(ChfContrast *self, const ChfArm *const *arms,
                                  const ChfVariance *variances) {
    if (give_t_interval(self, chf_variances_join(variances, CHF_N_SIDES, (ChfVariance){0}),
                        larger_estimate(self)) == 0) {
        return;
    }
    test_curves(self, arms);
    double in_summary =
        arms[CHF_CONDITION]->side.estimate.estimate - arms[CHF_REFERENCE]->side.estimate.estimate;
    if (!(fabs(in_summary - self->effect.estimate) <= CHF_NEGLIGIBLE * larger_estimate(self))) {
        self->effect.note = N_("of means up to the horizon, not of the summary’s estimates");
    }
}

/* Zou and Donner's interval joins the medians' own, as Newcombe's does those of two rates. */
static void test_medians(ChfContrast *self, const ChfArm *const *arms) {
    const ChfEstimate *own = &self->sides[CHF_CONDITION].estimate;
    const ChfEstimate *other = &self->sides[CHF_REFERENCE].estimate;
    ChfEstimate difference = chf_newcombe_difference(own, other, 0);
    if (isnan(own->high + other->high)) {
        self->effect.note = isnan(own->high) ? own->note : other->note;
    } else if (difference.low == difference.high) {
        self->effect.note = chf_no_variance;
    } else {
        self->effect = difference;
        test_curves(self, arms);
    }
}

static const char *why_no_estimate(const ChfContrast *self) {
    for (int side = 0; side < CHF_N_SIDES; side++) {
        const ChfEstimate *estimate = &self->sides[side].estimate;
        if (isnan(estimate->estimate)) {
            return estimate->note;
        }
    }
    return NULL;
}

/* A side on which all runs agree is no obstacle, as the other may vary. If it has runs that were
 * cut off, its note tells of those instead. */
static const char *why_no_interval(const ChfContrast *self) {
    for (int side = 0; side < CHF_N_SIDES; side++) {
        const ChfEstimate *estimate = &self->sides[side].estimate;
        if (estimate->n == 1) {
            return N_("only one run");
        }
        if (isnan(estimate->low) && estimate->note != chf_no_variance &&
            self->sides[side].censored == 0) {
            return estimate->note;
        }
    }
    return NULL;
}

static gboolean has_policies(const ChfArm *arm) {
    return arm->kept != NULL && arm->kept->n_policies > 0;
}

/* How many have had a run. A side without policies has no limit of its own. */
static double count_playing(const ChfArm *arm) {
    return fmin(has_policies(arm) ? (double)arm->kept->n_policies : INFINITY,
                (double)arm->side.runs);
}

static gboolean are_both_rates(const ChfContrast *self) {
    gboolean are_rates = self->is_share;
    for (const ChfSide *side = self->sides; side < self->sides + CHF_N_SIDES; side++) {
        are_rates &= !(side->estimate.low < 0) && side->estimate.estimate >= 0 &&
                     side->estimate.estimate <= 1;
    }
    return are_rates;
}

/* Each side's own variance shrinks with its own policies. */
static double find_variance_per_policy(const ChfArm *const *arms) {
    double sum = 0;
    for (int side = 0; side < CHF_N_SIDES; side++) {
        g_auto(ChfJackknife) own = {0};
        chf_arm_add_to_jackknife(arms[side], arms[!side], 1, &own);
        sum += chf_jackknife_variance(&own).squares * count_playing(arms[side]);
    }
    return sum;
}

/* The games' own interval and p stay as floors, since a few policies may agree by chance. */
static void test_across_policies(ChfContrast *self, const ChfArm *const *arms, const Sums *sums) {
    g_auto(ChfJackknife) jackknife = {0};
    for (int side = 0; side < CHF_N_SIDES; side++) {
        chf_arm_add_to_jackknife(arms[side], arms[!side], side == CHF_CONDITION ? 1 : -1,
                                 &jackknife);
    }
    self->effect = chf_jackknife_widen(&jackknife, self->effect);
    self->effect.interval = CHF_INTERVAL_NONE; /* the test names it */
    if (jackknife.lack != NULL) {
        self->test = CHF_TEST_NONE;
        self->p = self->freedom = NAN;
        return;
    }
    if (are_both_rates(self)) {
        self->effect = chf_estimate_within(self->effect, -1, 1);
    }
    gboolean is_paired = jackknife.parts->len == 1;
    ChfVariance variance = chf_jackknife_variance(&jackknife);
    double of_games = sums->per_replication / self->spread.replications;
    double policies = fmin(count_playing(arms[CHF_CONDITION]), count_playing(arms[CHF_REFERENCE]));
    self->across = (ChfPolicySpread){
        policies,
        fmax(is_paired ? variance.squares * policies : find_variance_per_policy(arms),
             of_games * policies),
        variance.squares > of_games ? 1 - of_games / variance.squares : 0, self->test,
        self->freedom};
    self->test = is_paired ? CHF_TEST_POLICY_PAIRED_T : CHF_TEST_POLICY_WELCH;
    self->freedom = variance.freedom;
    if (variance.squares > 0) {
        double t = fabs(self->effect.estimate) / sqrt(variance.squares);
        self->p = fmax(self->p, 2 * gsl_cdf_tdist_Q(t, variance.freedom));
    }
}

static void test_values(ChfContrast *self, const ChfArm *const *arms, gboolean is_shared) {
    Sums sums = add_up(arms, is_shared);
    self->pairs = sums.pairs;
    (self->kind == CHF_EFFECT_PROPORTION ? test_proportions : test_means)(self, &sums);
    if (self->test != CHF_TEST_NONE &&
        (has_policies(arms[CHF_CONDITION]) || has_policies(arms[CHF_REFERENCE]))) {
        test_across_policies(self, arms, &sums);
    }
    if (self->effect.note == NULL &&
        self->sides[CHF_CONDITION].censored + self->sides[CHF_REFERENCE].censored > 0) {
        self->effect.note = N_("some runs were cut off, which may bias both estimates");
    }
}

/* What a reader of just the interval, or just p, would miss. */
static const char *find_doubt(const ChfContrast *self) {
    gboolean is_clear = self->effect.low > 0 || self->effect.high < 0;
    gboolean rejects = self->p < CHF_TEST_SIZE;
    if ((is_clear || rejects) && self->bounds.low <= 0 && self->bounds.high >= 0) {
        return N_("the invalid runs could account for it");
    }
    return is_clear == rejects ? NULL
           : is_clear          ? N_("the interval leaves out 0, but the test does not reject it")
                               : N_("the test finds a difference, but the interval reaches 0");
}

ChfContrast chf_contrast_make(const ChfArm *condition, const ChfArm *reference,
                              gboolean is_shared) {
    const ChfArm *arms[] = {condition, reference};
    ChfContrast self = {condition->kind,
                        .p = NAN,
                        .freedom = NAN,
                        .is_weighted = condition->is_weighted || reference->is_weighted,
                        .is_share = condition->is_share,
                        .bounds = {condition->side.bounds.low - reference->side.bounds.high,
                                   condition->side.bounds.high - reference->side.bounds.low},
                        .horizon = NAN,
                        .sides = {condition->side, reference->side},
                        .spread = {(double)MIN(condition->side.runs, reference->side.runs)}};
    ChfVariance variances[CHF_N_SIDES] = {0};
    if (self.kind == CHF_EFFECT_RESTRICTED_MEAN && !self.is_weighted) {
        restrict_means(&self, arms, variances);
    }
    const ChfEstimate *own = &self.sides[CHF_CONDITION].estimate;
    const ChfEstimate *other = &self.sides[CHF_REFERENCE].estimate;
    self.effect = (ChfEstimate){own->n + other->n, own->estimate - other->estimate, NAN, NAN};
    self.effect.note =
        isnan(self.effect.estimate) ? why_no_estimate(&self) : why_no_interval(&self);
    if (self.effect.note != NULL) {
        return self;
    }
    if (self.kind == CHF_EFFECT_RESTRICTED_MEAN) {
        test_restricted_means(&self, arms, variances);
    } else if (self.kind == CHF_EFFECT_MEDIAN) {
        test_medians(&self, arms);
    } else {
        test_values(&self, arms, is_shared);
    }
    self.effect.note = self.effect.note != NULL ? self.effect.note : find_doubt(&self);
    return self;
}
