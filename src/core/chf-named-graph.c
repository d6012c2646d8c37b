#include "core/chf-named-graph.h"

#include "core/chf-error.h"
#include "core/chf-network-embedded.h"
#include "core/chf-settings.h"

#include <glib/gi18n.h>

ChfNamedGraph *chf_named_graph_new(void) {
    ChfNamedGraph graph = {g_hash_table_new(g_str_hash, g_str_equal),
                           g_ptr_array_new_with_free_func(g_free),
                           g_ptr_array_new_with_free_func(g_free), chf_edges_new()};
    return g_memdup2(&graph, sizeof graph);
}

void chf_named_graph_free(ChfNamedGraph *self) {
    g_hash_table_unref(self->numbers);
    g_ptr_array_unref(self->names);
    g_ptr_array_unref(self->communities);
    g_array_unref(self->edges);
    g_free(self);
}

/* Gives a name the next number, unless it has one. */
static guint32 number_of(GHashTable *numbers, gpointer name) {
    if (!g_hash_table_contains(numbers, name)) {
        g_hash_table_insert(numbers, name, GUINT_TO_POINTER(g_hash_table_size(numbers) + 1));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name)) - 1;
}

gboolean chf_named_graph_node(ChfNamedGraph *self, const char *name, guint32 *node,
                              GError **error) {
    gpointer key = (gpointer)name;
    if (!g_hash_table_contains(self->numbers, name)) {
        g_ptr_array_add(self->names, key = g_strdup(name));
        g_ptr_array_add(self->communities, NULL);
    }
    *node = number_of(self->numbers, key);
    return *node < CHF_MAX_AGENTS ||
           chf_refuse(error, _("a network can have at most 200,000 nodes"));
}

/* Shorter names first, so that 9 comes before 10, and n9 before n10. */
static int compare_names(gconstpointer a, gconstpointer b) {
    const char *a_name = *(const char *const *)a;
    const char *b_name = *(const char *const *)b;
    gsize a_length = strlen(a_name);
    gsize b_length = strlen(b_name);
    return a_length != b_length ? (a_length > b_length) - (a_length < b_length)
                                : strcmp(a_name, b_name);
}

static guint32 *rank_nodes(const ChfNamedGraph *self) {
    guint32 n_nodes = self->names->len;
    g_autofree char **sorted = g_memdup2(self->names->pdata, n_nodes * sizeof(char *));
    qsort(sorted, n_nodes, sizeof(char *), compare_names);
    guint32 *rank = g_new0(guint32, n_nodes);
    for (guint32 i = 0; i < n_nodes; i++) {
        rank[number_of(self->numbers, sorted[i])] = i;
    }
    return rank;
}

/* Sets `community` to NULL if no node has one. */
static gboolean number_communities(const ChfNamedGraph *self, const guint32 *rank,
                                   guint32 **community, GError **error) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree guint32 *by_rank = g_new0(guint32, self->names->len);
    const char *lacking = NULL;
    for (guint32 node = 0; node < self->names->len; node++) {
        if (self->communities->pdata[node] != NULL) {
            by_rank[rank[node]] = number_of(numbers, self->communities->pdata[node]);
        } else if (lacking == NULL) {
            lacking = self->names->pdata[node];
        }
    }
    *community = lacking == NULL ? g_steal_pointer(&by_rank) : NULL;
    return lacking == NULL || g_hash_table_size(numbers) == 0 ||
           chf_refuse(error, _("the node “%s” has no “community”, though others have one"),
                      lacking);
}

JsonObject *chf_named_graph_embed(const ChfNamedGraph *self, const char *name, GError **error) {
    if (self->names->len < 2 || self->edges->len == 0) {
        chf_refuse(error, _("the file has no edge between two nodes"));
        return NULL;
    }
    g_autofree guint32 *rank = rank_nodes(self);
    g_autoptr(GArray) edges = chf_edges_new();
    for (guint i = 0; i < self->edges->len; i++) {
        ChfEdge edge = chf_edge_at(self->edges, i);
        chf_edges_add(edges, rank[edge.a], rank[edge.b]);
    }
    chf_edges_simplify(edges, self->names->len);
    if (edges->len > CHF_EMBEDDED_MAX_EDGES) {
        chf_refuse(error, _("an imported network can have 200,000 edges, and this has %u"),
                   edges->len);
        return NULL;
    }
    g_autofree guint32 *community = NULL;
    return number_communities(self, rank, &community, error)
               ? chf_embedded_network_new(name, self->names->len, edges, community)
               : NULL;
}
