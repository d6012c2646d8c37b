/* Taking the policies that an experiment trained, to play elsewhere. */
#pragma once

#include "learn/chf-learning.h"
#include "store/chf-experiment.h"

/* A group that trains, in one condition. */
typedef struct {
    const ChfCondition *condition;
    const ChfGroup *group;
} ChfTrained;

/* Each ChfTrained of a side, or for CHF_NO_SIDE of both, in the order of the conditions. */
GArray *chf_trained_list(const ChfDesign *design, int wanted);
gboolean chf_trained_any(const ChfDesign *design, int side);

/* As a set; see chf-policy-set.h. Refuses them until all have finished training. */
JsonObject *chf_trained_policies(ChfProject *project, const ChfExperiment *experiment,
                                 ChfTrained trained, GError **error);

/* The resolved design of one condition, in which its learners play as they were trained. */
JsonObject *chf_trained_design(ChfProject *project, const ChfExperiment *experiment,
                               const ChfCondition *condition, GError **error);
