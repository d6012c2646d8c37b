/* Where a policy's weights lie. */
#pragma once

#include "learn/chf-kernels.h"
#include "learn/chf-policy.h"

#define N_LAYERS 3

/* A row for each input and one of biases, each padded with zeros to `stride`. */
typedef struct {
    guint n_in, n_out, stride;
    gsize offset;
} Layer;

void chf_policy_lay_out(const ChfPolicyShape *shape, guint n_hidden, Layer *layers);

/* From 0 to just under 1. */
static inline float unit_for_head(ChfStream stream, guint head) {
    return (float)(chf_random_at(stream, head) >> 40) * 0x1p-24F;
}
