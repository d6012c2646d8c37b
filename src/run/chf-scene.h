/* All that a person is shown at one moment of a game. Its words are read back from the request that
 * the journal hashes, so they hold nothing but the view. It never changes, so threads share it. */
#pragma once

#include "core/chf-template.h"
#include "run/chf-agenda.h"
#include "run/chf-entry.h"

typedef enum {
    CHF_SCENE_WAITING, /* for others */
    CHF_SCENE_ASKING,
    CHF_SCENE_OVER, /* the run is stored */
    CHF_SCENE_PAUSED,
} ChfSceneState;

typedef struct {
    ChfVoice voice;
    char *text;
} ChfBubble;

/* A list of ChfBubble that owns their text. */
GArray *chf_bubbles_new(void);

typedef struct {
    ChfSceneState state;
    ChfExperiment *experiment;
    ChfAssignment game;
    gboolean has_next; /* once it is over: whether a person has another game to play */

    /* Of the last question. Before the first, the texts are NULL and the lists are empty. */
    char *identity; /* tells it from every other of the experiment */
    char *briefing, *situation;
    GArray *bubbles;
    GArray *controls; /* ChfControl; empty unless it is asking */
    char *sent;       /* the person's answer in words, if it has one */
} ChfScene;

/* `call` is the person's last, answered or not; or NULL. */
ChfScene *chf_scene_new(ChfSceneState state, ChfExperiment *experiment, const ChfAssignment *game,
                        const ChfCall *call);
ChfScene *chf_scene_ref(ChfScene *self);
void chf_scene_unref(ChfScene *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfScene, chf_scene_unref)

/* "Game 2 of 10", with the participant. */
char *chf_scene_title(const ChfScene *self);

/* The person's last among a run's ChfCalls, or NULL. `journal` may be NULL. */
const ChfCall *chf_scene_last_call(GPtrArray *journal);

/* Sets `scene` to where the person's next game stands, without the network; or leaves it, if no
 * game is left. */
gboolean chf_scene_recall(ChfProject *project, ChfExperiment *experiment, ChfScene **scene,
                          GError **error);
