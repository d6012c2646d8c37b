/* The client's queues. All of it is under the client's lock. */
#pragma once

#include "llm/chf-client.h"
#include "llm/chf-http.h"
#include "llm/chf-throttle.h"

/* One model's calls. */
typedef struct {
    const ChfModel *model;
    guint index;
    char *key;
    gboolean loopback;
    char *urls[CHF_N_APIS], *embedding_urls[CHF_N_APIS];
    GStrv headers[CHF_N_APIS];
    ChfApi api;
    gboolean api_is_settled; /* there are answers, whose treatment must not change */
    double slowest_ms;
    ChfThrottle throttle;
    GSequence *waiting; /* the calls that are needed, by replication */
    GSequence *ahead;   /* those of later steps, in no order */
} Lane;

/* An owner that has enrolled. */
typedef struct {
    const ChfCondition *condition; /* NULL until it is known */
    gint64 step_in_hand;
    GQueue flights;
    guint *widths; /* by lane: the most calls that it has needed at once */
} Caller;

typedef struct {
    ChfSending sending; /* first, so that a pointer to it is also one to the flight */
    ChfExchange exchange;
    Lane *lane;
    Caller *caller;       /* or NULL */
    GList link;           /* in the caller's `flights` */
    GSequenceIter *place; /* while it is in a queue */
    guint round, failures;
    gint64 sent_at;
    gint64 resend_at; /* G_MAXINT64: never */
    gboolean recalled;
} Flight;

static inline gboolean chf_flight_is_ahead(const Flight *flight) {
    return flight->caller != NULL && flight->sending.call->step > flight->caller->step_in_hand;
}

static inline gboolean chf_flight_waits_ahead(const Flight *flight) {
    return flight->place != NULL &&
           g_sequence_iter_get_sequence(flight->place) == flight->lane->ahead;
}

/* Which of the lane's calls `ahead` to send, or NULL if it has no slot to spare. `callers` holds
 * every Caller. */
Flight *chf_look_ahead_choose(const Lane *lane, GHashTable *callers);
