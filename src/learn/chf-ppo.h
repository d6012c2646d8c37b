/* Proximal policy optimisation (Schulman and others 2017), for games that pay only at their end. */
#pragma once

#include "learn/chf-adam.h"
#include "learn/chf-rollout.h"
#include "learn/chf-training.h"

/* A policy that is learning. */
typedef struct {
    ChfPolicy *policy;
    ChfAdam *adam;
    double scale; /* of its recent payoffs, in which it measures rewards; 0 at first */
} ChfPupil;

/* Takes the policy. */
void chf_pupil_init(ChfPupil *self, ChfPolicy *policy);
void chf_pupil_clear(ChfPupil *self);

/* `vigour`, from 1 down to 0, multiplies the learning rate and the entropy bonus. */
void chf_pupil_learn(ChfPupil *self, const ChfExperience *batch, int side,
                     const ChfTrainingSettings *settings, double vigour, ChfStream stream);

/* Gives each of a side's steps its truth, its target and its advantage by GAE (Schulman and others
 * 2016), with payoffs in units of `scale`. */
void chf_ppo_assess(const ChfExperience *batch, int side, double scale, double lambda);

/* Returns the mean loss of some steps, and adds its gradient. */
double chf_ppo_loss(ChfBackprop *pass, const ChfStep *const *steps, guint n, double clip,
                    double entropy, float *gradient);
