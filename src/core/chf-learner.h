/* The kind of agent that plays a small trained policy. A game with a ChfLearning lists it among its
 * kinds, and finds each such group's policies in ChfGroup.learner. */
#pragma once

#include "core/chf-condition.h"

#define CHF_MAX_POLICIES 100
#define CHF_ALL_ROLES (-1)

typedef struct ChfPolicy ChfPolicy;

typedef struct {
    JsonObject *policy;    /* the policies that it starts from or plays, or NULL */
    gint64 training_games; /* 0 plays `policy` as it is */
    gint64 training_seeds;
    gint64 adversarial_rounds; /* after self-play; only where both sides train */
    gint64 round_games;        /* for each side's turn in a round */
    gint64 hidden_units;       /* of a policy that starts from nothing */
    double learning_rate;
    double entropy_bonus;
} ChfLearnerAgent;

extern const ChfAgentKind chf_learner_kind;

/* Whether the group has agents, is of chf_learner_kind and has training games. */
gboolean chf_group_trains(const ChfGroup *group);

/* The group of a role that trains, or NULL. A role has at most one. Where two roles train, they
 * have the same games, seeds and rounds. None trains beside a model or a person. */
const ChfGroup *chf_condition_trainee(const ChfCondition *condition, int role);
gboolean chf_condition_trains(const ChfCondition *condition);

/* Whether a learner plays the role, trained here or not. */
gboolean chf_condition_has_learner(const ChfCondition *condition, int role);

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

/* Takes the ChfPolicy of the group's `policy`. The game's check() calls it. */
void chf_learner_give(ChfLearner *self, GPtrArray *policies);

/* After that check: refuses what cannot be trained or played, and sets `n_policies`. */
gboolean chf_learners_settle(ChfCondition *condition, GError **error);
