/* Takes calls to their servers, on a thread of its own: queues them, paces them, reads what comes
 * back, and sends the same bytes again after a fault that may pass. Thread-safe. */
#pragma once

#include "llm/chf-call.h"

typedef struct ChfClient ChfClient;

/* A call on its way. */
typedef struct {
    ChfCall *call;
    ChfCall *result; /* what came of its latest sending */
    gpointer owner;
    gpointer data;       /* the hooks' */
    double reserved_usd; /* for the hooks to use */
    gboolean is_ahead;   /* it is of a later step than the one that its owner has in hand */
} ChfSending;

/* They are called on the client's thread, or on the one that calls chf_client_proceed(). */
typedef struct {
    /* Whether it may be sent now; if not, it is asked again after chf_client_wake() or
     * chf_client_proceed(). May be NULL. */
    gboolean (*admit)(ChfSending *sending);
    /* It has a `result`, and keeps its slot until chf_client_proceed(). NULL proceeds at once. */
    void (*on_result)(ChfSending *sending);
    /* The end. Takes `answer`, which is NULL if the call was given up. */
    void (*on_return)(gpointer owner, ChfCall *answer);
    /* A server refused, or keeps failing. `cause` is a CHF_ERROR_PAUSED. */
    void (*on_halt)(const GError *cause, gpointer data);
    gpointer data;
    gboolean impatient; /* halt at the first fault that is not a rate limit */
} ChfClientHooks;

ChfClient *chf_client_new(ChfClientHooks hooks);

/* Only once every call has been returned. */
void chf_client_free(ChfClient *self);

/* Borrows `model`, and serves the calls whose `model` is its key. `key` may be NULL. `api` is the
 * ChfApi that earlier answers came by; with -1, it is found from the address and the first answer.
 */
void chf_client_add_model(ChfClient *self, const ChfModel *model, const char *key, int api);

/* Takes the call, and writes its request. The lowest replication is sent first. */
void chf_client_send(ChfClient *self, ChfCall *call, gpointer owner);

/* An owner that plays one run at a time enrols, once the models have been added, and leaves when it
 * has no call out. Slots are kept for its step in hand. Its calls of later steps are sent only
 * while others are idle, nearest first, and their failure halts nothing. */
void chf_client_enrol(ChfClient *self, gpointer owner);
void chf_client_reach(ChfClient *self, gpointer owner, const ChfCondition *condition, gint64 step);
/* Gives up the owner's calls that are unsent, and any of the rest that fail. */
void chf_client_recall(ChfClient *self, gpointer owner);
void chf_client_leave(ChfClient *self, gpointer owner);

/* Returns an answer to its owner, or sends a failed call again. Without `keep`, gives it up. */
void chf_client_proceed(ChfClient *self, ChfSending *sending, gboolean keep);

void chf_client_wake(ChfClient *self);

/* Sends nothing more. Calls in flight are paid for, so they get the grace, or until they have
 * taken twice as long as their model's slowest answer; then they fail. */
void chf_client_stop(ChfClient *self, double grace_seconds);
