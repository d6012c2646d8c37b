#pragma once

#include "learn/chf-ppo.h"
#include "learn/chf-schedule.h"

/* Over the games of the leg in hand. */
typedef struct {
    double payoff[CHF_N_SEATS];
    double amount[CHF_MAX_GAUGES], out_of[CHF_MAX_GAUGES];
    double gain_mean, gain_squares; /* about that mean */
} Sums;

struct ChfTraining {
    ChfTrainingPlan plan;
    ChfTrainingSettings settings[CHF_N_SEATS]; /* which the plan points to */
    GArray *legs;
    ChfRollout *rollout; /* NULL until it is needed, and once it has finished */

    /* What a checkpoint holds. */
    guint leg;
    gint64 leg_games, decisions;
    Sums sums;
    ChfPupil pupils[CHF_N_SEATS]; /* of the sides that learn */
    ChfPupil response;            /* during its two legs */
    ChfTrainingPoint *points;     /* all that there will be */
};

static inline const ChfLeg *current_leg(const ChfTraining *self) {
    return &g_array_index(self->legs, ChfLeg, self->leg);
}

/* Gives it an untrained best response if the leg in hand needs one, and else none. */
void chf_training_renew_response(ChfTraining *self);
