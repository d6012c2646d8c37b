#include "games/naming/chf-naming-twin-smoothing.h"

#include <math.h>

#define LEAST_VARIANCE 1e-3
#define VARIANCE_FACTOR 3
#define N_VARIANCES 11
#define MOST_ROUNDS 200
#define SETTLED 1e-10

typedef struct {
    double yeses, trials;
    double tie; /* the precision of the step to the next size; 0 at the last */
    double logit, pivot, step;
} Size;

static double logistic(double logit) {
    return 1 / (1 + exp(-logit));
}

/* Newton's method, whose system is tridiagonal. Returns how far it wanted to go. */
static double improve(Size *sizes, guint n) {
    for (Size *size = sizes; size < sizes + n; size++) {
        double rate = logistic(size->logit);
        size->pivot = size->trials * rate * (1 - rate) + size->tie;
        size->step = size->yeses - size->trials * rate;
        if (size + 1 < sizes + n) {
            size->step += size->tie * (size[1].logit - size->logit);
        }
        if (size > sizes) {
            const Size *before = size - 1;
            double carried = before->tie / before->pivot;
            size->pivot += before->tie * (1 - carried);
            size->step += before->tie * (before->logit - size->logit) + carried * before->step;
        }
    }
    double longest = 0;
    for (guint i = n; i-- > 0;) {
        sizes[i].step += i + 1 < n ? sizes[i].tie * sizes[i + 1].step : 0;
        sizes[i].step /= sizes[i].pivot;
        longest = fmax(longest, fabs(sizes[i].step));
    }
    for (guint i = 0; i < n; i++) {
        sizes[i].logit += sizes[i].step / fmax(longest, 1);
    }
    return longest;
}

/* The logarithm of the counts' likelihood, by Laplace's approximation. */
static double weigh_evidence(const Size *sizes, guint n) {
    double evidence = 0;
    for (const Size *size = sizes; size < sizes + n; size++) {
        evidence += size->yeses * size->logit - size->trials * log1p(exp(size->logit)) -
                    log(size->pivot) / 2;
        if (size + 1 < sizes + n) {
            evidence += (log(size->tie) - size->tie * pow(size[1].logit - size->logit, 2)) / 2;
        }
    }
    return evidence;
}

void chf_smooth_rates(guint smallest, const double *yeses, const double *trials, guint n,
                      double *rates) {
    double total = 0;
    for (guint i = 0; i < n; i++) {
        total += trials[i];
    }
    /* Half a yes and half a no are shared among all the decisions, so that no rate is certain. */
    g_autofree Size *sizes = g_new(Size, n);
    for (guint i = 0; i < n; i++) {
        sizes[i] = (Size){yeses[i] + trials[i] / total / 2, trials[i] + trials[i] / total};
    }
    double best = -INFINITY;
    for (int tried = 0; tried < N_VARIANCES; tried++) {
        double variance = LEAST_VARIANCE * pow(VARIANCE_FACTOR, tried);
        for (guint i = 0; i + 1 < n; i++) {
            sizes[i].tie = 1 / (variance * log1p(1.0 / (smallest + i + 1)));
        }
        for (int done = 0; done < MOST_ROUNDS && improve(sizes, n) > SETTLED; done++) {
        }
        double evidence = weigh_evidence(sizes, n);
        for (guint i = 0; i < n && evidence > best; i++) {
            rates[i] = logistic(sizes[i].logit);
        }
        best = fmax(best, evidence);
    }
}
