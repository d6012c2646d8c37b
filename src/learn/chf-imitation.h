/* Fitting policies to a fixed pool of recorded moves. See docs/imitation.md. */
#pragma once

#include "learn/chf-backprop.h"

#include <gio/gio.h>

/* A fifth is held out, and each policy needs one of the rest to tell when to stop. */
#define CHF_IMITATION_LEAST_SCENARIOS 10

typedef struct {
    ChfExample example;
    guint game;     /* moves of one game lie together */
    guint scenario; /* from 0, without gaps; games that share one are held out together */
    float payoff;   /* of the whole game, in a unit that is free of the price scale */
    float stake;    /* what there was to gain, in that unit; the agent may not have known it */
    float weight;   /* of its game in the sample; the fit multiplies it by the reward's */

    /* Set by the fit, the last two only where it is held out. They are log losses. */
    gboolean held_out;
    double loss; /* the mean over the policies */
    double baseline_loss;
} ChfRecordedMove;

typedef struct {
    ChfPolicyShape shape;
    GArray *moves; /* ChfRecordedMove */
    guint n_scenarios;
} ChfPool;

/* Laid out for ChfParam. */
typedef struct {
    gboolean weighted;
    gint64 policies, hidden_units, steps, seed;
} ChfImitationSettings;

/* The ChfPolicys, which are the same for any number of `threads`. NULL if it is cancelled. */
GPtrArray *chf_imitate(ChfPool *pool, const ChfImitationSettings *settings, guint threads,
                       GCancellable *cancellable, GError **error);
