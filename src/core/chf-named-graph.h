/* A graph whose nodes have names, as it is read from a file. */
#pragma once

#include "core/chf-edges.h"
#include "core/chf-json.h"

typedef struct {
    GHashTable *numbers; /* from a name to its node, plus one */
    GPtrArray *names;
    GPtrArray *communities; /* by node: a name, or NULL */
    GArray *edges;
} ChfNamedGraph;

ChfNamedGraph *chf_named_graph_new(void);
void chf_named_graph_free(ChfNamedGraph *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfNamedGraph, chf_named_graph_free)

/* Finds the node of that name, or adds it. Refuses more nodes than there can be agents. */
gboolean chf_named_graph_node(ChfNamedGraph *self, const char *name, guint32 *node, GError **error);

/* The graph as a design holds it, which does not depend on the order in which it was read. */
JsonObject *chf_named_graph_embed(const ChfNamedGraph *self, const char *name, GError **error);

/* chf-edge-list.c and chf-graphml.c. Errors name the line. */
gboolean chf_edge_list_read(const char *text, ChfNamedGraph *graph, GError **error);
gboolean chf_graphml_read(const char *text, ChfNamedGraph *graph, GError **error);
