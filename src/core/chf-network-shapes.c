#include "core/chf-network-shapes.h"

#include "core/chf-igraph.h"

#include <math.h>

guint32 chf_lattice_columns(guint32 n_nodes) {
    guint32 side = (guint32)ceil(sqrt(n_nodes));
    for (guint32 columns = side; columns * columns <= 2 * n_nodes; columns++) {
        if (n_nodes % columns == 0) {
            return columns;
        }
    }
    return side;
}

ChfEdgeChances chf_community_chances(const ChfNetworkSettings *settings, double neighbours,
                                     guint32 n_nodes) {
    guint32 count = (guint32)settings->communities;
    double pairs_within = 0;
    for (guint32 i = 0; i < count; i++) {
        double size =
            chf_community_start(i + 1, count, n_nodes) - chf_community_start(i, count, n_nodes);
        pairs_within += size * (size - 1) / 2;
    }
    double n_edges = neighbours * n_nodes / 2;
    return (ChfEdgeChances){n_edges * (1 - settings->mixing) / pairs_within,
                            n_edges * settings->mixing /
                                (n_nodes * (n_nodes - 1.0) / 2 - pairs_within)};
}

/* With ln N + c neighbours, a random graph is connected with a chance of exp(-exp(-c)). */
double chf_shape_neighbours(const ChfNetworkSettings *settings, guint32 n_nodes) {
    if (!isnan(settings->neighbours)) {
        return settings->neighbours;
    }
    double enough = fmin(ceil(log(n_nodes)) + 2, n_nodes - 1);
    if (settings->kind != CHF_NETWORK_COMMUNITIES) {
        return enough;
    }
    ChfEdgeChances chances = chf_community_chances(settings, enough, n_nodes);
    return enough / fmax(1, fmax(chances.within, chances.between));
}

static void make_circulant(igraph_t *graph, guint32 n_nodes, guint32 far) {
    igraph_integer_t steps[] = {1, far};
    igraph_vector_int_t shifts = {0};
    igraph_vector_int_view(&shifts, steps, G_N_ELEMENTS(steps));
    chf_igraph_require(igraph_circulant(graph, n_nodes, &shifts, IGRAPH_UNDIRECTED));
}

static void make_lattice(igraph_t *graph, guint32 n_nodes, gboolean wrap) {
    guint32 columns = chf_lattice_columns(n_nodes);
    if (wrap && n_nodes % columns != 0) {
        /* A helix: each row runs on into the next, and all still have four neighbours. */
        make_circulant(graph, n_nodes, columns);
        return;
    }
    igraph_integer_t sides[] = {columns, (n_nodes + columns - 1) / columns};
    igraph_bool_t wraps[] = {wrap, wrap};
    igraph_vector_int_t dimensions;
    igraph_vector_bool_t periodic;
    igraph_vector_int_view(&dimensions, sides, G_N_ELEMENTS(sides));
    igraph_vector_bool_view(&periodic, wraps, G_N_ELEMENTS(wraps));
    chf_igraph_require(
        igraph_square_lattice(graph, &dimensions, 1, IGRAPH_UNDIRECTED, FALSE, &periodic));
    if (sides[0] * sides[1] > n_nodes) {
        chf_igraph_require(
            igraph_delete_vertices(graph, igraph_vss_range(n_nodes, sides[0] * sides[1])));
    }
}

/* It grows from a clique, so that every newcomer finds enough nodes to join. */
static void make_scale_free(igraph_t *graph, guint32 n_nodes, guint32 links) {
    igraph_t clique;
    chf_igraph_require(igraph_full(&clique, links + 1, IGRAPH_UNDIRECTED, IGRAPH_NO_LOOPS));
    chf_igraph_require(igraph_barabasi_game(graph, n_nodes, 1, links, NULL, TRUE, 0,
                                            IGRAPH_UNDIRECTED, IGRAPH_BARABASI_PSUMTREE, &clique));
    igraph_destroy(&clique);
}

static void make_communities(igraph_t *graph, const ChfNetworkSettings *settings, guint32 n_nodes) {
    guint32 count = (guint32)settings->communities;
    ChfEdgeChances chances =
        chf_community_chances(settings, chf_shape_neighbours(settings, n_nodes), n_nodes);
    igraph_matrix_t table;
    igraph_vector_int_t sizes;
    chf_igraph_require(igraph_matrix_init(&table, count, count));
    chf_igraph_require(igraph_vector_int_init(&sizes, count));
    igraph_matrix_fill(&table, fmin(chances.between, 1));
    for (guint32 i = 0; i < count; i++) {
        igraph_matrix_set(&table, i, i, fmin(chances.within, 1));
        igraph_vector_int_set(&sizes, i,
                              chf_community_start(i + 1, count, n_nodes) -
                                  chf_community_start(i, count, n_nodes));
    }
    chf_igraph_require(
        igraph_sbm_game(graph, n_nodes, &table, &sizes, IGRAPH_UNDIRECTED, IGRAPH_NO_LOOPS));
    igraph_vector_int_destroy(&sizes);
    igraph_matrix_destroy(&table);
}

/* Node i's own edges are `reach` places from `edges[i * reach]`. */
static gboolean are_joined(const ChfEdge *edges, guint32 reach, guint32 a, guint32 b) {
    gboolean found = FALSE;
    for (guint32 i = 0; i < reach; i++) {
        found |= edges[a * reach + i].b == b || edges[b * reach + i].b == a;
    }
    return found;
}

/* As Watts and Strogatz did it, moving only an edge's far end. igraph moves both ends, which
 * doubles the rewiring and leaves nodes with no edges. */
static GArray *draw_small_world(guint32 n_nodes, guint32 reach, double rewiring, ChfStream stream) {
    GArray *all = chf_edges_new();
    g_autofree guint32 *degree = g_new0(guint32, n_nodes);
    for (guint32 i = 0; i < n_nodes * reach; i++) {
        chf_edges_add(all, i / reach, (i / reach + i % reach + 1) % n_nodes);
        degree[i / reach] = 2 * reach;
    }
    ChfEdge *edges = (ChfEdge *)(gpointer)all->data;
    for (guint32 i = 0; i < all->len; i++) {
        ChfEdge *edge = &edges[i % n_nodes * reach + i / n_nodes];
        if (chf_random_unit(chf_random_at(stream, i)) >= rewiring ||
            degree[edge->a] == n_nodes - 1) {
            continue;
        }
        guint32 other = edge->a;
        for (guint64 attempt = 0; other == edge->a || are_joined(edges, reach, edge->a, other);
             attempt++) {
            other = chf_random_below(chf_random_at(chf_stream_branch(stream, i), attempt), n_nodes);
        }
        degree[edge->b]--;
        degree[edge->b = other]++;
    }
    return all;
}

GArray *chf_shape_draw(const ChfNetworkSettings *settings, guint32 n_nodes, ChfStream stream) {
    double neighbours = chf_shape_neighbours(settings, n_nodes);
    if (settings->kind == CHF_NETWORK_SMALL_WORLD) {
        return draw_small_world(n_nodes, (guint32)neighbours / 2, settings->rewiring, stream);
    }
    igraph_t graph;
    chf_igraph_enter(stream);
    switch (settings->kind) {
    case CHF_NETWORK_LATTICE:
        make_lattice(&graph, n_nodes, settings->wrap);
        break;
    case CHF_NETWORK_SCALE_FREE:
        make_scale_free(&graph, n_nodes, (guint32)neighbours / 2);
        break;
    case CHF_NETWORK_RANDOM:
        chf_igraph_require(igraph_erdos_renyi_game_gnm(
            &graph, n_nodes, lround(neighbours * n_nodes / 2), IGRAPH_UNDIRECTED, IGRAPH_NO_LOOPS));
        break;
    case CHF_NETWORK_COMMUNITIES:
        make_communities(&graph, settings, n_nodes);
        break;
    default:
        chf_igraph_require(igraph_ring(&graph, n_nodes, IGRAPH_UNDIRECTED, FALSE, TRUE));
    }
    GArray *edges = chf_igraph_take_edges(&graph);
    chf_igraph_leave();
    return edges;
}
