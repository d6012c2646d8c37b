/* Fits the guess: its weights by Newton's method, and then its strength. */
#include "games/conventions/chf-habit.h"

#include <gsl/gsl_linalg.h>
#include <gsl/gsl_sf_gamma.h>

/* Each weight has a standard normal prior. */
#define RIDGE 1.0
/* The guess is needed where counts are few, so no memory counts for more decisions than this. */
#define MOST_SAY 21.0
/* Of more cases, an evenly spread sample is taken. */
#define MOST_CASES 20000
#define MOST_ROUNDS 60
#define LONGEST_STEP 1.0
#define SHORTEST_STEP 1e-6
/* The strengths that are tried are the powers of 2 between these. */
#define LEAST_POWER (-8)
#define MOST_POWER 12

typedef struct {
    double slope[CHF_GUESS_MAX_WEIGHTS];
    double curvature[CHF_GUESS_MAX_WEIGHTS][CHF_GUESS_MAX_WEIGHTS]; /* its lower triangle */
} Derivatives;

static guint stride(const ChfCases *cases) {
    return (cases->n_cases + MOST_CASES - 1) / MOST_CASES;
}

static void add_case(Derivatives *sums, const ChfGuess *guess, const ChfCase *one) {
    double chances[CHF_POOL_MAX];
    ChfCue cues[CHF_GUESS_MAX_CUES];
    chf_guess_chances(guess, chf_case_memory(one), chances);
    guint n_cues = chf_guess_list_cues(guess, chf_case_memory(one), cues);
    double total = chf_counts_total(one->counts, guess->n_names);
    double say = total * MOST_SAY / (total + MOST_SAY - 1);
    /* No two cues of a memory share a weight. */
    for (const ChfCue *a = cues; a < cues + n_cues; a++) {
        sums->slope[a->weight] += say * (one->counts[a->name] / total - chances[a->name]);
        for (const ChfCue *b = cues; b <= a; b++) {
            sums->curvature[MAX(a->weight, b->weight)][MIN(a->weight, b->weight)] +=
                say * chances[a->name] * ((a->name == b->name) - chances[b->name]);
        }
    }
}

/* Returns the largest change that Newton's method asked for. */
static double improve(ChfGuess *guess, const ChfCases *cases) {
    guint n_weights = chf_guess_count_weights(guess);
    g_autofree Derivatives *sums = g_new0(Derivatives, 1);
    for (guint i = 0; i < n_weights; i++) {
        sums->slope[i] = -RIDGE * guess->weights[i];
        sums->curvature[i][i] = RIDGE;
    }
    for (guint i = 0; i < cases->n_cases; i += stride(cases)) {
        add_case(sums, guess, &cases->cases[i]);
    }
    gsl_matrix_view curvature = gsl_matrix_view_array_with_tda(&sums->curvature[0][0], n_weights,
                                                               n_weights, CHF_GUESS_MAX_WEIGHTS);
    gsl_vector_view step = gsl_vector_view_array(sums->slope, n_weights);
    gsl_linalg_cholesky_decomp1(&curvature.matrix);
    gsl_linalg_cholesky_svx(&curvature.matrix, &step.vector);
    double largest = fmax(gsl_vector_max(&step.vector), -gsl_vector_min(&step.vector));
    for (guint i = 0; i < n_weights; i++) {
        guess->weights[i] += sums->slope[i] / fmax(1, largest / LONGEST_STEP);
    }
    return largest;
}

static double log_rising(double from, double factors) {
    return gsl_sf_lngamma(from + factors) - gsl_sf_lngamma(from);
}

/* The Dirichlet-multinomial likelihood of the counts, in logs, less what no strength changes. */
static double evidence(const ChfGuess *guess, const ChfCases *cases, double strength) {
    double sum = 0;
    for (guint i = 0; i < cases->n_cases; i += stride(cases)) {
        const double *counts = cases->cases[i].counts;
        double chances[CHF_POOL_MAX];
        chf_guess_chances(guess, chf_case_memory(&cases->cases[i]), chances);
        sum -= log_rising(strength, chf_counts_total(counts, guess->n_names));
        for (guint name = 0; name < guess->n_names; name++) {
            sum += counts[name] > 0 ? log_rising(strength * chances[name], counts[name]) : 0;
        }
    }
    return sum;
}

ChfGuess chf_guess_fit(const ChfCases *cases, guint memory_size) {
    ChfGuess guess = {cases->n_choices, memory_size};
    for (int round = 0; round < MOST_ROUNDS && improve(&guess, cases) > SHORTEST_STEP;) {
        round++;
    }
    /* Memories that came up once say nothing of the strength; a tie goes to the guess. */
    double best = -INFINITY;
    for (int power = MOST_POWER; power >= LEAST_POWER; power--) {
        double found = evidence(&guess, cases, ldexp(1, power));
        if (found > best + 1e-6) {
            best = found;
            guess.strength = ldexp(1, power);
        }
    }
    return guess;
}
