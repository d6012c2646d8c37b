/* Who meets at each step of a run. It follows from the step's number alone. */
#pragma once

#include "core/chf-condition.h"
#include "core/chf-network.h"

/* The descriptor of a game's `network` rule, which is read into a JsonObject * at `at`. */
#define CHF_NETWORK_RULE(at)                                                                       \
    {                                                                                              \
        "network", N_("Network"), N_("Each step, a random agent meets one of its neighbours"),     \
            CHF_PARAM_NETWORK, 0, "{\"kind\": \"complete\"}", .offset = (at)                       \
    }

typedef struct {
    guint32 speaker, listener;
} ChfPair;

typedef struct {
    ChfStream stream;
    guint32 n_agents;
    ChfNetwork *network; /* NULL for the complete graph */
} ChfPairing;

static inline void chf_pairing_clear(ChfPairing *self) {
    g_clear_pointer(&self->network, chf_network_free);
}

/* `self` is zeroed, or is that of an earlier run. */
static inline void chf_pairing_start(ChfPairing *self, const ChfCondition *condition,
                                     JsonObject *network, gint64 replication) {
    chf_pairing_clear(self);
    self->stream = chf_condition_streams(condition, replication).scenario;
    self->n_agents = condition->n_agents;
    self->network = chf_network_new(
        network, self->n_agents, chf_network_stream(chf_condition_streams(condition, replication)));
}

/* Any agent, and then one of its neighbours. Steps count from 1. */
static inline ChfPair chf_pairing_at(const ChfPairing *self, gint64 step) {
    guint64 random = chf_random_at(self->stream, step);
    guint32 speaker = chf_random_below(random, self->n_agents);
    if (self->network != NULL) {
        const guint32 *first = &self->network->first[speaker];
        guint32 place = first[0] + chf_random_below(random << 32, first[1] - first[0]);
        return (ChfPair){speaker, self->network->neighbours[place]};
    }
    guint32 listener = chf_random_below(random << 32, self->n_agents - 1);
    return (ChfPair){speaker, listener + (listener >= speaker)};
}
