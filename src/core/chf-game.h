/* The interface between a game and everything else. */
#pragma once

#include "core/chf-outcome.h"
#include "core/chf-question.h"
#include "core/chf-random.h"

typedef struct ChfBelieving ChfBelieving;
typedef struct ChfImporter ChfImporter;
typedef struct ChfLearner ChfLearner;
typedef struct ChfLearning ChfLearning;
typedef struct ChfModel ChfModel;
typedef struct ChfTeaching ChfTeaching;
typedef struct ChfTemplate ChfTemplate;
typedef struct ChfTwin ChfTwin;
typedef struct ChfTwinning ChfTwinning;

typedef struct {
    const char *key, *label;
    const ChfParam *params;
    gsize params_size;
    const char *role; /* the only one that it can play, or NULL */
} ChfAgentKind;

/* What several games share of their prompts. */
typedef struct {
    const char *key; /* names its files in data/prompts/ */
    const ChfTemplate *templates;
} ChfPromptFamily;

#define CHF_MAX_STRATA 20

/* Runs that are played in other proportions than those that the estimates are about. */
typedef struct {
    int column;                     /* a text column; its categories are the strata */
    double weights[CHF_MAX_STRATA]; /* each one's true share; one of 0 has no runs */
} ChfStrata;

/* What a tournament needs of a game between one agent of each of two roles. */
typedef struct {
    int payoff[2];      /* each role's run column */
    int stake;          /* the column of what there was to gain between them */
    const char *opener; /* the rule that names the role which moves first, or NULL */
    gboolean all_play;  /* every agent plays in every run, however many there are */
} ChfContest;

/* A design in data/presets/ to start from. */
typedef struct {
    const char *file, *title, *description;
} ChfPreset;

typedef enum {
    CHF_PROGRESS_BUSY,    /* stopped only to give the thread back; advance again */
    CHF_PROGRESS_WAITING, /* nothing can happen until a question is answered */
    CHF_PROGRESS_ENDED,
} ChfProgress;

typedef struct {
    const char *key, *label;
    /* Raised whenever the same design and replies would give another result. */
    int rules_version;
    /* If set, a sitting whose first so many replies are all bad pauses, rather than pay for more.
     */
    int most_futile_replies;

    const ChfParam *rules;
    gsize rules_size;
    /* Ends with NULL. The first that fits a role is its default, and stands in for models in a
     * preview. */
    const ChfAgentKind *const *kinds;
    const ChfChoice *roles;       /* NULL in a population of equals */
    const ChfParam *group_params; /* those that a group of any kind has, or NULL */
    gsize group_params_size;
    const char *default_agents;         /* JSON */
    const ChfPreset *presets;           /* ends with a NULL file */
    const ChfTemplate *templates;       /* of its prompts; see chf-template.h */
    const ChfPromptFamily *families[2]; /* as many as it has */
    const ChfTwinning *twinning;        /* or NULL; see chf-twinning.h */
    const ChfBelieving *believing;      /* or NULL; see chf-believing.h */
    const ChfLearning *learning;        /* or NULL; see chf-learning.h */
    const ChfTeaching *teaching;        /* or NULL; see chf-teaching.h */

    const ChfContest *contest;   /* or NULL */
    const ChfImporter *importer; /* or NULL; see chf-importer.h */

    const ChfChoice *ends;
    const ChfColumn *columns;
    const ChfColumn *move_columns;
    const ChfColumn *series_columns; /* or NULL */
    gboolean has_census;             /* its runs tell a ChfMoveSink of their names */
    gboolean skips_by_default;       /* a run is too long to give up for one bad reply */
    const ChfMetric *metrics;
    const ChfChartRecipe *charts;     /* the first that applies is the main one; at most 31 */
    const ChfChartRecipe *run_charts; /* CHF_CHART_SKETCHes of any one run, or NULL */

    /* Works out, once, what a condition's runs share; NULL if it refuses the condition. Both may
     * be NULL. */
    gpointer (*prepare)(const ChfCondition *condition, GError **error);
    GDestroyNotify release;
    /* Refuses what the descriptors alone cannot. */
    gboolean (*check)(const ChfCondition *condition, GError **error);
    /* Roughly how many questions one of the group's agents gets in a run. */
    double (*expected_questions)(const ChfCondition *condition, const ChfGroup *group);
    /* A generous guess at the memory that a run takes. NULL where that is always little. */
    double (*run_bytes)(const ChfCondition *condition);

    /* All that a text column which a metric or chart splits can hold, in order, and then NULL. The
     * condition owns the list. */
    const char *const *(*categories)(const ChfCondition *condition, int column);
    /* The condition's strata, or NULL if its runs are a plain sample. May be NULL. */
    const ChfStrata *(*strata)(const ChfCondition *condition);

    /* How many of the `series_columns` its runs store; the rest are missing. NULL for all. */
    guint (*series_width)(const ChfCondition *condition);

    /* A state plays one condition's runs, one after another, on one thread at a time. It never
     * blocks, and its result must not depend on the order in which its questions are answered. */
    gpointer (*state_new)(const ChfCondition *condition);
    void (*state_free)(gpointer state);
    /* `sink` is NULL unless the moves are wanted from a game that has no read_moves(). */
    void (*start)(gpointer state, gint64 replication, const ChfMoveSink *sink);
    /* Plays the scripted moves that are ready, for some milliseconds at most, and hands over each
     * new ChfQuestion once. Any number may be open at a time. */
    ChfProgress (*advance)(gpointer state, GPtrArray *questions);
    /* Whether a reply, a value per field, is a legal move: the question alone must tell. */
    ChfVerdict (*judge)(const ChfQuestion *question, const ChfValue *reply);
    /* Plays a legal reply; or, given NULL, does what the condition's `on_failure` says. Any open
     * question may be answered until advance() has reported the end. */
    void (*answer)(gpointer state, const ChfQuestion *question, const ChfValue *reply);
    /* Only in a game that looks ahead: the step without which the run cannot go on; or, once it has
     * ended, the last that counts. A question of a later step may prove to be past the end. */
    gint64 (*step_in_hand)(gconstpointer state);
    /* The outcome borrows from the state until the next start(). */
    void (*finish)(gpointer state, ChfOutcome *outcome);

    /* Decodes stored moves; FALSE if they are damaged. NULL where moves are replayed instead. */
    gboolean (*read_moves)(const ChfCondition *condition, const ChfOutcome *outcome,
                           const ChfMoveSink *sink);
    /* Fills in, from a stored run's moves and other columns, the measures that an earlier format
     * lacked. `values` are the outcome's. FALSE if the moves are damaged. May be NULL. */
    gboolean (*remeasure)(const ChfCondition *condition, const ChfOutcome *outcome,
                          ChfValue *values);
    /* The stored columns that derived ones depend on, besides the moves. It ends with -1. */
    const int *derived_from;
    /* A move as a translated sentence, without its message. */
    char *(*narrate)(const ChfMove *move);
    /* Whether an agent knew a column's value. NULL where agents know none. */
    gboolean (*knows)(const ChfCondition *condition, const ChfOutcome *outcome, const char *agent,
                      int column);
} ChfGame;

/* Ends with NULL. Defined in games/. */
extern const ChfGame *const chf_games[];

const ChfGame *chf_game_find(const char *key);
const ChfAgentKind *chf_game_find_kind(const ChfGame *game, const char *key);

/* Whether each run draws one agent of each role, and the rest sit out. */
static inline gboolean chf_game_draws_players(const ChfGame *game) {
    return game->contest != NULL && !game->contest->all_play;
}

/* `role` is NULL in a game without roles. */
gboolean chf_agent_kind_fits(const ChfAgentKind *kind, const char *role);
const ChfAgentKind *chf_game_default_kind(const ChfGame *game, const char *role);

/* The rule that names a model for embeddings, or NULL. */
const ChfParam *chf_game_embedder_rule(const ChfGame *game);
