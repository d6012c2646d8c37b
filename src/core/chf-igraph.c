#include "core/chf-igraph.h"

#include <math.h>

static GMutex lock;
static ChfStream current;
static guint64 n_drawn;

static igraph_uint_t draw_bits(void *state) {
    return chf_random_at(current, n_drawn++);
}

/* With these given, no draw depends on how one version of igraph turns bits into numbers. */
static igraph_integer_t draw_integer(void *state, igraph_integer_t low, igraph_integer_t high) {
    return low + (igraph_integer_t)(draw_bits(state) % (igraph_uint_t)(high - low + 1));
}

static igraph_real_t draw_real(void *state) {
    return chf_random_unit(draw_bits(state));
}

static igraph_real_t draw_geometric(void *state, igraph_real_t chance) {
    return chance > 0 ? floor(log(draw_real(state)) / log1p(-chance)) : INFINITY;
}

void chf_igraph_enter(ChfStream stream) {
    static const igraph_rng_type_t type = {.name = "Chaffer",
                                           .bits = 64,
                                           .get = draw_bits,
                                           .get_int = draw_integer,
                                           .get_real = draw_real,
                                           .get_geom = draw_geometric};
    static igraph_rng_t generator = {.type = &type, .is_seeded = TRUE};
    g_mutex_lock(&lock);
    current = stream;
    n_drawn = 0;
    igraph_rng_set_default(&generator);
    igraph_set_error_handler(igraph_error_handler_ignore);
    igraph_set_warning_handler(igraph_warning_handler_ignore);
}

void chf_igraph_leave(void) {
    g_mutex_unlock(&lock);
}

void chf_igraph_require(igraph_error_t status) {
    if (status != IGRAPH_SUCCESS) {
        g_error("igraph: %s", igraph_strerror(status));
    }
}

void chf_igraph_init(igraph_t *graph, guint32 n_nodes, const GArray *edges) {
    igraph_vector_int_t ends;
    chf_igraph_require(igraph_vector_int_init(&ends, 2 * (igraph_integer_t)edges->len));
    for (gsize i = 0; i < edges->len; i++) {
        VECTOR(ends)[2 * i] = chf_edge_at(edges, i).a;
        VECTOR(ends)[2 * i + 1] = chf_edge_at(edges, i).b;
    }
    chf_igraph_require(igraph_create(graph, &ends, n_nodes, IGRAPH_UNDIRECTED));
    igraph_vector_int_destroy(&ends);
}

GArray *chf_igraph_take_edges(igraph_t *graph) {
    GArray *edges = chf_edges_new();
    for (igraph_integer_t i = 0; i < igraph_ecount(graph); i++) {
        chf_edges_add(edges, (guint32)IGRAPH_FROM(graph, i), (guint32)IGRAPH_TO(graph, i));
    }
    igraph_destroy(graph);
    return edges;
}
