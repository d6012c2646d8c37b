/* One cell of a design, ready to play. It never changes, so threads share it. */
#pragma once

#include "core/chf-game.h"

typedef enum { CHF_ON_FAILURE_INVALID, CHF_ON_FAILURE_SKIP, CHF_ON_FAILURE_REPEAT } ChfOnFailure;

struct ChfGroup {
    const char *name;
    const ChfAgentKind *kind;
    int role; /* a place in the game's `roles` */
    gint64 count;
    guint first_agent;
    gpointer params;       /* the kind's */
    gpointer group_params; /* the game's */
    ChfModel *model;       /* NULL for scripted kinds; a person has one of sorts */
    JsonObject *edits;     /* its prompt set's templates in its language, or NULL */
    ChfTwin *twin;         /* NULL unless it is of chf_twin_kind */
    ChfLearner *learner;   /* NULL unless it is of chf_learner_kind */
};

struct ChfCondition {
    const ChfGame *game;
    JsonObject *varied;   /* each factor's level */
    char *identity;       /* `varied` as canonical JSON */
    char *label;          /* "seller.exponent=0.2, opener=buyer" */
    JsonObject *settings; /* a resolved design with no name, replications or factors */
    gint64 id;            /* in the project file; 0 until it is stored */
    gboolean of_pilot;    /* set with `id` */
    /* Its runs, if they were played elsewhere, and else 0. The kinds of its groups then mean
     * nothing. */
    gint64 imported;
    const char *imported_columns; /* the importer's that the file had, between spaces; interned */

    gpointer rules;
    gpointer prepared; /* the game's */
    ChfGroup *groups;  /* by name, so that their order in a file changes nothing */
    guint n_groups;
    guint n_agents;
    gboolean has_models;    /* or a person: its runs put questions */
    const ChfGroup *person; /* the group of chf_human_kind that plays, or NULL */
    ChfModel *embedder;     /* the model that a rule of the game names and has a use for, or NULL */
    guint n_policies;       /* that take turns at its runs; 0 where no learner plays */
    gint64 reasks;
    int on_failure; /* ChfOnFailure */
    ChfRunStreams streams;
};

/* Copies both objects. */
ChfCondition *chf_condition_new(JsonObject *varied, JsonObject *settings, GError **error);
void chf_condition_free(ChfCondition *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfCondition, chf_condition_free)

static inline ChfRunStreams chf_condition_streams(const ChfCondition *condition,
                                                  gint64 replication) {
    return (ChfRunStreams){chf_stream_branch(condition->streams.scenario, replication),
                           chf_stream_branch(condition->streams.agents, replication)};
}

/* Which of its policies, counted from 0, plays a run. Only where `n_policies` is set. An even
 * number of them moves on by one each time round, or each would always have the same opener. */
static inline guint chf_condition_policy_of(const ChfCondition *condition, gint64 replication) {
    gint64 n = condition->n_policies;
    return (guint)((replication - 1 + (n % 2 == 0 ? (replication - 1) / n : 0)) % n);
}

const ChfGroup *chf_condition_group_of(const ChfCondition *self, guint agent);
guint chf_condition_role_size(const ChfCondition *self, int role);

/* Whether it has agents whose questions go to a server. */
gboolean chf_group_calls_model(const ChfGroup *group);

/* Whether its runs can make calls to the model with this key. */
gboolean chf_condition_calls_model(const ChfCondition *self, const char *key);

/* How many columns its runs' series have. */
guint chf_condition_series_width(const ChfCondition *self);

/* Whether scripts, models or people play: the key for tables, and a label for people. */
const ChfChoice *chf_condition_played_by(const ChfCondition *self);

/* Sets `label` to the agent's group, plus "#n" in a group of several, and returns its text. */
const char *chf_condition_agent_label(const ChfCondition *self, guint agent, GString *label);

/* Why the setting at a dotted path can have no effect here, untranslated; NULL if it can. */
const char *chf_condition_why_idle(const ChfCondition *self, const char *path);

/* The path of a setting of the treatment in which the two differ, or NULL. */
char *chf_condition_find_change(const ChfCondition *before, const ChfCondition *after);

/* A factor's name without the leading "rules." or "agents.". */
const char *chf_factor_short_name(const char *factor);

/* For ChfParam.why_idle. */
const char *chf_idle_without_models(const ChfCondition *self, const ChfGroup *group);
const char *chf_idle_when_alone_in_role(const ChfCondition *self, const ChfGroup *group);
