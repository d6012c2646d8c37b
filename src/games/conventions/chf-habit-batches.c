/* Recorded runs may not be alike: some may have been played at another temperature, say. One table
 * for all then makes every run as noisy as the long ones, which supply most of the counts.
 *
 * A run's sharpness is the power to which the other runs' chances must be raised to fit it.
 * Mixtures of a few sharpnesses are fitted by expectation-maximisation, and compared by BIC. */
#include "games/conventions/chf-habit.h"

/* Sharpness is tried at so many levels, from e^-1 to e, with 1 in the middle. */
#define LEVELS 41
#define ROUNDS 100
#define FEWEST_RUNS 5 /* in a batch */

typedef struct {
    double fits[LEVELS]; /* the log-likelihood at each level */
    guint first, end;    /* its stretch of `by_run` */
} Run;

typedef struct {
    guint n_batches;
    int levels[CHF_MAX_BATCHES];
    double shares[CHF_MAX_BATCHES];
} Mixture;

static void add_count(Run *run, const ChfRunCount *count, const double *chances, guint n_names) {
    double logs[CHF_POOL_MAX] = {0};
    double top = -INFINITY;
    for (guint name = 0; name < n_names; name++) {
        logs[name] = log(chances[name]);
        top = fmax(top, logs[name]);
    }
    for (int level = 0; level < LEVELS; level++) {
        double sharpness = exp(2.0 * level / (LEVELS - 1) - 1);
        double sum = 0;
        for (guint name = 0; name < n_names; name++) {
            sum += exp(sharpness * (logs[name] - top));
        }
        run->fits[level] += count->count * (sharpness * (logs[count->choice] - top) - log(sum));
    }
}

/* `others` holds all the counts, by case and name, and is left so. */
static void measure_run(Run *run, const ChfCases *cases, const ChfGuess *guess, double *others) {
    const ChfRunCount *first = cases->by_run + run->first;
    const ChfRunCount *end = cases->by_run + run->end;
    gsize n_names = guess->n_names;
    for (const ChfRunCount *count = first; count < end; count++) {
        others[count->place * n_names + count->choice] -= count->count;
    }
    for (const ChfRunCount *count = first; count < end; count++) {
        double chances[CHF_POOL_MAX];
        chf_guess_blend(guess, chf_case_memory(&cases->cases[count->place]),
                        others + count->place * n_names, chances);
        add_count(run, count, chances, guess->n_names);
    }
    for (const ChfRunCount *count = first; count < end; count++) {
        others[count->place * n_names + count->choice] += count->count;
    }
}

static GArray *list_runs(const ChfCases *cases) {
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(Run));
    for (guint i = 0, first = 0; i < cases->n_by_run; i++) {
        if (i + 1 == cases->n_by_run || cases->by_run[i + 1].run != cases->by_run[i].run) {
            g_array_append_vals(runs, &(Run){.first = first, .end = i + 1}, 1);
            first = i + 1;
        }
    }
    return runs;
}

static int place_of_largest(const double *values, int n) {
    int best = 0;
    for (int i = 1; i < n; i++) {
        best = values[i] > values[best] ? i : best;
    }
    return best;
}

/* Sets the chance that the run is of each batch, and returns its log-likelihood. */
static double weigh(const Mixture *mixture, const Run *run, double *chances) {
    double top = -INFINITY;
    for (guint i = 0; i < mixture->n_batches; i++) {
        chances[i] = log(mixture->shares[i]) + run->fits[mixture->levels[i]];
        top = fmax(top, chances[i]);
    }
    double sum = 0;
    for (guint i = 0; i < mixture->n_batches; i++) {
        chances[i] = exp(chances[i] - top);
        sum += chances[i];
    }
    for (guint i = 0; i < mixture->n_batches; i++) {
        chances[i] /= sum;
    }
    return top + log(sum);
}

/* Returns the log-likelihood of the mixture as it was. */
static double improve(Mixture *mixture, const GArray *runs) {
    double fits[CHF_MAX_BATCHES][LEVELS] = {0};
    double members[CHF_MAX_BATCHES] = {0};
    double total = 0;
    for (guint r = 0; r < runs->len; r++) {
        const Run *run = &g_array_index(runs, Run, r);
        double chances[CHF_MAX_BATCHES] = {0};
        total += weigh(mixture, run, chances);
        for (guint i = 0; i < mixture->n_batches; i++) {
            members[i] += chances[i];
            for (int level = 0; level < LEVELS; level++) {
                fits[i][level] += chances[i] * run->fits[level];
            }
        }
    }
    for (guint i = 0; i < mixture->n_batches; i++) {
        mixture->levels[i] = place_of_largest(fits[i], LEVELS);
        mixture->shares[i] = members[i] / runs->len;
    }
    return total;
}

/* Equal batches, at evenly spaced quantiles of the runs' own best levels. */
static Mixture begin_mixture(const GArray *runs, guint n_batches) {
    guint at_level[LEVELS] = {0};
    for (guint r = 0; r < runs->len; r++) {
        at_level[place_of_largest(g_array_index(runs, Run, r).fits, LEVELS)]++;
    }
    Mixture mixture = {n_batches};
    guint up_to = at_level[0];
    int level = 0;
    for (guint i = 0; i < n_batches; i++) {
        while (level + 1 < LEVELS && up_to < (i + 0.5) / n_batches * runs->len) {
            up_to += at_level[++level];
        }
        mixture.levels[i] = level;
        mixture.shares[i] = 1.0 / n_batches;
    }
    return mixture;
}

static guint8 batch_of(const Mixture *mixture, const Run *run) {
    double chances[CHF_MAX_BATCHES] = {0};
    weigh(mixture, run, chances);
    return (guint8)place_of_largest(chances, (int)mixture->n_batches);
}

static gboolean has_small_batch(const Mixture *mixture, const GArray *runs) {
    guint members[CHF_MAX_BATCHES] = {0};
    for (guint r = 0; r < runs->len; r++) {
        members[batch_of(mixture, &g_array_index(runs, Run, r))]++;
    }
    gboolean small = FALSE;
    for (guint i = 0; i < mixture->n_batches; i++) {
        small |= members[i] < FEWEST_RUNS;
    }
    return small;
}

static Mixture choose_mixture(const GArray *runs) {
    Mixture best = {0};
    double best_score = -INFINITY;
    for (guint n_batches = 1; n_batches <= CHF_MAX_BATCHES; n_batches++) {
        Mixture mixture = begin_mixture(runs, n_batches);
        double score = 0;
        for (int round = 0; round < ROUNDS; round++) {
            score = improve(&mixture, runs) - n_batches * log(runs->len);
        }
        if (n_batches == 1 || (score > best_score && !has_small_batch(&mixture, runs))) {
            best = mixture;
            best_score = score;
        }
    }
    return best;
}

guint chf_habit_find_batches(const ChfCases *cases, const ChfGuess *guess, guint8 *batches) {
    g_autoptr(GArray) runs = list_runs(cases);
    g_autofree double *counts = g_new(double, (gsize)cases->n_cases * guess->n_names);
    for (gsize i = 0; i < cases->n_cases; i++) {
        memcpy(counts + i * guess->n_names, cases->cases[i].counts,
               guess->n_names * sizeof(double));
    }
    for (guint r = 0; r < runs->len; r++) {
        measure_run(&g_array_index(runs, Run, r), cases, guess, counts);
    }
    Mixture mixture = choose_mixture(runs);
    for (guint r = 0; r < runs->len; r++) {
        const Run *run = &g_array_index(runs, Run, r);
        memset(batches + run->first, batch_of(&mixture, run), run->end - run->first);
    }
    return mixture.n_batches;
}
