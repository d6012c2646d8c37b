/* Where a runner puts its questions to a person. It is to a person's calls what the dispatcher is
 * to a model's: each answer is in the journal before anyone may play it. Thread-safe. */
#pragma once

#include "run/chf-scene.h"
#include "store/chf-writer.h"

typedef struct ChfSeat ChfSeat;

/* A seat serves one runner, and must outlast it. `on_change` is called on any thread whenever there
 * is a new scene. It may be NULL. */
ChfSeat *chf_seat_new(void (*on_change)(gpointer data), gpointer data);
void chf_seat_free(ChfSeat *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfSeat, chf_seat_free)

/* A new reference to the scene now; NULL before the first. */
ChfScene *chf_seat_look(ChfSeat *self);

/* Answers the question of `scene`. Fails, and changes nothing, if the entry is no legal move, or if
 * that scene has passed: so no entry can answer a question that it was not meant for. */
gboolean chf_seat_answer(ChfSeat *self, const ChfScene *scene, ChfEntry *entry, GError **error);

/* Lets the next game begin, if `scene` is over and has not passed. */
void chf_seat_go_on(ChfSeat *self, const ChfScene *scene);

/* The rest is for the runner. */

typedef struct {
    ChfExperiment *experiment;
    ChfWriter *writer;
    /* Hands back a call that is in the journal; or NULL, for one that was given up. */
    void (*on_return)(gpointer owner, ChfCall *call);
    ChfWrittenFunc on_written;
    gpointer data, owner;
} ChfSeatSetup;

/* `journal` holds the run's ChfCalls so far, and may be NULL. */
void chf_seat_begin(ChfSeat *self, const ChfSeatSetup *setup, const ChfAssignment *game,
                    GPtrArray *journal);

/* Takes the call. */
void chf_seat_ask(ChfSeat *self, ChfCall *call);

/* Once the run is stored. Hands back NULL when the next may begin. */
void chf_seat_end(ChfSeat *self, gboolean has_next);

/* Gives up all that waits for the person; with `for_good`, all that is to come too. */
void chf_seat_withdraw(ChfSeat *self, gboolean for_good);
