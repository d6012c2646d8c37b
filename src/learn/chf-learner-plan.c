#include "learn/chf-learner-plan.h"

#include "core/chf-learner.h"

static ChfStream stream_of(ChfStream runs, guint number) {
    return chf_stream_branch(chf_stream_named(runs, "training"), number);
}

ChfTrainingPlan chf_training_plan_of(const ChfCondition *condition, guint number) {
    ChfTrainingPlan plan = {condition->game->learning, condition,
                            .streams = {stream_of(condition->streams.scenario, number),
                                        stream_of(condition->streams.agents, number)}};
    for (int side = 0; side < CHF_N_SEATS; side++) {
        const ChfGroup *group = chf_condition_learner(condition, side);
        if (group != NULL) {
            const ChfLearnerAgent *agent = group->params;
            plan.sides[side] = (ChfTrainee){chf_group_trains(group) ? &agent->training : NULL,
                                            chf_learner_given(group->learner, number)};
        }
    }
    return plan;
}
