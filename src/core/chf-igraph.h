/* igraph keeps its generator, its handlers and its clean-up stack in globals, so every call to it
 * is made between these two. */
#pragma once

#include "core/chf-edges.h"
#include "core/chf-random.h"

#include <igraph.h>

/* Until chf_igraph_leave(), igraph's random numbers are those of `stream`. */
void chf_igraph_enter(ChfStream stream);
void chf_igraph_leave(void);

/* For a call whose arguments are checked, and which can thus only run out of memory. That ends the
 * program, as it does in g_malloc(). */
void chf_igraph_require(igraph_error_t status);

void chf_igraph_init(igraph_t *graph, guint32 n_nodes, const GArray *edges);

/* Destroys the graph, and gives its edges. */
GArray *chf_igraph_take_edges(igraph_t *graph);
