#include "learn/chf-ppo.h"

#include "learn/chf-kernels.h"

#define SCALE_MEMORY 0.95
/* In units of the scale. It keeps rounding from being blown up where all games pay the same. */
#define LEAST_SPREAD 1e-3

void chf_pupil_init(ChfPupil *self, ChfPolicy *policy) {
    *self = (ChfPupil){policy, chf_adam_new(policy->n_padded)};
}

void chf_pupil_clear(ChfPupil *self) {
    g_clear_pointer(&self->policy, chf_policy_free);
    g_clear_pointer(&self->adam, chf_adam_free);
    self->scale = 0;
}

/* It rises at once, so that no reward is out of all proportion, and falls slowly. */
static void follow_scale(ChfPupil *self, const ChfExperience *batch, int side) {
    double size = 0;
    for (guint g = 0; g < batch->n_games; g++) {
        size += fabs(batch->episodes[g].payoff[side]) / batch->n_games;
    }
    self->scale = MAX(size, SCALE_MEMORY * self->scale + (1 - SCALE_MEMORY) * size);
}

void chf_ppo_assess(const ChfExperience *batch, int side, double scale, double lambda) {
    /* For each game, the target of the latest step that has none yet. */
    g_autofree double *ahead = g_new(double, batch->n_games);
    for (guint g = 0; g < batch->n_games; g++) {
        ahead[g] = scale > 0 ? batch->episodes[g].payoff[side] / scale : 0;
    }
    for (guint i = batch->n_steps[side]; i-- > 0;) {
        ChfStep *step = &batch->steps[side][i];
        double advantage = ahead[step->game] - step->value;
        step->example.truth = batch->episodes[step->game].truth[side];
        step->target = (float)ahead[step->game];
        step->advantage = (float)advantage;
        ahead[step->game] = step->value + lambda * advantage;
    }
}

static void standardise_advantages(ChfStep *steps, guint n) {
    double sum = 0, squares = 0;
    for (guint i = 0; i < n; i++) {
        sum += steps[i].advantage;
        squares += (double)steps[i].advantage * steps[i].advantage;
    }
    double mean = sum / n, spread = sqrt(MAX(squares / n - mean * mean, 0)) + LEAST_SPREAD;
    for (guint i = 0; i < n; i++) {
        steps[i].advantage = (float)((steps[i].advantage - mean) / spread);
    }
}

double chf_ppo_loss(ChfBackprop *pass, const ChfStep *const *steps, guint n, double clip,
                    double entropy, float *gradient) {
    const float share = 1.0F / (float)n, bonus = (float)entropy;
    const float low = (float)(1 - clip), high = (float)(1 + clip);
    double loss = 0;
    for (guint first = 0; first < n; first += CHF_BACKPROP_ROWS, steps += CHF_BACKPROP_ROWS) {
        guint rows = MIN(n - first, CHF_BACKPROP_ROWS);
        const ChfExample *examples[CHF_BACKPROP_ROWS];
        for (guint i = 0; i < rows; i++) {
            examples[i] = &steps[i]->example;
        }
        const ChfTerms *terms = chf_backprop_forward(pass, examples, rows);
        float ratios[CHF_BACKPROP_ROWS] = {0};
        for (guint i = 0; i < rows; i++) {
            ratios[i] = terms->log_chance[i] - steps[i]->log_chance;
        }
        chf_kernels()->exp(ratios, CHF_BACKPROP_ROWS);
        ChfTerms slopes = {0};
        for (guint i = 0; i < rows; i++) {
            float plain = ratios[i] * steps[i]->advantage;
            float clipped = CLAMP(ratios[i], low, high) * steps[i]->advantage;
            float miss = terms->value[i] - steps[i]->target;
            loss += CHF_PPO_VALUE_WEIGHT * miss * miss +
                    CHF_PPO_BELIEF_WEIGHT * terms->belief_loss[i] - MIN(plain, clipped) -
                    bonus * terms->entropy[i];
            slopes.log_chance[i] = plain <= clipped ? -plain * share : 0;
            slopes.entropy[i] = -bonus * share;
            slopes.value[i] = 2 * CHF_PPO_VALUE_WEIGHT * miss * share;
            slopes.belief_loss[i] = CHF_PPO_BELIEF_WEIGHT * share;
        }
        chf_backprop_backward(pass, &slopes, gradient);
    }
    return loss / n;
}

void chf_pupil_learn(ChfPupil *self, const ChfExperience *batch, int side,
                     const ChfTrainingSettings *settings, double vigour, ChfStream stream) {
    guint n = batch->n_steps[side];
    if (n == 0) {
        return;
    }
    follow_scale(self, batch, side);
    chf_ppo_assess(batch, side, self->scale, settings->gae_lambda);
    standardise_advantages(batch->steps[side], n);

    g_autoptr(ChfBackprop) pass = chf_backprop_new(self->policy);
    g_autofree const ChfStep **shuffled = g_new(const ChfStep *, n);
    for (gint64 epoch = 0; epoch < settings->epochs; epoch++) {
        g_autofree guint32 *order = chf_random_order(n, chf_stream_branch(stream, epoch));
        for (guint i = 0; i < n; i++) {
            shuffled[i] = &batch->steps[side][order[i]];
        }
        for (guint first = 0, size = 0; first < n; first += size) {
            /* The last takes in a remainder that would be too noisy by itself. */
            size = n - first < CHF_PPO_MINIBATCH * 3 / 2 ? n - first : CHF_PPO_MINIBATCH;
            chf_ppo_loss(pass, shuffled + first, size, settings->clip, settings->entropy * vigour,
                         self->adam->gradient);
            chf_adam_step(self->adam, self->policy->padded, settings->learning_rate * vigour,
                          CHF_PPO_MAX_NORM);
        }
    }
}
