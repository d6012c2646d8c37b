/* The networks that are made from a few settings. Changing how one is drawn changes results. */
#pragma once

#include "core/chf-edges.h"
#include "core/chf-network-param.h"
#include "core/chf-random.h"

/* A lattice's nodes are numbered row by row. Its last row is short unless this divides them. */
guint32 chf_lattice_columns(guint32 n_nodes);

/* The mean number of neighbours of a random kind, with its default worked out. */
double chf_shape_neighbours(const ChfNetworkSettings *settings, guint32 n_nodes);

/* Communities are runs of nodes. This is where one begins. */
static inline guint32 chf_community_start(guint32 community, guint32 n_communities,
                                          guint32 n_nodes) {
    return (guint32)((guint64)community * n_nodes / n_communities);
}

/* The chance of an edge between two nodes of one community, and of two. Either may exceed 1. */
typedef struct {
    double within, between;
} ChfEdgeChances;

ChfEdgeChances chf_community_chances(const ChfNetworkSettings *settings, double neighbours,
                                     guint32 n_nodes);

/* One draw, which may be disconnected and is not simplified. */
GArray *chf_shape_draw(const ChfNetworkSettings *settings, guint32 n_nodes, ChfStream stream);
