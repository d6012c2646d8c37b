#include "analysis/chf-two-rates.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

#define BISECTIONS 60
#define TIE 1e-7      /* tables whose chances differ by less are as likely as each other */
#define FARTHEST_Z 40 /* its tail is below the least double */

static double log_choose(gint64 n, gint64 k) {
    return gsl_sf_lnchoose((unsigned)n, (unsigned)k);
}

/* GSL's binomial distribution function does not converge near the middle of a large sample. */
double chf_mcnemar_exact(gint64 gained, gint64 lost) {
    gint64 n = gained + lost;
    gint64 fewer = MIN(gained, lost);
    double term = exp(log_choose(n, fewer) - (double)n * G_LN2);
    double tail = 0;
    for (gint64 k = fewer; k >= 0 && term > tail * DBL_EPSILON; k--) {
        tail += term;
        term *= (double)k / (double)(n - k + 1);
    }
    return n - 2 * fewer <= 1 ? 1 : 2 * tail;
}

static double tango_lower_limit(double gained, double lost, double n) {
    double z = chf_normal_quantile();
    double low = -1;
    double high = (gained - lost) / n;
    for (int round = 0; round < BISECTIONS; round++) {
        double shift = (low + high) / 2;
        double linear = (2 * n - gained + lost) * shift - gained - lost;
        double spread = shift * (1 - shift);
        double likeliest_loss =
            (sqrt(fmax(0, linear * linear + 8 * n * lost * spread)) - linear) / (4 * n);
        double error = sqrt(fmax(0, n * (2 * likeliest_loss + spread)));
        *(gained - lost - n * shift > z * error ? &low : &high) = shift;
    }
    return low;
}

ChfEstimate chf_tango_difference(gint64 gained, gint64 lost, gint64 pairs) {
    double n = (double)pairs;
    return (ChfEstimate){pairs, (double)(gained - lost) / n,
                         tango_lower_limit((double)gained, (double)lost, n),
                         -tango_lower_limit((double)lost, (double)gained, n)};
}

/* The chances of the tables in which the first sample has more than `yes`, and which are no
 * likelier than `most`. `chance` is that of the table with `yes`. */
static double sum_rarer_tables(gint64 yes, gint64 n, gint64 all_yes, gint64 other_n, double chance,
                               double most) {
    double sum = 0;
    for (gint64 k = yes; k < MIN(n, all_yes) && chance > fmax(sum * DBL_EPSILON, DBL_MIN); k++) {
        chance *= (double)(n - k) * (double)(all_yes - k) /
                  ((double)(k + 1) * (double)(other_n - all_yes + k + 1));
        sum += chance <= most ? chance : 0;
    }
    return sum;
}

static double table_chance(gint64 yes, gint64 n, gint64 all_yes, gint64 other_n) {
    return exp(log_choose(n, yes) + log_choose(other_n, all_yes - yes) -
               log_choose(n + other_n, all_yes));
}

double chf_fisher_exact(gint64 yes, gint64 n, gint64 other_yes, gint64 other_n) {
    gint64 all_yes = yes + other_yes;
    gint64 mode = (all_yes + 1) * (n + 1) / (n + other_n + 2);
    double most = table_chance(yes, n, all_yes, other_n) * (1 + TIE);
    double peak = table_chance(mode, n, all_yes, other_n);
    return peak <= most ? 1
                        : sum_rarer_tables(mode, n, all_yes, other_n, peak, most) +
                              sum_rarer_tables(all_yes - mode, other_n, all_yes, n, peak, most);
}

static double join_margins(double one, double other, double correlation) {
    return sqrt(fmax(0, one * one + other * other - 2 * correlation * one * other));
}

ChfEstimate chf_newcombe_difference(const ChfEstimate *rate, const ChfEstimate *other,
                                    double correlation) {
    double gap = rate->estimate - other->estimate;
    return (ChfEstimate){
        rate->n + other->n, gap,
        gap - join_margins(rate->estimate - rate->low, other->high - other->estimate, correlation),
        gap + join_margins(rate->high - rate->estimate, other->estimate - other->low, correlation)};
}

double chf_wilson_size(double rate, double limit) {
    double size = pow(chf_normal_quantile() / (rate - limit), 2) * limit * (1 - limit);
    return rate != limit ? fmax(size, 1) : NAN;
}

static double wilson_lower_margin(double rate, double n, double z) {
    return rate -
           (n * rate + z * z / 2 - z * sqrt(n * rate * (1 - rate) + z * z / 4)) / (n + z * z);
}

double chf_newcombe_p(const ChfEstimate *rate, const ChfEstimate *other, double correlation) {
    const ChfEstimate *higher = rate->estimate > other->estimate ? rate : other;
    const ChfEstimate *lower = higher == rate ? other : rate;
    double gap = higher->estimate - lower->estimate;
    double higher_size = chf_wilson_size(higher->estimate, higher->low);
    double lower_size = chf_wilson_size(lower->estimate, lower->high);
    double low = 0;
    double high = FARTHEST_Z;
    for (int round = 0; gap > CHF_NEGLIGIBLE && round < BISECTIONS; round++) {
        double z = (low + high) / 2;
        double margin =
            join_margins(wilson_lower_margin(higher->estimate, higher_size, z),
                         wilson_lower_margin(1 - lower->estimate, lower_size, z), correlation);
        *(margin < gap ? &low : &high) = z;
    }
    return 2 * gsl_cdf_ugaussian_Q(low);
}
