/* A policy run on many decisions at once, forwards and backwards. A loss is any function of the
 * four terms that a pass gives for each decision. */
#pragma once

#include "learn/chf-policy.h"

#define CHF_BACKPROP_ROWS 64
#define CHF_NO_TRUTH (-1)

/* A decision and what was done. */
typedef struct {
    guint8 options[CHF_MAX_HEADS];
    guint used; /* a bit for each head that made a difference; its option must be allowed */
    int truth;  /* what the belief should have been, or CHF_NO_TRUTH */
    ChfSight sight;
} ChfExample;

typedef struct {
    float log_chance[CHF_BACKPROP_ROWS];  /* of the options of the heads that were used */
    float entropy[CHF_BACKPROP_ROWS];     /* summed over the heads that had a say */
    float value[CHF_BACKPROP_ROWS];       /* the estimate of the payoff */
    float belief_loss[CHF_BACKPROP_ROWS]; /* minus the log of the truth's chance; 0 with no truth */
} ChfTerms;

typedef struct ChfBackprop ChfBackprop;

/* It borrows the policy, whose weights may change between a backward pass and the next forward. */
ChfBackprop *chf_backprop_new(const ChfPolicy *policy);
void chf_backprop_free(ChfBackprop *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfBackprop, chf_backprop_free)

/* For 1 to CHF_BACKPROP_ROWS examples. The terms last until the next pass. */
const ChfTerms *chf_backprop_forward(ChfBackprop *self, const ChfExample *const *examples, guint n);

/* After a forward pass: given the loss's derivative by each term, adds its gradient to the
 * policy's `n_padded` numbers at `gradient`. Rows past that pass's examples must be 0. */
void chf_backprop_backward(ChfBackprop *self, const ChfTerms *slopes, float *gradient);

/* As chf_policy_act() for each example's sight. Of the terms it gives only the value. */
const ChfTerms *chf_backprop_act(ChfBackprop *self, const ChfExample *const *examples,
                                 const ChfStream *streams, guint n, ChfAct *acts);

/* After acting: the log of the chance that a row had of those options of the `used` heads. */
float chf_backprop_log_chance(const ChfBackprop *self, guint row, const guint8 *options,
                              guint used);
