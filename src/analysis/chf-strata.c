#include "analysis/chf-strata.h"

#include "store/chf-runs.h"
#include <glib/gi18n.h>

#define BISECTIONS 44

int chf_category_find(const char *const *categories, const char *text) {
    for (int i = 0; text != NULL && categories[i] != NULL; i++) {
        if (categories[i] == text ||
            (*categories[i] == *text && g_str_equal(categories[i], text))) {
            return i;
        }
    }
    return -1;
}

ChfSampling chf_sampling_make(const ChfCondition *condition) {
    const ChfGame *game = condition->game;
    const ChfStrata *strata = game->strata != NULL ? game->strata(condition) : NULL;
    if (strata == NULL) {
        return CHF_PLAIN_SAMPLING;
    }
    const char *const *names = game->categories(condition, strata->column);
    return (ChfSampling){strata, names, g_strv_length((char **)names)};
}

guint64 chf_sampling_parts(const ChfSampling *self) {
    return self->strata != NULL ? CHF_READ_COLUMN(self->strata->column) : 0;
}

int chf_sampling_find(const ChfSampling *self, const ChfOutcome *outcome) {
    return self->strata != NULL
               ? chf_category_find(self->names, outcome->values[self->strata->column].text)
               : 0;
}

int chf_sampling_add(ChfSampling *self, const ChfOutcome *outcome) {
    int stratum = chf_sampling_find(self, outcome);
    if (stratum >= 0) {
        self->runs[stratum]++;
    }
    return stratum;
}

gboolean chf_sampling_is_whole(const ChfSampling *self) {
    for (guint i = 0; self->strata != NULL && i < self->n_strata; i++) {
        if (self->strata->weights[i] > 0 && self->runs[i] == 0) {
            return FALSE;
        }
    }
    return TRUE;
}

double chf_sampling_weight(const ChfSampling *self, guint stratum) {
    return self->strata == NULL ? 1
           : self->runs[stratum] == 0
               ? 0
               : self->strata->weights[stratum] / (double)self->runs[stratum];
}

void chf_sampling_weigh(const ChfSampling *self, double *weights) {
    for (guint i = 0; i < self->n_strata; i++) {
        weights[i] = chf_sampling_weight(self, i);
    }
}

ChfEstimate chf_sampling_lacks_stratum(gint64 n) {
    return chf_estimate_missing(n, N_("a stratum has no valid runs"));
}

/* The weighted sums over all strata. */
typedef struct {
    gint64 n;
    double weight, x, y;
    guint occupied;         /* strata that have values */
    const ChfMoments *last; /* of those; with no other, the weights cancel */
} Totals;

static Totals add_up(const ChfSampling *self, const ChfMoments *moments) {
    Totals totals = {.last = moments};
    for (guint i = 0; i < self->n_strata; i++) {
        if (moments[i].n > 0) {
            double weight = chf_sampling_weight(self, i);
            totals.n += moments[i].n;
            totals.weight += weight * (double)moments[i].n;
            totals.x += weight * moments[i].sum_x;
            totals.y += weight * moments[i].sum_y;
            totals.occupied++;
            totals.last = &moments[i];
        }
    }
    return totals;
}

/* A stratum's part of the variance. Its runs outside the domain have an influence of 0. */
static double stratum_variance(const ChfSampling *self, guint stratum,
                               const ChfMoments *influences) {
    double runs = (double)self->runs[stratum];
    double inside = (double)influences->n;
    double weight = chf_sampling_weight(self, stratum);
    double squares =
        influences->xx + influences->sum_x * influences->sum_x * (1 / inside - 1 / runs);
    return runs > 1 ? weight * weight * squares * runs / (runs - 1) : 0;
}

ChfEstimate chf_sampling_interval(const ChfSampling *self, double estimate,
                                  const ChfMoments *influences) {
    return chf_sampling_interval_within(self, estimate, influences, &(double){INFINITY});
}

ChfEstimate chf_sampling_interval_within(const ChfSampling *self, double estimate,
                                         const ChfMoments *influences, double *freedom) {
    gint64 n = add_up(self, influences).n;
    double variance = 0;
    double satterthwaite = 0;
    for (guint i = 0; i < self->n_strata; i++) {
        if (influences[i].n == 0) {
            continue;
        }
        if (self->runs[i] == 1) {
            return (ChfEstimate){n, estimate, NAN, NAN, N_("a stratum has only one run")};
        }
        double part = stratum_variance(self, i, &influences[i]);
        variance += part;
        satterthwaite += part * part / (double)MAX(influences[i].n - 1, 1);
    }
    *freedom = fmin(*freedom, variance * variance / satterthwaite);
    return chf_estimate_from_error(n, estimate, sqrt(variance), *freedom);
}

ChfEstimate chf_sampling_mean(const ChfSampling *self, const ChfMoments *moments) {
    Totals totals = add_up(self, moments);
    if (!chf_sampling_is_whole(self)) {
        return chf_sampling_lacks_stratum(totals.n);
    }
    if (totals.occupied <= 1) {
        return chf_estimate_mean(totals.last);
    }
    double mean = totals.x / totals.weight;
    ChfMoments influences[CHF_MAX_STRATA] = {0};
    for (guint i = 0; i < self->n_strata; i++) {
        const ChfMoments *m = &moments[i];
        influences[i] = (ChfMoments){m->n, (m->sum_x - mean * (double)m->n) / totals.weight,
                                     .xx = m->xx / (totals.weight * totals.weight)};
    }
    return chf_sampling_interval(self, mean, influences);
}

ChfEstimate chf_sampling_ratio(const ChfSampling *self, const ChfMoments *moments) {
    Totals totals = add_up(self, moments);
    if (!chf_sampling_is_whole(self)) {
        return chf_sampling_lacks_stratum(totals.n);
    }
    if (totals.occupied <= 1 || totals.y == 0) {
        ChfEstimate plain = chf_estimate_ratio(totals.last);
        plain.n = totals.n;
        return plain;
    }
    double ratio = totals.x / totals.y;
    ChfMoments influences[CHF_MAX_STRATA] = {0};
    for (guint i = 0; i < self->n_strata; i++) {
        const ChfMoments *m = &moments[i];
        influences[i] = (ChfMoments){m->n, (m->sum_x - ratio * m->sum_y) / totals.y,
                                     .xx = chf_moments_residuals(m, ratio) / (totals.y * totals.y)};
    }
    return chf_sampling_interval(self, ratio, influences);
}

typedef struct {
    double weight, n, share;
} Binomial;

/* How far below a weighted sum of proportions its score test first rejects. Under a Lagrange
 * multiplier each proportion's likeliest value solves a quadratic, and the test's statistic is the
 * multiplier times the fall in the sum. */
static double score_margin(const Binomial *parts, guint n_parts, double sum, double critical) {
    double low = 0;
    double high = sum;
    for (int round = 0; sum > 0 && round < BISECTIONS; round++) {
        double margin = (low + high) / 2;
        double fall = 0;
        for (const Binomial *part = parts; part < parts + n_parts; part++) {
            double pull = critical / margin * part->weight / part->n;
            double root = sqrt((1 - pull) * (1 - pull) + 4 * pull * (1 - part->share));
            fall += part->weight * part->share * (1 - 2 / (1 + pull + root));
        }
        *(fall > margin ? &low : &high) = margin;
    }
    return low;
}

ChfEstimate chf_sampling_proportion(const ChfSampling *self, const ChfMoments *moments) {
    Totals totals = add_up(self, moments);
    if (!chf_sampling_is_whole(self)) {
        return chf_sampling_lacks_stratum(totals.n);
    }
    if (totals.occupied <= 1) {
        return chf_estimate_proportion((gint64)totals.last->sum_x, totals.n);
    }
    double share = totals.x / totals.weight;
    Binomial ones[CHF_MAX_STRATA];
    Binomial zeros[CHF_MAX_STRATA];
    guint n_parts = 0;
    double mix_variance = 0; /* from not knowing how much of each stratum is in the domain */
    for (guint i = 0; i < self->n_strata; i++) {
        double n = (double)moments[i].n;
        if (n > 0) {
            double weight = chf_sampling_weight(self, i) * n / totals.weight;
            ones[n_parts] = (Binomial){weight, n, moments[i].sum_x / n};
            zeros[n_parts++] = (Binomial){weight, n, 1 - moments[i].sum_x / n};
            ChfMoments excess = {moments[i].n, (moments[i].sum_x - share * n) / totals.weight};
            mix_variance += stratum_variance(self, i, &excess);
        }
    }
    double z = chf_normal_quantile();
    /* Each stratum after the first spends a degree of freedom on its own proportion. */
    double critical = z * z * (double)(totals.n - 1) / (double)MAX(totals.n - n_parts, 1);
    double mix = z * sqrt(mix_variance);
    double below = hypot(score_margin(ones, n_parts, share, critical), mix);
    double above = hypot(score_margin(zeros, n_parts, 1 - share, critical), mix);
    return (ChfEstimate){totals.n,
                         share,
                         fmax(0, share - below),
                         fmin(1, share + above),
                         NULL,
                         CHF_INTERVAL_WEIGHTED_SCORE};
}
