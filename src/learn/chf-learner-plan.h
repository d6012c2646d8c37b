/* What a condition's learners are to be trained on. */
#pragma once

#include "learn/chf-training.h"

/* For a condition that trains. `number` is less than its `n_policies`. The plan borrows from it. */
ChfTrainingPlan chf_training_plan_of(const ChfCondition *condition, guint number);
