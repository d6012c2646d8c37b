/* An imported network as a design holds it:
 *
 *   {"kind": "file", "name": "friends", "nodes": 3, "edges": "1-2 2-3", "community": "1 1 2"}
 *
 * The lists are text because every condition has a copy, and JSON values would be 20 times the
 * size. */
#pragma once

#include "core/chf-edges.h"
#include "core/chf-json.h"

/* So many keep an exported design within the size of a design file. */
#define CHF_EMBEDDED_MAX_EDGES 200000

/* `edges` are simplified. Without `community`, which is by node, communities are detected. */
JsonObject *chf_embedded_network_new(const char *name, guint32 n_nodes, const GArray *edges,
                                     const guint32 *community);

/* Whether it is well formed. It may still be disconnected. */
gboolean chf_embedded_network_check(JsonObject *description, const char *path, GError **error);

/* The rest are for a description that has passed the check. */
void chf_embedded_network_complete(JsonObject *description);
guint32 chf_embedded_network_nodes(JsonObject *description);
GArray *chf_embedded_network_edges(JsonObject *description);

/* By node, from 0; NULL unless there are two communities or more. */
guint32 *chf_embedded_network_communities(JsonObject *description, guint32 *n_communities);

/* Its name, and a checksum to tell it from another of that name. */
char *chf_embedded_network_label(JsonObject *description);

/* A network of its largest connected part alone. */
JsonObject *chf_embedded_network_largest_part(JsonObject *description);
