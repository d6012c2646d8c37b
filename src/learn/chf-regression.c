/* The fit is L-BFGS (Nocedal 1980) with a backtracking line search. GSL has no such method. */
#include "learn/chf-regression.h"

#include <math.h>
#include <string.h>

#define MEMORY 10
#define MOST_ROUNDS 1000
#define MOST_HALVINGS 40
#define ARMIJO 1e-4

double chf_regression_chances(const double *shares, const double *scores, guint n_types,
                              double *chances) {
    double best = -INFINITY;
    double sum = 0;
    for (guint type = 0; type < n_types; type++) {
        best = shares[type] > 0 && scores[type] > best ? scores[type] : best;
    }
    for (guint type = 0; type < n_types; type++) {
        chances[type] = shares[type] > 0 ? shares[type] * exp(scores[type] - best) : 0;
        sum += chances[type];
    }
    for (guint type = 0; type < n_types; type++) {
        chances[type] /= sum;
    }
    return best + log(sum);
}

static void add_scaled(double *to, const double *from, double factor, gsize n) {
    for (gsize i = 0; i < n; i++) {
        to[i] += factor * from[i];
    }
}

static double dot(const double *a, const double *b, gsize n) {
    double sum = 0;
    for (gsize i = 0; i < n; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

static double sum_of(const double *values, gsize n) {
    double sum = 0;
    for (guint i = 0; i < n; i++) {
        sum += values[i];
    }
    return sum;
}

static guint stage_start(const ChfTale *tale, guint stage) {
    return stage > 0 ? tale->ends[stage - 1] : 0;
}

static double *new_chances(const ChfRegression *self) {
    gsize most = 1;
    for (guint i = 0; i < self->n_tales; i++) {
        most = MAX(most, self->tales[i].n_stages);
    }
    return g_new0(double, most * self->n_types);
}

/* Sets each stage's `chances`, and adds to each type's loss. */
static void follow(const ChfRegression *self, const ChfTale *tale, const double *weights,
                   double *chances, double *losses) {
    gsize n = self->n_types;
    const double *shares = self->shares + tale->source * n;
    double scores[CHF_MAX_TYPES] = {0};
    for (guint stage = 0; stage < tale->n_stages; stage++) {
        for (guint i = stage_start(tale, stage); i < tale->ends[stage]; i++) {
            add_scaled(scores, weights + tale->cues[i] * n, 1, n);
        }
        double scale = chf_regression_chances(shares, scores, self->n_types, chances + stage * n);
        for (guint type = 0; type < n; type++) {
            losses[type] += shares[type] > 0 ? scale - scores[type] - log(shares[type]) : 0;
        }
    }
}

double *chf_regression_losses(const ChfRegression *self, const double *weights) {
    g_autofree double *chances = new_chances(self);
    double *losses = g_new0(double, (gsize)self->n_tales * self->n_types + 1);
    for (gsize i = 0; i < self->n_tales; i++) {
        follow(self, &self->tales[i], weights, chances, losses + i * self->n_types);
    }
    return losses;
}

typedef struct {
    const ChfRegression *problem;
    double penalty;
    gsize size;
    double *chances;
    double *scales;          /* the inverse of each weight's curvature, roughly */
    double *steps, *changes; /* of the weights and of the gradient, in the last rounds */
    double products[MEMORY];
} Search;

static double evaluate(const Search *self, const double *weights, double *gradient) {
    const ChfRegression *problem = self->problem;
    gsize n = problem->n_types;
    double value = self->penalty / 2 * dot(weights, weights, self->size);
    for (gsize i = 0; i < self->size; i++) {
        gradient[i] = self->penalty * weights[i];
    }
    for (guint t = 0; t < problem->n_tales; t++) {
        const ChfTale *tale = &problem->tales[t];
        const double *games = problem->games + t * n;
        double n_games = sum_of(games, n);
        double losses[CHF_MAX_TYPES] = {0};
        double errors[CHF_MAX_TYPES] = {0};
        if (n_games == 0) {
            continue;
        }
        follow(problem, tale, weights, self->chances, losses);
        value += dot(games, losses, n);
        /* A cue is in its own stage and in all later ones. */
        for (guint stage = tale->n_stages; stage-- > 0;) {
            add_scaled(errors, self->chances + stage * n, n_games, n);
            add_scaled(errors, games, -1, n);
            for (guint i = stage_start(tale, stage); i < tale->ends[stage]; i++) {
                add_scaled(gradient + tale->cues[i] * n, errors, 1, n);
            }
        }
    }
    return value;
}

/* Common cues would otherwise keep the steps too short for rare ones. */
static double *new_scales(const ChfRegression *self, double penalty) {
    gsize n = self->n_types;
    g_autofree double *cases = g_new0(double, self->n_cues);
    for (guint t = 0; t < self->n_tales; t++) {
        const ChfTale *tale = &self->tales[t];
        double n_games = sum_of(self->games + t * n, n);
        for (guint stage = 0; stage < tale->n_stages; stage++) {
            for (guint i = stage_start(tale, stage); i < tale->ends[stage]; i++) {
                cases[tale->cues[i]] += n_games * (tale->n_stages - stage);
            }
        }
    }
    double *scales = g_new0(double, self->n_cues *n);
    for (gsize i = 0; i < self->n_cues * n; i++) {
        scales[i] = 1 / (penalty + cases[i / n] / 20);
    }
    return scales;
}

/* Turns the gradient into the step to take against it. */
static void find_direction(const Search *self, guint round, double *direction) {
    gsize n = self->size;
    guint oldest = round - MIN(round, MEMORY);
    double alphas[MEMORY] = {0};
    for (guint i = round; i-- > oldest;) {
        guint at = i % MEMORY;
        alphas[at] = dot(self->steps + at * n, direction, n) / self->products[at];
        add_scaled(direction, self->changes + at * n, -alphas[at], n);
    }
    double gamma = 1;
    if (round > 0) {
        const double *change = self->changes + (round - 1) % MEMORY * n;
        double squares = 0;
        for (gsize i = 0; i < n; i++) {
            squares += change[i] * change[i] * self->scales[i];
        }
        gamma = self->products[(round - 1) % MEMORY] / squares;
    }
    for (gsize i = 0; i < n; i++) {
        direction[i] *= gamma * self->scales[i];
    }
    for (guint i = oldest; i < round; i++) {
        guint at = i % MEMORY;
        double beta = dot(self->changes + at * n, direction, n) / self->products[at];
        add_scaled(direction, self->steps + at * n, alphas[at] - beta, n);
    }
}

/* Returns FALSE once rounding leaves no step that helps. */
static gboolean step(Search *self, guint round, double *weights, double *gradient, double *value) {
    gsize n = self->size;
    g_autofree double *direction = g_memdup2(gradient, n * sizeof(double));
    find_direction(self, round, direction);
    double slope = dot(gradient, direction, n);
    double *tried = self->steps + round % MEMORY * n;
    double *change = self->changes + round % MEMORY * n;
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        double length = ldexp(1, -halvings);
        add_scaled(memcpy(tried, weights, n * sizeof(double)), direction, -length, n);
        double reached = evaluate(self, tried, change);
        if (reached < *value - ARMIJO * length * slope) {
            add_scaled(tried, weights, -1, n);
            add_scaled(change, gradient, -1, n);
            add_scaled(weights, tried, 1, n);
            add_scaled(gradient, change, 1, n);
            *value = reached;
            self->products[round % MEMORY] = dot(tried, change, n);
            return self->products[round % MEMORY] > 0;
        }
    }
    return FALSE;
}

void chf_regression_fit(const ChfRegression *self, double penalty, double slack, double *weights,
                        GCancellable *cancellable) {
    gsize n = (gsize)self->n_cues * self->n_types;
    g_return_if_fail(n > 0);
    g_autofree double *chances = new_chances(self);
    g_autofree double *scales = new_scales(self, penalty);
    g_autofree double *steps = g_new0(double, MEMORY *n);
    g_autofree double *changes = g_new0(double, MEMORY *n);
    g_autofree double *gradient = g_new0(double, n);
    Search search = {self, penalty, n, chances, scales, steps, changes};
    double value = evaluate(&search, weights, gradient);
    /* The penalty's curvature bounds how much is left to gain. */
    for (guint round = 0;
         round < MOST_ROUNDS && dot(gradient, gradient, n) / (2 * penalty) > slack &&
         !g_cancellable_is_cancelled(cancellable) &&
         step(&search, round, weights, gradient, &value);
         round++) {
    }
}
