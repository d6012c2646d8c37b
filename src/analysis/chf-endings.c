#include "analysis/chf-endings.h"

#include "analysis/chf-policy-sums.h"

typedef struct {
    gint64 runs[CHF_MAX_STRATA];
    guint32 example;
} End;

struct ChfEndings {
    ChfSampling sample;
    gint64 unplaced;          /* runs in no stratum, which are invalid */
    ChfPolicySums *by_policy; /* a slot for each end */
    guint n_ends;
    End ends[];
};

ChfEndings *chf_endings_new(const ChfCondition *condition) {
    guint n_ends = 0;
    while (condition->game->ends[n_ends].key != NULL) {
        n_ends++;
    }
    ChfEndings *self = g_malloc0(sizeof *self + n_ends * sizeof(End));
    self->sample = chf_sampling_make(condition);
    self->by_policy = chf_policy_sums_new(condition, self->sample.n_strata, CHF_SUMS_OF_RATIO);
    self->n_ends = n_ends;
    return self;
}

void chf_endings_free(ChfEndings *self) {
    chf_policy_sums_free(self->by_policy);
    g_free(self);
}

void chf_endings_add(ChfEndings *self, const ChfOutcome *outcome) {
    int stratum = chf_sampling_add(&self->sample, outcome);
    End *end = &self->ends[stratum >= 0 ? outcome->end : CHF_END_INVALID];
    *(stratum >= 0 ? &end->runs[stratum] : &self->unplaced) += 1;
    if (end->example == 0) {
        end->example = (guint32)outcome->replication;
    }
    if (self->by_policy != NULL && stratum >= 0) {
        chf_policy_sums_count(self->by_policy, outcome->replication, stratum);
        for (guint i = 0; i < self->n_ends; i++) {
            chf_policy_sums_add(self->by_policy, i, outcome->replication, stratum,
                                (int)i == outcome->end, 1);
        }
    }
}

const ChfSampling *chf_endings_sampling(const ChfEndings *self) {
    return &self->sample;
}

ChfEstimate chf_endings_share(const ChfEndings *self, int end) {
    ChfMoments moments[CHF_MAX_STRATA] = {0};
    for (guint i = 0; i < self->sample.n_strata; i++) {
        moments[i] = (ChfMoments){self->sample.runs[i], (double)self->ends[end].runs[i]};
    }
    ChfEstimate share = chf_policy_sums_widen_share(
        self->by_policy, end, &self->sample, chf_sampling_proportion(&self->sample, moments));
    if (self->unplaced == 0) {
        return share;
    }
    /* With no weight to give them, they take their plain share, and the rest make room. */
    gint64 n = share.n + self->unplaced;
    double lost = (double)self->unplaced / (double)n;
    return (ChfEstimate){n, (1 - lost) * share.estimate + (end == CHF_END_INVALID ? lost : 0), NAN,
                         NAN};
}

guint32 chf_endings_example(const ChfEndings *self, int end) {
    return self->ends[end].example;
}
