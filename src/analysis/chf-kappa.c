#include "analysis/chf-kappa.h"

#include <glib/gi18n.h>
#include <math.h>

#define NEGLIGIBLE 1e-12

static double disagreement(ChfKappaWeights weights, int first, int second) {
    return weights == CHF_KAPPA_QUADRATIC ? (first - second) * (first - second) : first != second;
}

ChfEstimate chf_estimate_kappa(const ChfRating *ratings, gsize n_ratings, ChfKappaWeights weights) {
    double n = (double)n_ratings;
    gint64 runs = 0;
    double observed = 0;
    /* How far a label of one rater's disagrees, on average, with the other rater's labels. */
    double of_first[CHF_KAPPA_MAX_LABELS] = {0};
    double of_second[CHF_KAPPA_MAX_LABELS] = {0};
    for (gsize i = 0; i < n_ratings; i++) {
        runs += i == 0 || ratings[i].run != ratings[i - 1].run;
        observed += disagreement(weights, ratings[i].first, ratings[i].second);
        for (int label = 0; label < CHF_KAPPA_MAX_LABELS; label++) {
            of_first[label] += disagreement(weights, label, ratings[i].second);
            of_second[label] += disagreement(weights, ratings[i].first, label);
        }
    }
    double expected = 0;
    for (gsize i = 0; i < n_ratings; i++) {
        expected += of_first[ratings[i].first];
    }
    if (expected == 0) {
        return chf_estimate_missing(runs, runs == 0
                                              ? N_("no unit has both a code and a verdict")
                                              : N_("both gave one and the same label throughout"));
    }
    double ratio = observed * n / expected;

    /* Each run's pull on kappa. They sum to 0, so their mean's interval has kappa's width. */
    ChfMoments pulls = {0};
    double pull = 0;
    for (gsize i = 0; i < n_ratings; i++) {
        const ChfRating *unit = &ratings[i];
        double chance = (of_first[unit->first] + of_second[unit->second]) / n - expected / (n * n);
        pull += (ratio * chance - disagreement(weights, unit->first, unit->second)) * n / expected;
        if (i + 1 == n_ratings || unit[1].run != unit->run) {
            chf_moments_add(&pulls, fabs(pull) > NEGLIGIBLE ? pull * (double)runs : 0, 0);
            pull = 0;
        }
    }
    ChfEstimate spread = chf_estimate_mean(&pulls);
    double kappa = 1 - ratio;
    double margin = spread.high - spread.estimate;
    return chf_estimate_within(
        (ChfEstimate){runs, kappa, kappa - margin, kappa + margin, spread.note}, -1, 1);
}
