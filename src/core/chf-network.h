/* Who can meet whom. A network is described by a setting such as {"kind": "ring"}, and is made for
 * each run. */
#pragma once

#include "core/chf-param.h"
#include "core/chf-random.h"

/* Its nodes are the agents. It is connected, and has no loops and no double edges. */
typedef struct {
    guint32 n_agents;
    guint32 *first;      /* where each agent's neighbours begin; n_agents + 1 places */
    guint32 *neighbours; /* in rising order for each agent */
    guint32 *community;  /* by agent; NULL unless chf_network_has_communities() */
    guint32 n_communities;
    guint32 *node; /* by agent: its place on the ring, in the lattice or in the file */
} ChfNetwork;

/* The descriptions here have passed chf_param_check().
 *
 * Refuses a description that does not fit so many agents, or whose network is disconnected. */
gboolean chf_network_check(JsonObject *description, guint n_agents, const char *path,
                           GError **error);

gboolean chf_network_is_complete(JsonObject *description);
gboolean chf_network_may_have_hubs(JsonObject *description);
gboolean chf_network_has_communities(JsonObject *description);

/* Roughly how many steps the minimal naming game takes on it, on average. */
double chf_network_typical_steps(JsonObject *description, guint n_agents);

/* A run's network is part of its scenario, so conditions are paired on it. */
static inline ChfStream chf_network_stream(ChfRunStreams streams) {
    return chf_stream_named(streams.scenario, "network");
}

/* For a description that has passed the check; NULL if it is of the complete graph. `stream`
 * decides a random network's edges, and which agent has which node. Thread-safe. */
ChfNetwork *chf_network_new(JsonObject *description, guint n_agents, ChfStream stream);
ChfNetwork *chf_network_copy(const ChfNetwork *self);
void chf_network_free(ChfNetwork *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfNetwork, chf_network_free)
