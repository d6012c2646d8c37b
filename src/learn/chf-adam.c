#include "learn/chf-adam.h"

#include "learn/chf-kernels.h"

#include <math.h>
#include <string.h>

#define BETA_MEAN 0.9
#define BETA_SQUARE 0.999
#define EPSILON 1e-5F

ChfAdam *chf_adam_new(gsize n) {
    ChfAdam *self = g_new(ChfAdam, 1);
    *self = (ChfAdam){n, chf_floats_new(n), chf_floats_new(n), chf_floats_new(n), 1, 1};
    return self;
}

void chf_adam_free(ChfAdam *self) {
    if (self != NULL) {
        g_aligned_free(self->gradient);
        g_aligned_free(self->mean);
        g_aligned_free(self->square);
        g_free(self);
    }
}

void chf_adam_step(ChfAdam *self, float *weights, double rate, double max_norm) {
    const ChfKernels *kernels = chf_kernels();
    /* The array is padded with zeros. */
    double norm = sqrt((double)kernels->sum_squares(self->gradient, self->n));
    if (!isfinite(norm)) {
        memset(self->gradient, 0, self->n * sizeof(float));
        return;
    }
    self->mean_decay *= BETA_MEAN;
    self->square_decay *= BETA_SQUARE;
    ChfAdamFactors factors = {
        .gradient_scale = norm > max_norm ? (float)(max_norm / norm) : 1,
        .mean_rate = (float)(1 - BETA_MEAN),
        .square_rate = (float)(1 - BETA_SQUARE),
        .step = (float)(rate / (1 - self->mean_decay)),
        .square_scale = (float)(1 / (1 - self->square_decay)),
        .epsilon = EPSILON,
    };
    kernels->adam(&factors, weights, self->gradient, self->mean, self->square, self->n);
}
