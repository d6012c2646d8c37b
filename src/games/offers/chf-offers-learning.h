/* Learners in a game of this protocol: in its runs, in training, and as the pupils of recorded
 * games. All three step the game's own state, which must begin with its Haggle. */
#pragma once

#include "games/offers/chf-offers-haggle.h"
#include "games/offers/chf-offers-outlook.h"
#include "learn/chf-learning.h"

#include <glib/gi18n.h>

/* A game's first gauge. */
#define GAUGE_DEALS 0
#define OFFER_DEAL_GAUGE [GAUGE_DEALS] = {"deal_rate", N_("Deal rate"), TRUE}

/* What a game does, mostly for the side that is to move. */
struct LearnerHooks {
    /* Draws a training game's scenario, once its haggle has started. */
    void (*draw)(gpointer state);
    Outlook (*look)(gconstpointer state);
    /* Adds its own inputs and heads. May be NULL. */
    void (*see)(gconstpointer state, const Outlook *outlook, ChfSight *sight);
    void (*play_script)(gpointer state);
    /* Plays a learner's turn, and returns a bit for each of its own heads that made a difference.
     */
    guint (*play)(gpointer state, Turn turn, const ChfAct *act);
    /* Plays a recorded turn, and fills in its own heads of `example`. `move` is NULL for a skip. */
    void (*replay)(gpointer state, Turn turn, const ChfMove *move, ChfExample *example);
    /* Adds its own gauges and truths. May be NULL. */
    void (*sum_up)(gconstpointer state, const ChfValue *values, ChfEpisode *episode);
};

/* For a game's check(): loads each learner's stored policies. */
gboolean chf_offers_equip_learners(const ChfCondition *condition, GError **error);

/* In a run, plays the learner that is to move. */
void chf_offers_play_learner(Haggle *haggle);

/* For a game's ChfLearning, whose arena is its state. */
void chf_offers_arena_start(gpointer state, ChfRunStreams streams, gint64 ordinal, int usurped);
int chf_offers_arena_next(gpointer state, ChfSight *sight);
guint chf_offers_arena_play(gpointer state, const ChfAct *act);
void chf_offers_arena_finish(gpointer state, ChfEpisode *episode);
gboolean chf_offers_read_examples(const ChfCondition *condition, const ChfOutcome *outcome,
                                  const ChfExampleSink *sink, ChfEpisode *episode);

#define OFFER_LEARNING                                                                             \
    .version = OFFER_LEARNING_VERSION, .start = chf_offers_arena_start,                            \
    .next = chf_offers_arena_next, .play = chf_offers_arena_play,                                  \
    .finish = chf_offers_arena_finish, .read_examples = chf_offers_read_examples
