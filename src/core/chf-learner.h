/* The kind of agent that plays a small trained policy. A game with a ChfLearning lists it among its
 * kinds, and finds each such group's policies in ChfGroup.learner. */
#pragma once

#include "core/chf-condition.h"
#include "core/chf-training-settings.h"

#define CHF_MAX_POLICIES 100
#define CHF_ALL_ROLES (-1)

typedef struct ChfPolicy ChfPolicy;

typedef struct {
    JsonObject *policy; /* the policies that it starts from or plays, or NULL */
    gint64 training_seeds;
    ChfTrainingSettings training; /* with no `games` it plays `policy` as it is */
} ChfLearnerAgent;

extern const ChfAgentKind chf_learner_kind;

/* Whether the group has agents, is of chf_learner_kind and has training games. */
gboolean chf_group_trains(const ChfGroup *group);

/* The group of a role that trains, or NULL. It is alone in its role, and faces no model or person
 * and at most one group of learners. */
const ChfGroup *chf_condition_trainee(const ChfCondition *condition, int role);
gboolean chf_condition_trains(const ChfCondition *condition);

/* The first group of learners that plays the role, trained here or not; or NULL. */
const ChfGroup *chf_condition_learner(const ChfCondition *condition, int role);

/* Below, `number` is less than the condition's `n_policies`. */

/* The design's own policy, from which that training starts; NULL if there is none. */
const ChfPolicy *chf_learner_given(const ChfLearner *self, guint number);

/* The policy that plays; NULL while it has yet to be trained. For any thread. */
const ChfPolicy *chf_learner_policy(const ChfLearner *self, guint number);

/* Takes a finished policy. A slot is written once: a later policy is freed. For any thread. */
void chf_learner_fill(ChfLearner *self, guint number, ChfPolicy *policy);

/* Whether every policy that plays this run is there. If one is not, the run must not be started:
 * the game would end it as invalid. TRUE where no learner plays. */
gboolean chf_condition_can_play(const ChfCondition *condition, gint64 replication);

ChfLearner *chf_learner_new(const ChfGroup *group);
void chf_learner_free(ChfLearner *self);

/* The game's check() calls it, and hands over each ChfPolicy of the group's `policy`, or NULL. */
void chf_learner_equip(ChfLearner *self, GPtrArray *given, GDestroyNotify free_policy);

/* After that check: refuses what cannot be trained or played, and sets `n_policies`. */
gboolean chf_learners_settle(ChfCondition *condition, GError **error);
