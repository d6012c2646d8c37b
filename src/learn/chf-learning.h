/* What a game between two sides supplies so that policies can be trained for it. A side is a place
 * in the game's `roles`. */
#pragma once

#include "core/chf-condition.h"
#include "learn/chf-backprop.h"

#define CHF_N_SEATS 2
#define CHF_NO_SIDE (-1)
#define CHF_MAX_GAUGES 8

/* What the training curves show besides payoffs: a ratio of sums over games. A list of these ends
 * with a NULL key. */
typedef struct {
    const char *key, *label;
    gboolean share; /* it lies between 0 and 1 */
} ChfGauge;

/* How a game came out. It arrives with zeros, and no truths. */
typedef struct {
    double payoff[CHF_N_SEATS]; /* the reward, in the game's own money; finite */
    int truth[CHF_N_SEATS];     /* what each side's belief should have been, or CHF_NO_TRUTH */
    double amount[CHF_MAX_GAUGES], out_of[CHF_MAX_GAUGES];
} ChfEpisode;

typedef struct {
    void (*func)(int side, const char *agent, const ChfExample *example, gpointer data);
    gpointer data;
} ChfExampleSink;

struct ChfLearning {
    int version; /* raised whenever an input or an option changes its meaning */
    const ChfGauge *gauges;
    /* The names that inputs, options and beliefs stand for, in order, and then NULL. The condition
     * owns them. May be NULL. */
    const char *const *(*types)(const ChfCondition *condition);
    /* Of a policy for a side, whoever plays that side in the condition. */
    void (*shape)(const ChfCondition *condition, int side, ChfPolicyShape *shape);

    /* An arena plays one game after another; a training keeps many in step. What happens in a game
     * must depend only on the arguments of start() and play(). */
    gpointer (*arena_new)(const ChfCondition *condition);
    GDestroyNotify arena_free;
    /* `ordinal` counts from 1, and stands for the replication where the opener alternates. The
     * moves of learners are asked for, and so are all those of the side `usurped`, whose seat a
     * best response takes from whoever has it. Mostly that is CHF_NO_SIDE. */
    void (*start)(gpointer arena, ChfRunStreams streams, gint64 ordinal, int usurped);
    /* Plays scripted moves up to the next that is asked for, fills in every input and mask of that
     * side's shape, and returns the side; or CHF_NO_SIDE at the end. */
    int (*next)(gpointer arena, ChfSight *sight);
    /* Plays that move. Returns a bit for each head that made a difference: a price makes none to a
     * side that accepts. */
    guint (*play)(gpointer arena, const ChfAct *act);
    void (*finish)(gpointer arena, ChfEpisode *episode);

    /* Hands over, in order, the decisions of a valid run that was read whole, as a learner would
     * have seen and made them, and tells how it came out. FALSE if its moves are damaged. */
    gboolean (*read_examples)(const ChfCondition *condition, const ChfOutcome *outcome,
                              const ChfExampleSink *sink, ChfEpisode *episode);
};
