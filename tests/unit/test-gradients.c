/* Networks against a plain reckoning in doubles, whose finite differences check the gradients. */
#include "learn/chf-kernels.h"
#include "learn/chf-ppo.h"

#define CLIP 0.2
#define BONUS 0.3

static const ChfPolicyShape shape = {5, 3, {3, 40, 2}, 4};
enum { N_HIDDEN = 7, N_OUTPUTS = 3 + 40 + 2 + 4 + 1, N_STEPS = 75 };

static double signed_unit(ChfStream stream, guint64 place) {
    return 2 * chf_random_unit(chf_random_at(stream, place)) - 1;
}

static ChfPolicy *random_policy(ChfStream stream) {
    gsize n = chf_policy_count_weights(&shape, N_HIDDEN);
    g_autofree float *weights = g_new(float, n);
    for (gsize i = 0; i < n; i++) {
        weights[i] = (float)signed_unit(stream, i);
    }
    return chf_policy_from_weights(&shape, N_HIDDEN, weights, n);
}

static double *doubles_of(const ChfPolicy *policy) {
    gsize n = chf_policy_count_weights(&shape, N_HIDDEN);
    g_autofree float *weights = g_new(float, n);
    chf_policy_get_weights(policy, weights);
    double *doubles = g_new(double, n);
    for (gsize i = 0; i < n; i++) {
        doubles[i] = weights[i];
    }
    return doubles;
}

/* Some heads have no say, some made no difference, and some games tell no truth. */
static ChfExample random_example(ChfStream stream) {
    ChfExample example = {.truth = (int)chf_random_below(chf_random_at(stream, 0), 5) - 1};
    for (guint i = 0; i < shape.n_inputs; i++) {
        example.sight.inputs[i] = (float)signed_unit(stream, 1 + i);
    }
    for (guint h = 0; h < shape.n_heads; h++) {
        guint option = chf_random_below(chf_random_at(stream, 10 + h), shape.n_options[h]);
        guint kind = chf_random_below(chf_random_at(stream, 20 + h), 5);
        example.options[h] = (guint8)option;
        example.sight.allowed[h] = kind ? chf_random_at(stream, 30 + h) | (guint64)1 << option : 0;
        example.used |= (guint)(kind > 1) << h;
    }
    return example;
}

typedef struct {
    double log_chance, entropy, value, belief_loss;
} Terms;

static double log_sum(const double *logits, guint n, guint64 allowed) {
    double sum = 0;
    for (guint o = 0; o < n; o++) {
        sum += allowed >> o & 1 ? exp(logits[o]) : 0;
    }
    return log(sum);
}

static Terms reckon(const double *weights, const ChfExample *example) {
    const guint sizes[] = {shape.n_inputs, N_HIDDEN, N_HIDDEN, N_OUTPUTS};
    double units[4][N_OUTPUTS] = {0};
    for (guint i = 0; i < sizes[0]; i++) {
        units[0][i] = example->sight.inputs[i];
    }
    for (guint l = 0; l < 3; weights += (sizes[l] + 1) * sizes[l + 1], l++) {
        for (guint j = 0; j < sizes[l + 1]; j++) {
            double sum = weights[sizes[l] * sizes[l + 1] + j];
            for (guint i = 0; i < sizes[l]; i++) {
                sum += units[l][i] * weights[i * sizes[l + 1] + j];
            }
            units[l + 1][j] = l < 2 ? tanh(sum) : sum;
        }
    }
    Terms terms = {.value = units[3][N_OUTPUTS - 1]};
    const double *logits = units[3];
    for (guint h = 0; h < shape.n_heads; logits += shape.n_options[h++]) {
        guint64 allowed = example->sight.allowed[h];
        double total = log_sum(logits, shape.n_options[h], allowed);
        for (guint o = 0; o < shape.n_options[h]; o++) {
            terms.entropy -= allowed >> o & 1 ? exp(logits[o] - total) * (logits[o] - total) : 0;
        }
        terms.log_chance += example->used >> h & 1 ? logits[example->options[h]] - total : 0;
    }
    if (example->truth != CHF_NO_TRUTH) {
        terms.belief_loss = log_sum(logits, shape.n_beliefs, G_MAXUINT64) - logits[example->truth];
    }
    return terms;
}

static double reckon_loss(const double *weights, const ChfStep *steps) {
    double sum = 0;
    for (const ChfStep *step = steps; step < steps + N_STEPS; step++) {
        Terms terms = reckon(weights, &step->example);
        double ratio = exp(terms.log_chance - step->log_chance);
        sum += CHF_PPO_VALUE_WEIGHT * pow(terms.value - step->target, 2) +
               CHF_PPO_BELIEF_WEIGHT * terms.belief_loss - BONUS * terms.entropy -
               fmin(ratio * step->advantage, CLAMP(ratio, 1 - CLIP, 1 + CLIP) * step->advantage);
    }
    return sum / N_STEPS;
}

static void test_whole_loss(void) {
    g_autoptr(ChfPolicy) policy = random_policy(1);
    g_autofree double *weights = doubles_of(policy);
    g_autofree ChfStep *steps = g_new(ChfStep, N_STEPS);
    const ChfStep *places[N_STEPS];
    for (guint i = 0; i < N_STEPS; i++) {
        steps[i] = (ChfStep){.advantage = (float)signed_unit(2, i),
                             .target = (float)signed_unit(3, i),
                             .example = random_example(chf_stream_branch(4, i))};
        /* Ratios fall within the clip range, and on both sides of it. */
        steps[i].log_chance =
            (float)(reckon(weights, &steps[i].example).log_chance + signed_unit(5, i) / 2);
        places[i] = &steps[i];
    }
    g_autoptr(ChfBackprop) backprop = chf_backprop_new(policy);
    g_autoptr(ChfPolicy) gradient = chf_policy_copy(policy);
    memset(gradient->padded, 0, gradient->n_padded * sizeof(float));
    double loss = chf_ppo_loss(backprop, places, N_STEPS, CLIP, BONUS, gradient->padded);
    g_assert_cmpfloat_with_epsilon(loss, reckon_loss(weights, steps), 1e-5);

    g_autofree double *slopes = doubles_of(gradient);
    const double nudge = 1e-6;
    for (gsize i = 0; i < chf_policy_count_weights(&shape, N_HIDDEN); i++) {
        weights[i] += nudge;
        double above = reckon_loss(weights, steps);
        weights[i] -= 2 * nudge;
        double slope = (above - reckon_loss(weights, steps)) / (2 * nudge);
        weights[i] += nudge;
        g_assert_cmpfloat_with_epsilon(slopes[i], slope, 1e-6 + 1e-4 * fabs(slope));
    }
}

static void test_acting(void) {
    g_autoptr(ChfPolicy) policy = random_policy(6);
    g_autoptr(ChfBackprop) backprop = chf_backprop_new(policy);
    ChfExample examples[CHF_BACKPROP_ROWS];
    const ChfExample *places[CHF_BACKPROP_ROWS];
    ChfStream streams[CHF_BACKPROP_ROWS];
    for (guint n = CHF_BACKPROP_ROWS; n > 0; n = n * 2 / 3) {
        for (guint i = 0; i < n; i++) {
            streams[i] = chf_stream_branch(n, i);
            examples[i] = random_example(~streams[i]);
            places[i] = &examples[i];
        }
        ChfAct acts[CHF_BACKPROP_ROWS], alone;
        chf_backprop_act(backprop, places, streams, n, acts);
        for (guint i = 0; i < n; i++) {
            chf_policy_act(policy, &examples[i].sight, streams[i], &alone);
            g_assert_cmpmem(alone.options, CHF_MAX_HEADS, acts[i].options, CHF_MAX_HEADS);
            for (guint b = 0; b < shape.n_beliefs; b++) {
                g_assert_cmpfloat(alone.belief[b], ==, acts[i].belief[b]);
            }
            for (guint h = 0; h < shape.n_heads; h++) {
                guint64 allowed = examples[i].sight.allowed[h];
                g_assert_true(allowed == 0 || (allowed >> alone.options[h] & 1));
            }
        }
    }
}

static void test_frequencies(void) {
    enum { N_DRAWS = 10000 };
    g_autoptr(ChfPolicy) policy = random_policy(7);
    g_autofree double *weights = doubles_of(policy);
    ChfExample example = {.used = 2, .truth = CHF_NO_TRUTH, .sight = {{0, 0xc300000006}, {0.5F}}};
    double counts[CHF_MAX_OPTIONS] = {0};
    for (guint i = 0; i < N_DRAWS; i++) {
        ChfAct act;
        chf_policy_act(policy, &example.sight, chf_stream_branch(8, i), &act);
        counts[act.options[1]]++;
    }
    for (guint8 o = 0; o < shape.n_options[1]; o++) {
        example.options[1] = o;
        double p =
            example.sight.allowed[1] >> o & 1 ? exp(reckon(weights, &example).log_chance) : 0;
        g_assert_cmpfloat(fabs(counts[o] - N_DRAWS * p), <=, 4 * sqrt(N_DRAWS * p * (1 - p)));
    }
}

static void test_functions(void) {
    for (int i = -2900; i < 7900; i += 7) {
        float x = (float)i / 100, lanes[CHF_WIDEST] = {x};
        g_assert_cmpfloat_with_epsilon(chf_exp(x) / exp((double)x), 1, 4e-7);
        g_assert_cmpfloat_with_epsilon(chf_log(chf_exp(x)), x, 4e-7 * (1 + fabsf(x)));
        chf_kernels()->tanh(lanes, CHF_WIDEST);
        g_assert_cmpfloat_with_epsilon(lanes[0], tanh((double)x), 3e-7);
    }
    g_assert_cmpfloat(chf_exp(-G_MAXFLOAT), ==, 0);
    g_assert_true(isfinite(chf_exp(G_MAXFLOAT)));
}

/* By hand: the errors of the three steps of game 0 are 1, 2 and 4. */
static void test_advantages(void) {
    ChfEpisode episodes[] = {{.payoff = {0, 80}, .truth = {0, 2}}, {.payoff = {0, -10}}};
    ChfStep steps[] = {{0, .value = 1}, {0, .value = 2}, {1, .value = 1}, {0, .value = 4}};
    chf_ppo_assess(&(ChfExperience){2, episodes, {NULL, steps}, {0, 4}}, 1, 10, 0.5);
    const float expected[] = {1 + 2 / 2.0F + 4 / 4.0F, 2 + 4 / 2.0F, -2, 4};
    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_assert_cmpfloat(steps[i].advantage, ==, expected[i]);
        g_assert_cmpfloat(steps[i].target, ==, steps[i].value + expected[i]);
        g_assert_cmpint(steps[i].example.truth, ==, i == 2 ? 0 : 2);
    }
}

static void test_adam(void) {
    g_autoptr(ChfAdam) adam = chf_adam_new(2);
    float weights[2] = {0};
    double expected = 0, mean = 0, square = 0;
    for (int t = 1; t <= 50; t++) {
        adam->gradient[0] = (float)signed_unit(9, t);
        adam->gradient[1] = 0.3F;
        double slope = adam->gradient[0] * fmin(1, 0.5 / hypot((double)adam->gradient[0], 0.3));
        mean = 0.9 * mean + 0.1 * slope;
        square = 0.999 * square + 0.001 * slope * slope;
        expected -= 0.01 * mean / (1 - pow(0.9, t)) / (sqrt(square / (1 - pow(0.999, t))) + 1e-5);
        chf_adam_step(adam, weights, 0.01, 0.5);
        g_assert_cmpfloat_with_epsilon(weights[0], expected, 1e-6);
    }
    adam->gradient[1] = NAN;
    chf_adam_step(adam, weights, 0.01, 0.5);
    g_assert_cmpfloat_with_epsilon(weights[0], expected, 1e-6);
}

static void test_bad_weights(void) {
    gsize n = chf_policy_count_weights(&shape, N_HIDDEN);
    g_autofree float *weights = g_new0(float, n);
    g_assert_null(chf_policy_from_weights(&shape, N_HIDDEN, weights, n - 1));
    g_assert_null(chf_policy_from_weights(&shape, CHF_MAX_HIDDEN + 1, weights, n));
    weights[n - 1] = NAN;
    g_assert_null(chf_policy_from_weights(&shape, N_HIDDEN, weights, n));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gradients/whole-loss", test_whole_loss);
    g_test_add_func("/gradients/acting", test_acting);
    g_test_add_func("/gradients/frequencies", test_frequencies);
    g_test_add_func("/gradients/functions", test_functions);
    g_test_add_func("/gradients/advantages", test_advantages);
    g_test_add_func("/gradients/adam", test_adam);
    g_test_add_func("/gradients/bad-weights", test_bad_weights);
    return g_test_run();
}
