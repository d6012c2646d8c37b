/* A run that has just been answered needs a slot a moment later, so the slots that it uses for its
 * step in hand are kept for it. Only the rest go to calls of later steps. */
#include "llm/chf-client-private.h"

/* The slots that the caller has, or must be able to count on. */
static guint count_claims(Caller *caller, const Lane *lane) {
    guint needed = 0, ahead = 0;
    for (GList *link = caller->flights.head; link != NULL; link = link->next) {
        const Flight *flight = link->data;
        if (flight->lane == lane && !chf_flight_waits_ahead(flight)) {
            *(chf_flight_is_ahead(flight) ? &ahead : &needed) += 1;
        }
    }
    gboolean may_need =
        caller->condition == NULL || chf_condition_calls_model(caller->condition, lane->model->key);
    guint *width = &caller->widths[lane->index];
    *width = MAX(*width, needed);
    return ahead + (may_need ? MAX(*width, 1) : 0);
}

/* The nearer a step is, the likelier that it is played, and the sooner that it is missed. */
static gint64 distance_of(const Flight *flight) {
    return flight->sending.call->step - flight->caller->step_in_hand;
}

Flight *chf_look_ahead_choose(const Lane *lane, GHashTable *callers) {
    guint room = chf_throttle_room(&lane->throttle);
    if (lane->throttle.in_flight >= room || g_sequence_is_empty(lane->ahead)) {
        return NULL;
    }
    guint claims = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, callers);
    for (gpointer caller = NULL; g_hash_table_iter_next(&each, NULL, &caller);) {
        claims += count_claims(caller, lane);
    }
    Flight *nearest = NULL;
    for (GSequenceIter *place = g_sequence_get_begin_iter(lane->ahead);
         claims < room && !g_sequence_iter_is_end(place); place = g_sequence_iter_next(place)) {
        Flight *flight = g_sequence_get(place);
        /* One that has failed is not tried again until it is needed. */
        if (flight->failures == 0 &&
            (nearest == NULL || distance_of(flight) < distance_of(nearest))) {
            nearest = flight;
        }
    }
    return nearest;
}
