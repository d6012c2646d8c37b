/* A graph as a GArray of its edges. Nodes count from 0. */
#pragma once

#include <glib.h>

typedef struct {
    guint32 a, b;
} ChfEdge;

static inline GArray *chf_edges_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(ChfEdge));
}

static inline void chf_edges_add(GArray *edges, guint32 a, guint32 b) {
    g_array_append_vals(edges, &(ChfEdge){a, b}, 1);
}

static inline ChfEdge chf_edge_at(const GArray *edges, gsize i) {
    return g_array_index(edges, ChfEdge, i);
}

/* Drops loops and repeats, puts each edge's lower node first, and sorts them. */
void chf_edges_simplify(GArray *edges, guint32 n_nodes);

/* Gives each node the lowest node that it is connected to. */
guint32 *chf_edges_find_parts(const GArray *edges, guint32 n_nodes);

/* The sizes (guint32) of the connected parts, largest first. */
GArray *chf_edges_measure_parts(const GArray *edges, guint32 n_nodes);
