#include "core/chf-network.h"

#include "core/chf-network-embedded.h"
#include "core/chf-network-shapes.h"

gboolean chf_network_is_complete(JsonObject *description) {
    return chf_network_kind(description) == CHF_NETWORK_COMPLETE;
}

gboolean chf_network_may_have_hubs(JsonObject *description) {
    int kind = chf_network_kind(description);
    return kind == CHF_NETWORK_SCALE_FREE || kind == CHF_NETWORK_FILE;
}

gboolean chf_network_has_communities(JsonObject *description) {
    int kind = chf_network_kind(description);
    guint32 count = 0;
    if (kind == CHF_NETWORK_FILE) {
        g_free(chf_embedded_network_communities(description, &count));
    }
    return kind == CHF_NETWORK_COMMUNITIES || count > 0;
}

/* The check has seen to it that a fair share of draws are connected. */
static GArray *draw_connected(const ChfNetworkSettings *settings, guint32 n_nodes,
                              ChfStream stream) {
    for (guint64 attempt = 0;; attempt++) {
        g_autoptr(GArray) edges =
            chf_shape_draw(settings, n_nodes, chf_stream_branch(stream, attempt));
        g_autoptr(GArray) parts = chf_edges_measure_parts(edges, n_nodes);
        if (parts->len == 1) {
            return g_steal_pointer(&edges);
        }
    }
}

static guint32 *plant_communities(guint32 count, guint32 n_nodes) {
    guint32 *community = g_new0(guint32, n_nodes);
    for (guint32 node = 0, i = 0; node < n_nodes; node++) {
        i += node == chf_community_start(i + 1, count, n_nodes);
        community[node] = i;
    }
    return community;
}

/* Sorting the edges makes the result independent of the order in which igraph lists them. */
static void join_agents(ChfNetwork *self, GArray *edges) {
    guint32 n_agents = self->n_agents;
    g_autofree guint32 *agent_at = g_new0(guint32, n_agents);
    for (guint32 agent = 0; agent < n_agents; agent++) {
        agent_at[self->node[agent]] = agent;
    }
    for (guint i = 0; i < edges->len; i++) {
        ChfEdge *edge = &g_array_index(edges, ChfEdge, i);
        *edge = (ChfEdge){agent_at[edge->a], agent_at[edge->b]};
    }
    chf_edges_simplify(edges, n_agents);

    self->first = g_new0(guint32, n_agents + 1);
    self->neighbours = g_new(guint32, 2 * (gsize)edges->len);
    for (guint i = 0; i < edges->len; i++) {
        self->first[chf_edge_at(edges, i).a + 1]++;
        self->first[chf_edge_at(edges, i).b + 1]++;
    }
    for (guint32 agent = 0; agent < n_agents; agent++) {
        self->first[agent + 1] += self->first[agent];
    }
    g_autofree guint32 *next = g_memdup2(self->first, n_agents * sizeof *next);
    for (guint i = 0; i < edges->len; i++) {
        ChfEdge edge = chf_edge_at(edges, i);
        self->neighbours[next[edge.a]++] = edge.b;
        self->neighbours[next[edge.b]++] = edge.a;
    }
}

ChfNetwork *chf_network_new(JsonObject *description, guint n_agents, ChfStream stream) {
    if (chf_network_is_complete(description)) {
        return NULL;
    }
    ChfNetworkSettings settings = chf_network_settings(description);
    ChfNetwork *self = g_new0(ChfNetwork, 1);
    self->n_agents = n_agents;
    /* Agents are numbered group by group, and no group may get all the hubs, or one arc. */
    self->node = chf_random_order(n_agents, chf_stream_named(stream, "nodes"));
    g_autoptr(GArray) edges =
        settings.kind == CHF_NETWORK_FILE
            ? chf_embedded_network_edges(description)
            : draw_connected(&settings, n_agents, chf_stream_named(stream, "edges"));
    join_agents(self, edges);

    self->n_communities = (guint32)settings.communities;
    g_autofree guint32 *by_node =
        settings.kind == CHF_NETWORK_FILE
            ? chf_embedded_network_communities(description, &self->n_communities)
        : self->n_communities > 0 ? plant_communities(self->n_communities, n_agents)
                                  : NULL;
    self->community = by_node != NULL ? g_new(guint32, n_agents) : NULL;
    for (guint32 agent = 0; by_node != NULL && agent < n_agents; agent++) {
        self->community[agent] = by_node[self->node[agent]];
    }
    return self;
}

ChfNetwork *chf_network_copy(const ChfNetwork *self) {
    gsize by_agent = self->n_agents * sizeof(guint32);
    ChfNetwork copy = *self;
    copy.first = g_memdup2(self->first, by_agent + sizeof(guint32));
    copy.neighbours = g_memdup2(self->neighbours, self->first[self->n_agents] * sizeof(guint32));
    copy.community = g_memdup2(self->community, by_agent);
    copy.node = g_memdup2(self->node, by_agent);
    return g_memdup2(&copy, sizeof copy);
}

void chf_network_free(ChfNetwork *self) {
    g_free(self->first);
    g_free(self->neighbours);
    g_free(self->community);
    g_free(self->node);
    g_free(self);
}
