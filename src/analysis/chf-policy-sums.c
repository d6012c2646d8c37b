#include "analysis/chf-policy-sums.h"

#include "core/chf-learner.h"

#include <glib/gi18n.h>

struct ChfPolicySums {
    guint n_policies, n_strata;
    ChfSumsKind kind;
    gboolean is_fixed; /* a single stored policy */
    gint64 *runs;      /* for each policy, each stratum's */
    GArray *moments;   /* ChfMoments: likewise, slot after slot */
};

guint chf_condition_sampled_policies(const ChfCondition *condition) {
    return condition->n_policies == 1 && !chf_condition_trains(condition) ? 0
                                                                          : condition->n_policies;
}

ChfPolicySums *chf_policy_sums_new_for(guint n_policies, guint n_strata, ChfSumsKind kind) {
    ChfPolicySums self = {n_policies, n_strata, kind,
                          .runs = g_new0(gint64, (gsize)n_policies * n_strata),
                          .moments = g_array_new(FALSE, TRUE, sizeof(ChfMoments))};
    return g_memdup2(&self, sizeof self);
}

ChfPolicySums *chf_policy_sums_new(const ChfCondition *condition, guint n_strata,
                                   ChfSumsKind kind) {
    if (condition->n_policies == 0) {
        return NULL;
    }
    ChfPolicySums *self = chf_policy_sums_new_for(condition->n_policies, n_strata, kind);
    self->is_fixed = chf_condition_sampled_policies(condition) == 0;
    return self;
}

void chf_policy_sums_free(ChfPolicySums *self) {
    if (self != NULL) {
        g_array_unref(self->moments);
        g_free(self->runs);
        g_free(self);
    }
}

static guint slot_size(const ChfPolicySums *self) {
    return self->n_policies * self->n_strata;
}

/* NULL if nothing was added to it or to a later one. */
static const ChfMoments *find_slot(const ChfPolicySums *self, guint slot) {
    gsize first = (gsize)slot * slot_size(self);
    return first < self->moments->len ? &g_array_index(self->moments, ChfMoments, first) : NULL;
}

static guint place_of(const ChfPolicySums *self, gint64 replication, guint stratum) {
    const ChfCondition players = {.n_policies = self->n_policies};
    return chf_condition_policy_of(&players, replication) * self->n_strata + stratum;
}

void chf_policy_sums_count(ChfPolicySums *self, gint64 replication, guint stratum) {
    if (self != NULL) {
        self->runs[place_of(self, replication, stratum)]++;
    }
}

void chf_policy_sums_add(ChfPolicySums *self, guint slot, gint64 replication, guint stratum,
                         double x, double y) {
    if (self == NULL) {
        return;
    }
    guint first = slot * slot_size(self);
    if (self->moments->len <= first) {
        g_array_set_size(self->moments, first + slot_size(self));
    }
    chf_moments_add(
        &g_array_index(self->moments, ChfMoments, first + place_of(self, replication, stratum)), x,
        y);
}

ChfPolicySums *chf_policy_sums_accumulate(const ChfPolicySums *self, guint first, guint stride,
                                          guint count) {
    if (self == NULL) {
        return NULL;
    }
    ChfPolicySums *totals = chf_policy_sums_new_for(self->n_policies, self->n_strata, self->kind);
    totals->is_fixed = self->is_fixed;
    memcpy(totals->runs, self->runs, slot_size(self) * sizeof *self->runs);
    g_autofree ChfMoments *running = g_new0(ChfMoments, slot_size(self));
    for (guint step = 0; step < count; step++) {
        const ChfMoments *changes = find_slot(self, first + step * stride);
        for (guint i = 0; changes != NULL && i < slot_size(self); i++) {
            running[i].sum_x += changes[i].sum_x;
            running[i].sum_y += changes[i].sum_y;
            running[i].n = (gint64)running[i].sum_y;
        }
        g_array_append_vals(totals->moments, running, slot_size(self));
    }
    return totals;
}

/* Weighted sums, and sums of products about the means. */
typedef struct {
    double weight, x, y, xy, yy;
} Pool;

static void pour(Pool *pool, const ChfMoments *m, double weight) {
    double added = weight * (double)m->n;
    if (pool->weight > 0 && added > 0) {
        double dx = m->sum_x / (double)m->n - pool->x / pool->weight;
        double dy = m->sum_y / (double)m->n - pool->y / pool->weight;
        double share = pool->weight * added / (pool->weight + added);
        pool->xy += share * dx * dy;
        pool->yy += share * dy * dy;
    }
    pool->weight += added;
    pool->x += weight * m->sum_x;
    pool->y += weight * m->sum_y;
    pool->xy += weight * m->xy;
    pool->yy += weight * m->yy;
}

static double estimate_of(ChfSumsKind kind, Pool pool) {
    if (kind == CHF_SUMS_OF_RATIO) {
        return pool.x / pool.y;
    }
    gboolean varies = pool.yy * pool.weight > pow(CHF_NEGLIGIBLE * pool.y, 2);
    return varies ? pool.xy / pool.yy : NAN;
}

/* Adds a stratum to the pool that lacks each policy, and to the one after those, which lacks none.
 * The runs that are left make up the stratum's weight. FALSE if none would be left. */
static gboolean pour_stratum(const ChfPolicySums *self, const ChfMoments *moments, guint stratum,
                             double weight, Pool *pools) {
    guint n = self->n_policies;
    g_autofree ChfMoments *from = g_new0(ChfMoments, n + 1); /* of a policy and the later ones */
    gint64 runs = 0;
    for (guint policy = n; policy-- > 0;) {
        from[policy] = from[policy + 1];
        chf_moments_merge(&from[policy], &moments[policy * self->n_strata + stratum]);
        runs += self->runs[policy * self->n_strata + stratum];
    }
    ChfMoments earlier = {0};
    for (guint policy = 0; from->n > 0 && policy < n; policy++) {
        gint64 left = runs - self->runs[policy * self->n_strata + stratum];
        if (left == 0) {
            return FALSE;
        }
        ChfMoments others = earlier;
        chf_moments_merge(&others, &from[policy + 1]);
        pour(&pools[policy], &others, weight * (double)runs / (double)left);
        chf_moments_merge(&earlier, &moments[policy * self->n_strata + stratum]);
    }
    pour(&pools[n], from, weight);
    return TRUE;
}

static guint count_with_values(const ChfPolicySums *self, const ChfMoments *moments) {
    guint count = 0;
    for (guint policy = 0; moments != NULL && policy < self->n_policies; policy++) {
        gint64 n = 0;
        for (guint stratum = 0; stratum < self->n_strata; stratum++) {
            n += moments[policy * self->n_strata + stratum].n;
        }
        count += n > 0;
    }
    return count;
}

/* The estimates that have so many policies. */
typedef struct {
    guint n_policies, fewest;
    double pulls[]; /* whose squares add up to the variance */
} Part;

static Part *ensure_part(ChfJackknife *self, guint n_policies) {
    if (self->parts == NULL) {
        self->parts = g_ptr_array_new_with_free_func(g_free);
    }
    for (guint i = 0; i < self->parts->len; i++) {
        if (((Part *)self->parts->pdata[i])->n_policies == n_policies) {
            return self->parts->pdata[i];
        }
    }
    Part *part = g_malloc0(sizeof(Part) + n_policies * sizeof(double));
    part->n_policies = part->fewest = n_policies;
    g_ptr_array_add(self->parts, part);
    return part;
}

void chf_jackknife_clear(ChfJackknife *self) {
    g_clear_pointer(&self->parts, g_ptr_array_unref);
}

void chf_jackknife_add(ChfJackknife *self, const ChfPolicySums *sums, guint slot,
                       const double *weights, double factor) {
    guint n = sums->n_policies;
    const ChfMoments *moments = find_slot(sums, slot);
    guint count = count_with_values(sums, moments);
    self->fewest = self->parts != NULL ? MIN(self->fewest, count) : count;
    Part *part = ensure_part(self, n);
    part->fewest = MIN(part->fewest, count);
    if (count < 2) {
        self->lack =
            n == 1 ? N_("only one policy was trained") : N_("only one policy has such runs");
        return;
    }
    g_autofree Pool *pools = g_new0(Pool, n + 1);
    for (guint stratum = 0; stratum < sums->n_strata; stratum++) {
        if (!pour_stratum(sums, moments, stratum, weights[stratum], pools)) {
            self->lack = N_("a stratum has the runs of only one policy");
            return;
        }
    }
    double whole = estimate_of(sums->kind, pools[n]);
    for (guint policy = 0; policy < n; policy++) {
        double shift = whole - estimate_of(sums->kind, pools[policy]);
        part->pulls[policy] += factor * shift * sqrt((count - 1.0) / count);
        self->lack = isfinite(shift) ? self->lack : N_("one policy decides it");
    }
}

ChfVariance chf_jackknife_variance(const ChfJackknife *self) {
    ChfVariance joined = {0};
    double errors = 0;
    for (guint i = 0; i < self->parts->len; i++) {
        const Part *part = self->parts->pdata[i];
        ChfVariance own = {0, part->fewest - 1.0};
        for (guint policy = 0; policy < part->n_policies; policy++) {
            own.squares += part->pulls[policy] * part->pulls[policy];
        }
        joined = chf_variances_join(&own, 1, joined);
        errors += sqrt(own.squares);
    }
    return self->parts->len == 1 || self->may_share_policies || errors == 0
               ? (ChfVariance){errors * errors, self->fewest - 1.0}
               : joined;
}

ChfEstimate chf_jackknife_widen(const ChfJackknife *self, ChfEstimate estimate) {
    estimate.policies = self->fewest;
    if (isnan(estimate.low)) {
        return estimate;
    }
    if (self->lack != NULL) {
        return (ChfEstimate){estimate.n, estimate.estimate, NAN,
                             NAN,        self->lack,        .policies = self->fewest};
    }
    ChfVariance variance = chf_jackknife_variance(self);
    double margin = chf_t_quantile(variance.freedom) * sqrt(variance.squares);
    return chf_estimate_cover(estimate, estimate.estimate - margin, estimate.estimate + margin,
                              CHF_INTERVAL_ACROSS_POLICIES);
}

ChfEstimate chf_policy_sums_widen(const ChfPolicySums *self, guint slot, const ChfSampling *sample,
                                  ChfEstimate estimate) {
    if (self == NULL || self->is_fixed) {
        estimate.policies = self != NULL && estimate.n > 0;
        return estimate;
    }
    double weights[CHF_MAX_STRATA] = {0};
    chf_sampling_weigh(sample, weights);
    g_auto(ChfJackknife) jackknife = {0};
    chf_jackknife_add(&jackknife, self, slot, weights, 1);
    return chf_jackknife_widen(&jackknife, estimate);
}

ChfEstimate chf_policy_sums_widen_share(const ChfPolicySums *self, guint slot,
                                        const ChfSampling *sample, ChfEstimate share) {
    return self != NULL
               ? chf_estimate_within(chf_policy_sums_widen(self, slot, sample, share), 0, 1)
               : share;
}
