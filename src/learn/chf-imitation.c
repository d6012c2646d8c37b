#include "learn/chf-imitation.h"

#include "learn/chf-adam.h"
#include "learn/chf-kernels.h"

#include <math.h>
#include <string.h>

#define HELD_OUT_ONE_IN 5
#define N_FOLDS 8
#define HELD_OUT N_FOLDS /* as a fold */
#define N_CHECKS 20
#define RATE 1e-2
#define MAX_NORM 1
#define VALUE_SHARE 0.5F /* of the loss */
/* In standard deviations; it keeps a weight under 21. */
#define MAX_ADVANTAGE 3
/* Of the stake. Less than this is the estimate's own error, and is not to be magnified. */
#define LEAST_SPREAD 0.05

/* One network's fit. It only reads the pool. */
typedef struct {
    const ChfPool *pool;
    const guint8 *folds; /* by scenario */
    guint check_fold;    /* its moves tell when to stop, and are not learned from */
    gboolean value_only;
    float value_unit; /* the payoff that an estimate of 1 stands for */
    gint64 steps;
    ChfStream stream;
    GCancellable *cancellable;
    ChfPolicy *policy;
} Fit;

static ChfRecordedMove *move_at(const ChfPool *pool, guint place) {
    return &g_array_index(pool->moves, ChfRecordedMove, place);
}

static guint8 *deal_folds(guint n_scenarios, ChfStream stream) {
    g_autofree guint32 *order = chf_random_order(n_scenarios, stream);
    guint8 *folds = g_new(guint8, n_scenarios);
    guint dealt = 0;
    for (guint i = 0; i < n_scenarios; i++) {
        folds[order[i]] = i % HELD_OUT_ONE_IN == 0 ? HELD_OUT : dealt++ % N_FOLDS;
    }
    return folds;
}

/* The moves of the folds that have a bit in `wanted`. */
static GPtrArray *list_moves(const ChfPool *pool, const guint8 *folds, guint wanted) {
    GPtrArray *moves = g_ptr_array_new();
    for (guint i = 0; i < pool->moves->len; i++) {
        if (wanted >> folds[move_at(pool, i)->scenario] & 1) {
            g_ptr_array_add(moves, move_at(pool, i));
        }
    }
    return moves;
}

static const ChfTerms *forward(ChfBackprop *pass, ChfRecordedMove *const *moves, guint n) {
    const ChfExample *examples[CHF_BACKPROP_ROWS];
    for (guint i = 0; i < n; i++) {
        examples[i] = &moves[i]->example;
    }
    return chf_backprop_forward(pass, examples, n);
}

/* For each move, the estimate's error or else the log loss. */
static double *measure(const ChfPolicy *policy, GPtrArray *moves, gboolean of_value) {
    g_autoptr(ChfBackprop) pass = chf_backprop_new(policy);
    double *results = g_new(double, moves->len);
    for (guint first = 0; first < moves->len; first += CHF_BACKPROP_ROWS) {
        ChfRecordedMove *const *rows = (ChfRecordedMove **)moves->pdata + first;
        guint n = MIN(moves->len - first, CHF_BACKPROP_ROWS);
        const ChfTerms *terms = forward(pass, rows, n);
        for (guint i = 0; i < n; i++) {
            results[first + i] =
                of_value ? rows[i]->payoff - terms->value[i] : -terms->log_chance[i];
        }
    }
    return results;
}

static double check(const Fit *self, GPtrArray *moves) {
    g_autofree double *results = measure(self->policy, moves, self->value_only);
    double sum = 0;
    for (guint i = 0; i < moves->len; i++) {
        const ChfRecordedMove *move = moves->pdata[i];
        sum += move->weight * (self->value_only ? results[i] * results[i] : results[i]);
    }
    return sum;
}

/* Drawing moves by their weights gives a steadier gradient than weighting their losses. */
static ChfRecordedMove *draw(GPtrArray *moves, const double *cumulative, guint64 bits) {
    double target = chf_random_unit(bits) * cumulative[moves->len - 1];
    guint low = 0;
    for (guint high = moves->len - 1; low < high;) {
        guint middle = (low + high) / 2;
        if (cumulative[middle] < target) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return moves->pdata[low];
}

static void add_gradient(const Fit *self, ChfBackprop *pass, ChfRecordedMove *const *rows,
                         float *gradient) {
    const ChfTerms *terms = forward(pass, rows, CHF_BACKPROP_ROWS);
    const float each = 1.0F / CHF_BACKPROP_ROWS;
    ChfTerms slopes = {0};
    for (guint i = 0; i < CHF_BACKPROP_ROWS; i++) {
        slopes.value[i] =
            each * VALUE_SHARE * (terms->value[i] - rows[i]->payoff / self->value_unit);
        slopes.log_chance[i] = self->value_only ? 0 : -each;
        slopes.belief_loss[i] = self->value_only ? 0 : each;
    }
    chf_backprop_backward(pass, &slopes, gradient);
}

/* Leaves the policy as it was when it did best on the moves of its check fold. */
static void run_fit(gpointer data, gpointer none) {
    Fit *self = data;
    guint checked = 1U << self->check_fold;
    g_autoptr(GPtrArray) checks = list_moves(self->pool, self->folds, checked);
    g_autoptr(GPtrArray) moves = list_moves(self->pool, self->folds, ~(checked | 1U << HELD_OUT));
    g_autofree double *cumulative = g_new(double, moves->len);
    double total = 0;
    for (guint i = 0; i < moves->len; i++) {
        cumulative[i] = total += ((const ChfRecordedMove *)moves->pdata[i])->weight;
    }
    ChfPolicy *policy = self->policy;
    g_autoptr(ChfBackprop) pass = chf_backprop_new(policy);
    g_autoptr(ChfAdam) adam = chf_adam_new(policy->n_padded);
    gsize size = policy->n_padded * sizeof(float);
    g_autofree float *best = g_memdup2(policy->padded, size);
    double least_loss = INFINITY;
    for (gint64 step = 1; step <= self->steps && !g_cancellable_is_cancelled(self->cancellable);
         step++) {
        ChfRecordedMove *rows[CHF_BACKPROP_ROWS];
        for (guint i = 0; i < CHF_BACKPROP_ROWS; i++) {
            rows[i] =
                draw(moves, cumulative, chf_random_at(self->stream, step * CHF_BACKPROP_ROWS + i));
        }
        add_gradient(self, pass, rows, adam->gradient);
        chf_adam_step(adam, policy->padded, RATE * (1 - (double)(step - 1) / (double)self->steps),
                      MAX_NORM);
        /* A small pool is learned by heart early, so checks are also at each power of two. */
        if ((self->steps - step) % MAX(self->steps / N_CHECKS, 1) == 0 ||
            (step & (step - 1)) == 0) {
            double loss = check(self, checks);
            if (loss < least_loss) {
                least_loss = loss;
                memcpy(best, policy->padded, size);
            }
        }
    }
    memcpy(policy->padded, best, size);
}

/* Puts what only hindsight knows after each move's own inputs, or takes it away again. Returns the
 * shape of a network that reads it. */
static ChfPolicyShape show_hindsight(ChfPool *pool, gboolean shown) {
    ChfPolicyShape shape = pool->shape;
    guint n_extra = MIN(1 + shape.n_beliefs, CHF_MAX_INPUTS - shape.n_inputs);
    for (guint i = 0; i < pool->moves->len; i++) {
        ChfRecordedMove *move = move_at(pool, i);
        float *extra = move->example.sight.inputs + shape.n_inputs;
        for (guint j = 0; j < n_extra; j++) {
            extra[j] = !shown   ? 0
                       : j == 0 ? move->stake
                                : (float)(move->example.truth == (int)j - 1);
        }
    }
    shape.n_inputs += n_extra;
    return shape;
}

/* Advantage-weighted regression (Peng, Kumar, Zhang and Levine 2019). A move is compared with what
 * the pool earned from the same position with the same luck, and not with the pool's mean. */
static void weight_by_reward(ChfPool *pool, Fit fit, guint hidden_units) {
    ChfPolicyShape shape = show_hindsight(pool, TRUE);
    g_autoptr(ChfPolicy) critic =
        chf_policy_new(&shape, hidden_units, chf_stream_branch(fit.stream, 0));
    fit.policy = critic;
    fit.value_only = TRUE;
    fit.value_unit = 1;
    run_fit(&fit, NULL);
    g_autoptr(GPtrArray) moves = list_moves(pool, fit.folds, G_MAXUINT);
    g_autofree double *advantages = measure(critic, moves, TRUE);
    show_hindsight(pool, FALSE);

    double squares = 0;
    double total = 0;
    for (guint i = 0; i < moves->len; i++) {
        double weight = move_at(pool, i)->held_out ? 0 : move_at(pool, i)->weight;
        squares += weight * advantages[i] * advantages[i];
        total += weight;
    }
    double spread = MAX(sqrt(squares / total), LEAST_SPREAD);
    for (guint i = 0; i < moves->len; i++) {
        move_at(pool, i)->weight *=
            chf_exp((float)CLAMP(advantages[i] / spread, -MAX_ADVANTAGE, MAX_ADVANTAGE));
    }
}

/* The baseline knows nothing of the position but which options are legal, and takes each as often
 * as the pool did when it could. */
static void score_baseline(ChfPool *pool, GPtrArray *held_out, guint head) {
    double taken[CHF_MAX_OPTIONS] = {0};
    double offered[CHF_MAX_OPTIONS] = {0};
    guint n_options = pool->shape.n_options[head];
    for (guint i = 0; i < pool->moves->len; i++) {
        const ChfRecordedMove *move = move_at(pool, i);
        if (!move->held_out && move->example.used >> head & 1) {
            taken[move->example.options[head]] += move->weight;
            for (guint option = 0; option < n_options; option++) {
                offered[option] +=
                    move->example.sight.allowed[head] >> option & 1 ? move->weight : 0;
            }
        }
    }
    double rates[CHF_MAX_OPTIONS] = {0};
    for (guint option = 0; option < n_options; option++) {
        rates[option] = (taken[option] + 1.0 / n_options) / (offered[option] + 1);
    }
    for (guint i = 0; i < held_out->len; i++) {
        ChfRecordedMove *move = held_out->pdata[i];
        if (move->example.used >> head & 1) {
            double sum = 0;
            for (guint option = 0; option < n_options; option++) {
                sum += move->example.sight.allowed[head] >> option & 1 ? rates[option] : 0;
            }
            move->baseline_loss -= chf_log((float)(rates[move->example.options[head]] / sum));
        }
    }
}

static void score(ChfPool *pool, const guint8 *folds, GPtrArray *policies) {
    g_autoptr(GPtrArray) held_out = list_moves(pool, folds, 1U << HELD_OUT);
    for (guint i = 0; i < policies->len; i++) {
        g_autofree double *losses = measure(policies->pdata[i], held_out, FALSE);
        for (guint j = 0; j < held_out->len; j++) {
            ((ChfRecordedMove *)held_out->pdata[j])->loss += losses[j] / policies->len;
        }
    }
    for (guint head = 0; head < pool->shape.n_heads; head++) {
        score_baseline(pool, held_out, head);
    }
}

/* That in which PPO goes on with the estimate: the mean size of a game's payoff. */
static float find_value_unit(const ChfPool *pool) {
    double sum = 0;
    guint games = 0;
    for (guint i = 0; i < pool->moves->len; i++) {
        const ChfRecordedMove *move = move_at(pool, i);
        if (!move->held_out && (i == 0 || move[-1].game != move->game)) {
            sum += fabsf(move->payoff);
            games++;
        }
    }
    return (float)MAX(sum / games, LEAST_SPREAD);
}

GPtrArray *chf_imitate(ChfPool *pool, const ChfImitationSettings *settings, guint threads,
                       GCancellable *cancellable, GError **error) {
    g_return_val_if_fail(pool->n_scenarios >= CHF_IMITATION_LEAST_SCENARIOS, NULL);
    ChfStream stream = chf_stream_named((guint64)settings->seed, "imitation");
    g_autofree guint8 *folds = deal_folds(pool->n_scenarios, chf_stream_named(stream, "folds"));
    for (guint i = 0; i < pool->moves->len; i++) {
        ChfRecordedMove *move = move_at(pool, i);
        move->held_out = folds[move->scenario] == HELD_OUT;
        move->loss = move->baseline_loss = 0;
    }
    guint hidden_units = (guint)settings->hidden_units;
    const Fit model = {pool,
                       folds,
                       .value_unit = find_value_unit(pool),
                       .steps = settings->steps,
                       .stream = chf_stream_named(stream, "critic"),
                       .cancellable = cancellable};
    if (settings->weighted) {
        weight_by_reward(pool, model, hidden_units);
    }

    g_autoptr(GPtrArray) policies = g_ptr_array_new_with_free_func((GDestroyNotify)chf_policy_free);
    g_autofree Fit *fits = g_new(Fit, settings->policies);
    GThreadPool *workers = g_thread_pool_new(run_fit, NULL, (int)threads, FALSE, NULL);
    for (guint i = 0; i < settings->policies; i++) {
        fits[i] = model;
        fits[i].check_fold = i % N_FOLDS;
        fits[i].stream = chf_stream_branch(stream, i);
        fits[i].policy =
            chf_policy_new(&pool->shape, hidden_units, chf_stream_branch(fits[i].stream, 0));
        g_ptr_array_add(policies, fits[i].policy);
        g_thread_pool_push(workers, &fits[i], NULL);
    }
    g_thread_pool_free(workers, FALSE, TRUE);
    if (g_cancellable_set_error_if_cancelled(cancellable, error)) {
        return NULL;
    }
    score(pool, folds, policies);
    return g_steal_pointer(&policies);
}
