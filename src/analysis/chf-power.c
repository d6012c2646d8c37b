#include "analysis/chf-power.h"

#include "analysis/chf-two-rates.h"
#include "core/chf-learner.h"

#include <glib/gi18n.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_integration.h>
#include <gsl/gsl_randist.h>

#define NORMAL_FREEDOM 1e6        /* past this, t is normal to six places */
#define MOST_EXACT_DISCORDANT 100 /* past this, the corrected normal law is within 1% */
#define REACH 10                  /* standard deviations that are summed over */

typedef struct {
    double noncentrality, freedom, critical;
} TTest;

static double normal_power(double shift, double critical) {
    return gsl_cdf_ugaussian_Q(critical - shift) + gsl_cdf_ugaussian_Q(critical + shift);
}

/* `scale` is the sample's standard deviation over the true one. */
static double power_at_scale(double scale, void *data) {
    const TTest *test = data;
    return normal_power(test->noncentrality, test->critical * scale) * 2 * test->freedom * scale *
           gsl_ran_chisq_pdf(test->freedom * scale * scale, test->freedom);
}

double chf_t_test_power(double noncentrality, double freedom, double size) {
    if (freedom > NORMAL_FREEDOM) {
        return normal_power(noncentrality, gsl_cdf_ugaussian_Qinv(size / 2));
    }
    TTest test = {noncentrality, freedom, gsl_cdf_tdist_Qinv(size / 2, freedom)};
    double reach = REACH / sqrt(2 * freedom);
    double low = fmax(0, 1 - reach);
    double high = fmin(1 + reach, (fabs(noncentrality) + REACH) / test.critical);
    double power = 0;
    gsl_integration_cquad_workspace *room = gsl_integration_cquad_workspace_alloc(100);
    gsl_integration_cquad(&(gsl_function){power_at_scale, &test}, low, fmax(low, high), 1e-9, 0,
                          room, &power, NULL, NULL);
    gsl_integration_cquad_workspace_free(room);
    return power;
}

double chf_mcnemar_power(double pairs, double discordant, double difference, double size) {
    double expected = pairs * discordant;
    double rarer = fmax(0, (discordant - difference) / (2 * discordant));
    int last = (int)fmin(pairs, expected + REACH * (sqrt(expected) + 1));
    int most_lost = -1; /* with which the test still rejects */
    double power = 0;
    for (int count = 1; count <= last; count++) {
        most_lost += chf_mcnemar_exact(count - most_lost - 1, most_lost + 1) <= size;
        if (most_lost >= 0) {
            power += gsl_ran_binomial_pdf(count, discordant, (unsigned)pairs) *
                     (gsl_cdf_binomial_P(most_lost, rarer, count) +
                      gsl_cdf_binomial_P(most_lost, 1 - rarer, count));
        }
    }
    return power;
}

typedef struct {
    const ChfContrast *pilot;
    double difference; /* signed, for proportions */
    double inflation;  /* of the pilot's variance */
    double size;
    gboolean is_named;
} Aim;

/* A share varies more the nearer it is to one half, so a pilot in which an event is rare says too
 * little of the noise that a difference would bring. */
static double grow_variance(const Aim *aim) {
    double own = aim->pilot->sides[CHF_CONDITION].estimate.estimate;
    double base = aim->pilot->sides[CHF_REFERENCE].estimate.estimate;
    if (!aim->is_named || !aim->pilot->is_share || aim->pilot->kind != CHF_EFFECT_RATIO ||
        fmin(own, base) < 0 || fmax(own, base) > 1) {
        return 1;
    }
    double share = base > 0.5 ? base - aim->difference : base + aim->difference;
    double seen = own * (1 - own) + base * (1 - base);
    return seen > 0 ? fmax(1, (share * (1 - share) + base * (1 - base)) / seen) : 1;
}

static double power_of_means(const Aim *aim, double n) {
    const ChfContrast *pilot = aim->pilot;
    double samples = pilot->pairs > 0 ? 1 : 2;
    double freedom = (pilot->freedom + samples) * n / pilot->spread.replications - samples;
    freedom = fmin(freedom, samples * (n - 1));
    return freedom < 1
               ? 0
               : chf_t_test_power(aim->difference / sqrt(pilot->spread.variance * aim->inflation *
                                                         grow_variance(aim) / n),
                                  freedom, aim->size);
}

/* The reference keeps its rate, and the pairs their correlation. */
static double power_of_proportions(const Aim *aim, double n) {
    const ChfContrast *pilot = aim->pilot;
    const double *yield = pilot->spread.yield;
    double base = pilot->sides[CHF_REFERENCE].estimate.estimate;
    double rate = CLAMP(base + aim->difference, 0, 1);
    double gap = fabs(aim->difference);
    double own = rate * (1 - rate) / yield[CHF_CONDITION];
    double other = base * (1 - base) / yield[CHF_REFERENCE];
    double variance =
        aim->inflation * (own + other - 2 * pilot->spread.correlation * sqrt(own * other));
    double counted = 2 / (1 / yield[CHF_CONDITION] + 1 / yield[CHF_REFERENCE]);
    double null_variance = variance + gap * gap / counted / 2;
    if (pilot->pairs > 0) {
        /* No fewer pairs can disagree than make up the difference. */
        variance = fmax(variance, gap * (1 - gap) / counted);
        null_variance = variance + gap * gap / counted;
    }
    double discordant = fmin(null_variance * counted, 1);
    if (pilot->test == CHF_TEST_MCNEMAR && n * counted * discordant <= MOST_EXACT_DISCORDANT) {
        return chf_mcnemar_power(floor(n * counted + CHF_NEGLIGIBLE), discordant, gap, aim->size);
    }
    double continuity = pilot->test == CHF_TEST_NEWCOMBE ? 0 : 1 / (n * counted);
    double critical = gsl_cdf_ugaussian_Qinv(aim->size / 2) * sqrt(null_variance / n) + continuity;
    return gsl_cdf_ugaussian_Q((critical - gap) / fmax(sqrt(variance / n), CHF_NEGLIGIBLE));
}

static gboolean is_enough(const Aim *aim, double n) {
    return (aim->pilot->kind == CHF_EFFECT_PROPORTION ? power_of_proportions
                                                      : power_of_means)(aim, n) >= CHF_POWER;
}

static double count_replications(Aim aim) {
    double too_few = 1;
    double enough = 2;
    while (aim.difference == 0 || !is_enough(&aim, enough)) {
        if (enough == CHF_POWER_MOST_REPLICATIONS) {
            return INFINITY;
        }
        too_few = enough;
        enough = fmin(2 * enough, CHF_POWER_MOST_REPLICATIONS);
    }
    while (enough - too_few > 1) {
        double middle = floor((too_few + enough) / 2);
        *(is_enough(&aim, middle) ? &enough : &too_few) = middle;
    }
    return enough;
}

static void vary_difference(ChfPower *self, Aim aim) {
    const ChfEstimate *effect = &aim.pilot->effect;
    aim.difference = effect->estimate > 0 ? effect->high : effect->low;
    self->fewest = fmin(count_replications(aim), self->replications);
    aim.difference = effect->estimate > 0 ? fmax(effect->low, 0) : fmin(effect->high, 0);
    self->most = fmax(count_replications(aim), self->replications);
}

static void vary_variance(ChfPower *self, Aim aim) {
    /* Wilson and Hilferty's cube stands in for the quantiles of chi-squared, which GSL cannot give
     * for every number of degrees. */
    double ninth = 2 / (9 * aim.pilot->freedom);
    double margin = chf_normal_quantile() * sqrt(ninth);
    aim.inflation = pow(1 - ninth + margin, -3);
    self->fewest = count_replications(aim);
    aim.inflation = pow(1 - ninth - margin, -3);
    self->most = aim.inflation > 0 ? count_replications(aim) : INFINITY;
}

static ChfPower plan(const ChfContrast *pilot, double difference, guint n_tests) {
    gboolean is_observed = isnan(difference);
    Aim aim = {pilot, is_observed ? pilot->effect.estimate : difference, 1, CHF_TEST_SIZE,
               !is_observed};
    ChfPower self = {
        fabs(aim.difference), is_observed, NAN, NAN, NAN, NAN, .policies = {NAN, NAN, NAN, NAN}};
    double base = pilot->sides[CHF_REFERENCE].estimate.estimate;
    if (pilot->kind == CHF_EFFECT_MEDIAN) {
        self.note = N_("plan for the restricted mean, which has the same test");
    } else if (isnan(pilot->effect.low)) {
        self.note = pilot->effect.note;
    } else if (pilot->is_share && difference >= 1) {
        self.note = N_("this is a share, so 10 percentage points are 0.1");
    } else if (is_observed && self.difference <= CHF_NEGLIGIBLE * fabs(base)) {
        self.note = N_("no difference was observed, so one must be named");
    } else if (pilot->kind == CHF_EFFECT_PROPORTION && !is_observed) {
        /* Towards one half there is the most room, and the most noise. */
        aim.difference = base > 0.5 ? -difference : difference;
        self.note = difference > fmax(base, 1 - base) + CHF_NEGLIGIBLE
                        ? N_("no proportion is that far from the reference’s")
                        : NULL;
    }
    if (self.note != NULL) {
        return self;
    }
    self.replications = count_replications(aim);
    (is_observed ? vary_difference : vary_variance)(&self, aim);
    aim.size /= MAX(n_tests, 1);
    self.for_family = count_replications(aim);
    self.note = isinf(self.replications) ? N_("no experiment could find so small a difference")
                : is_observed && isinf(self.most)
                    ? N_("the observed difference may be chance, so no number may be enough")
                : is_observed ? N_("an observed difference tends to promise too much")
                              : NULL;
    return self;
}

/* Returns the policies, and raises `replications` to what they need, in equal shares. */
static double share_out(double *replications, double policies, double runs_each) {
    policies = fmax(policies, CHF_POWER_LEAST_POLICIES);
    *replications =
        isinf(policies) ? INFINITY : policies * fmax(runs_each, ceil(*replications / policies));
    return policies;
}

/* Both tests must reject: that of the games, and a t test in which each policy is one value. */
ChfPower chf_power_plan(const ChfContrast *pilot, double difference, guint n_tests) {
    const ChfPolicySpread *across = &pilot->across;
    if (across->policies == 0) {
        return plan(pilot, difference, n_tests);
    }
    ChfContrast games = *pilot;
    games.test = across->games_test;
    games.freedom = across->games_freedom;
    ChfPower self = plan(&games, difference, n_tests);
    if (!isfinite(self.replications)) {
        return self;
    }
    ChfContrast policies = *pilot;
    policies.kind = pilot->kind == CHF_EFFECT_PROPORTION ? CHF_EFFECT_RATIO : pilot->kind;
    policies.pairs = (gint64)across->policies;
    policies.spread = (ChfSpread){across->policies, across->variance};
    ChfPower need = plan(&policies, difference, n_tests);
    double each = ceil(pilot->spread.replications / across->policies);
    self.policies.needed = share_out(&self.replications, need.replications, each);
    self.policies.fewest = share_out(&self.fewest, need.fewest, each);
    self.policies.most = share_out(&self.most, need.most, each);
    self.policies.for_family = share_out(&self.for_family, need.for_family, each);
    self.fewest = fmin(self.fewest, self.replications);
    self.most = fmax(self.most, self.replications);
    self.note = isfinite(need.replications) && need.replications > CHF_MAX_POLICIES
                    ? N_("that is more policies than a condition can have")
                    : need.note;
    return self;
}
