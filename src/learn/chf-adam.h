/* The optimiser of Kingma and Ba (2015), with their constants but for an epsilon of 1e-5. */
#pragma once

#include <glib.h>

typedef struct {
    gsize n;
    float *gradient; /* the caller adds to it, and a step clears it */
    float *mean, *square;
    double mean_decay, square_decay; /* each beta to the power of the steps so far */
} ChfAdam;

ChfAdam *chf_adam_new(gsize n);
void chf_adam_free(ChfAdam *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfAdam, chf_adam_free)

/* Moves `weights` against the gradient, which is first cut down to the length `max_norm`. One that
 * is not finite is dropped. */
void chf_adam_step(ChfAdam *self, float *weights, double rate, double max_norm);
