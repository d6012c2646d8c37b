/* A batch of games, played in step so that a policy decides for many at once. */
#pragma once

#include "learn/chf-learning.h"

/* A decision that is to be learned from. */
typedef struct {
    guint game;              /* its place in the batch */
    float log_chance, value; /* when it was made */
    float advantage, target; /* PPO works these out */
    ChfExample example;
} ChfStep;

typedef struct {
    const ChfPolicy *policies[CHF_N_SEATS]; /* NULL for a side that is never asked */
    gboolean records[CHF_N_SEATS];
    int usurped;
    ChfRunStreams streams; /* a game's own are branches of these, by its number */
    gint64 first_game;
    guint max_games;
    /* If set, it starts no more games once it has recorded so many decisions, unless too few of
     * `max_games` are left to make a batch. */
    guint enough;
} ChfRolloutOrder;

/* It lasts until the next batch. */
typedef struct {
    guint n_games;
    const ChfEpisode *episodes;
    ChfStep *steps[CHF_N_SEATS]; /* those of one game are in order, but not together */
    guint n_steps[CHF_N_SEATS];
} ChfExperience;

typedef struct ChfRollout ChfRollout;

ChfRollout *chf_rollout_new(const ChfLearning *learning, const ChfCondition *condition);
void chf_rollout_free(ChfRollout *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfRollout, chf_rollout_free)

ChfExperience chf_rollout_play(ChfRollout *self, const ChfRolloutOrder *order);
