/* Fits to simulations of the minimal naming game, erring on the long side. They set the default
 * step limit, so changing one changes results. */
#include "core/chf-network-embedded.h"
#include "core/chf-network-shapes.h"
#include "core/chf-network.h"

#include <math.h>

/* Twenty times as many take about a minute. */
#define MOST_STEPS 1e8

/* Communities that hold out longer than this mostly hold out for good. */
#define MOST_DELAY 200

static double on_sparse_graph(double n, double neighbours, gboolean has_hubs) {
    /* In a tree, a name crosses a hub's one link to the rest only by luck. */
    double in_tree = neighbours < 2.5 ? 0.2 * pow(n, 4) : 0;
    return in_tree + n * sqrt(n) * (2.5 + (has_hubs ? 240 : 120) / (neighbours * neighbours));
}

/* Below a critical mixing each community keeps a name of its own, the longer the larger it is. */
static double delay_by_communities(double n, double count, double mixing) {
    double size = n / count;
    double critical = 0.3 - 0.34 / count;
    double share = CLAMP(mixing / critical, 0.01, 1);
    return fmin((1 + 2 * log(count) / sqrt(size)) * exp(0.5 * sqrt(size) * (1 - share)) /
                    (share * share),
                MOST_DELAY);
}

static double on_imported(JsonObject *description, double n) {
    g_autoptr(GArray) edges = chf_embedded_network_edges(description);
    guint32 count = 0;
    g_autofree guint32 *community = chf_embedded_network_communities(description, &count);
    double between = 0;
    for (guint i = 0; community != NULL && i < edges->len; i++) {
        between += community[chf_edge_at(edges, i).a] != community[chf_edge_at(edges, i).b];
    }
    double delay = count > 0 ? delay_by_communities(n, count, between / edges->len) : 1;
    return delay * on_sparse_graph(n, 2 * edges->len / n, TRUE) + 0.1 * n * n * sqrt(n);
}

static double on_network(JsonObject *description, guint n_agents, double on_complete) {
    ChfNetworkSettings settings = chf_network_settings(description);
    double n = n_agents;
    double neighbours = chf_shape_neighbours(&settings, n_agents);
    switch (settings.kind) {
    case CHF_NETWORK_RING:
        return 0.35 * n * n * n;
    case CHF_NETWORK_LATTICE:
        return on_complete + (settings.wrap ? 0.1 : 0.35) * n * n * sqrt(n);
    case CHF_NETWORK_SMALL_WORLD:
        return fmin(on_complete + 0.17 * n * n * n,
                    n * sqrt(n) * (8 + 1.3 / pow(fmax(settings.rewiring, 1e-9), 1.4)));
    case CHF_NETWORK_COMMUNITIES:
        return on_sparse_graph(n, neighbours, FALSE) *
               delay_by_communities(n, (double)settings.communities, settings.mixing);
    case CHF_NETWORK_FILE:
        return on_imported(description, n);
    default:
        return on_sparse_graph(n, neighbours, settings.kind == CHF_NETWORK_SCALE_FREE);
    }
}

double chf_network_typical_steps(JsonObject *description, guint n_agents) {
    double on_complete = 2.5 * n_agents * sqrt(n_agents);
    if (chf_network_is_complete(description)) {
        return on_complete;
    }
    /* Whole, so that no limit hangs on the last bit of a power. */
    double steps = ceil(on_network(description, n_agents, on_complete));
    return CLAMP(steps, on_complete, fmax(MOST_STEPS, 4 * on_complete));
}
