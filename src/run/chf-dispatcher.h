/* Takes a call to its server and into the journal: sets its cost aside, has it sent, judges the
 * reply, and has it committed before anyone may play it. Thread-safe. */
#pragma once

#include "llm/chf-client.h"
#include "store/chf-writer.h"

typedef struct ChfDispatcher ChfDispatcher;

typedef struct {
    GHashTable *keys; /* from chf_keys_find() */
    gboolean accept_new_model;
    ChfWriter *writer;

    /* Both are called on the client's or the writer's thread. The first hands a call back to its
     * owner once it is in the journal; or NULL, if it was given up. */
    void (*on_return)(gpointer owner, ChfCall *call);
    /* The experiment cannot go on. */
    void (*on_halt)(const GError *cause, gpointer data);
    gpointer data;
} ChfDispatcherSetup;

/* The experiment must be claimed. `project` is used only until this returns. */
ChfDispatcher *chf_dispatcher_new(ChfProject *project, const ChfExperiment *experiment,
                                  const ChfDispatcherSetup *setup, GError **error);

/* Only once every call has been handed back, and the writer has been freed. */
void chf_dispatcher_free(ChfDispatcher *self);

/* How many calls can be in flight at once. */
guint chf_dispatcher_capacity(const ChfDispatcher *self);

/* For owners to enrol with. Calls go through chf_dispatcher_send(). */
ChfClient *chf_dispatcher_client(const ChfDispatcher *self);

/* Takes the call. */
void chf_dispatcher_send(ChfDispatcher *self, ChfCall *call, gpointer owner);

/* As chf_client_stop(). The calls that fail are journaled as transport errors. */
void chf_dispatcher_stop(ChfDispatcher *self, double grace_seconds);
