/* Takes a call to its server and into the journal: sends it, sends it again after a fault, judges
 * the reply, and has it committed before anyone may play it. Thread-safe. */
#pragma once

#include "store/chf-writer.h"

typedef struct ChfDispatcher ChfDispatcher;

/* Both are called on the transport's or the writer's thread. */
typedef struct {
    /* Hands a call back to its owner once it is in the journal; or NULL, if it was given up. */
    void (*on_return)(gpointer owner, ChfCall *call);
    /* The experiment cannot go on. */
    void (*on_halt)(const GError *cause, gpointer data);
    gpointer data;
} ChfDispatcherHooks;

/* `keys` is from chf_keys_find(). Takes `returned_models`, from chf_journal_returned_models(). */
ChfDispatcher *chf_dispatcher_new(const ChfDesign *design, GHashTable *keys,
                                  GHashTable *returned_models, ChfWriter *writer,
                                  ChfDispatcherHooks hooks);

/* Only once every call has been handed back. */
void chf_dispatcher_free(ChfDispatcher *self);

/* How many calls can be in flight at once. */
guint chf_dispatcher_capacity(const ChfDispatcher *self);

/* Takes the call. */
void chf_dispatcher_send(ChfDispatcher *self, ChfCall *call, gpointer owner);

/* Sends nothing more. Calls in flight are paid for, so they get the grace, or else twice as long as
 * the slowest answer so far; then they are journaled as transport errors. */
void chf_dispatcher_stop(ChfDispatcher *self, double grace_seconds);
