/* The training of one or both sides' policies from one seed, in short slices. It depends only on
 * its plan: not on the thread, the processor, or where it was stopped. See docs/training.md. */
#pragma once

#include "core/chf-training-settings.h"
#include "learn/chf-learning.h"

/* The fixed parts of the method. */
#define CHF_PPO_MINIBATCH 256
#define CHF_PPO_VALUE_WEIGHT 0.5F  /* of the squared error */
#define CHF_PPO_BELIEF_WEIGHT 0.5F /* of the log-loss */
#define CHF_PPO_MAX_NORM 0.5       /* of the gradient */

/* A best response has these hyperparameters whatever the learner's, so that gains can be compared
 * across a sweep of those. It is as wide as the policy that it answers. */
extern const ChfTrainingSettings chf_response_settings;

/* The scenarios on which a best response is tried, after training for so many games. */
static inline gint64 chf_response_trial_games(gint64 response_games) {
    return CLAMP(response_games / 5, 2, 4000);
}

/* A side with neither is played by the game's scripts. The policy is borrowed while training. */
typedef struct {
    const ChfTrainingSettings *settings; /* NULL if it does not learn */
    const ChfPolicy *policy;             /* to start from or to play as it is; or NULL */
} ChfTrainee;

typedef struct {
    const ChfLearning *learning;
    const ChfCondition *condition;
    ChfTrainee sides[CHF_N_SEATS]; /* at least one learns */
    /* Of this seed number, and unrelated to those of any run. */
    ChfRunStreams streams;
} ChfTrainingPlan;

typedef enum {
    CHF_STAGE_OPPONENT, /* one side learns against a fixed other */
    CHF_STAGE_SELF_PLAY,
    CHF_STAGE_ADVERSARIAL,
} ChfStage;

/* "opponent", "self-play" and "adversarial". */
extern const ChfChoice chf_training_stages[];

/* A stretch of games in which the same sides learn. */
typedef struct {
    ChfStage stage;
    int round, learner; /* as in a point */
    gint64 games_before, games;
} ChfStageSpan;

/* Means over the training games since the point before; the first, at 0 games, is of the policies
 * that it starts from. Where points lie depends only on the settings. What is missing is NAN. */
typedef struct {
    gint64 games; /* so far, in all stages; those of best responses do not count */
    int stage;    /* ChfStage */
    int round;    /* from 1; 0 before the adversarial rounds */
    int learner;  /* the side that was learning; CHF_NO_SIDE if both were */
    double payoff[CHF_N_SEATS];
    double gauges[CHF_MAX_GAUGES];
    /* At a few points and the last: what a best response to this side's policy earns in the other
     * seat, less what that seat's holder earns; and the standard error of that over scenarios. */
    double gain[CHF_N_SEATS], gain_error[CHF_N_SEATS];
} ChfTrainingPoint;

typedef struct ChfTraining ChfTraining;

/* Of ChfStageSpan, in order. This and the next two read only the plan's `sides`. */
GArray *chf_training_plan_spans(const ChfTrainingPlan *plan);
/* The games that a plan trains for; and all that it plays, with those of its best responses. */
gint64 chf_training_plan_games(const ChfTrainingPlan *plan);
gint64 chf_training_plan_work(const ChfTrainingPlan *plan);

ChfTraining *chf_training_new(const ChfTrainingPlan *plan);
void chf_training_free(ChfTraining *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfTraining, chf_training_free)

/* Plays one batch and learns from it, which takes milliseconds. FALSE once nothing is left. */
gboolean chf_training_step(ChfTraining *self);
gboolean chf_training_is_finished(const ChfTraining *self);

/* So far, out of chf_training_plan_games() and chf_training_plan_work(). */
gint64 chf_training_games(const ChfTraining *self);
gint64 chf_training_work(const ChfTraining *self);
/* The decisions that it has learned from, best responses apart. */
gint64 chf_training_decisions(const ChfTraining *self);

/* The curve so far, until the next step. Points are only ever added, and never change. */
const ChfTrainingPoint *chf_training_curve(const ChfTraining *self, guint *n_points);

/* A side's policy as it stands; NULL for a scripted side. */
const ChfPolicy *chf_training_policy(const ChfTraining *self, int side);

/* All of its state, curve included, between any two steps. */
GBytes *chf_training_save(const ChfTraining *self);
/* Refuses, with CHF_ERROR_STORAGE, a checkpoint that is damaged or is of another plan. */
ChfTraining *chf_training_restore(const ChfTrainingPlan *plan, GBytes *checkpoint, GError **error);
