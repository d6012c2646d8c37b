#include "core/chf-edges.h"

/* A stable counting sort by one end. */
static void sort_by_end(const ChfEdge *from, ChfEdge *to, guint n_edges, guint32 n_nodes,
                        gboolean by_first) {
    g_autofree guint32 *next = g_new0(guint32, n_nodes + 1);
    for (guint i = 0; i < n_edges; i++) {
        next[(by_first ? from[i].a : from[i].b) + 1]++;
    }
    for (guint32 node = 0; node < n_nodes; node++) {
        next[node + 1] += next[node];
    }
    for (guint i = 0; i < n_edges; i++) {
        to[next[by_first ? from[i].a : from[i].b]++] = from[i];
    }
}

void chf_edges_simplify(GArray *edges, guint32 n_nodes) {
    ChfEdge *all = (ChfEdge *)(gpointer)edges->data;
    g_autofree ChfEdge *spare = g_new0(ChfEdge, edges->len);
    for (guint i = 0; i < edges->len; i++) {
        all[i] = (ChfEdge){MIN(all[i].a, all[i].b), MAX(all[i].a, all[i].b)};
    }
    sort_by_end(all, spare, edges->len, n_nodes, FALSE);
    sort_by_end(spare, all, edges->len, n_nodes, TRUE);
    guint kept = 0;
    for (guint i = 0; i < edges->len; i++) {
        gboolean repeats = kept > 0 && all[kept - 1].a == all[i].a && all[kept - 1].b == all[i].b;
        if (all[i].a != all[i].b && !repeats) {
            all[kept++] = all[i];
        }
    }
    g_array_set_size(edges, kept);
}

static guint32 find_root(guint32 *parent, guint32 node) {
    while (parent[node] != node) {
        node = parent[node] = parent[parent[node]];
    }
    return node;
}

/* Without igraph, so that checking a design never waits for its lock. */
guint32 *chf_edges_find_parts(const GArray *edges, guint32 n_nodes) {
    guint32 *parent = g_new0(guint32, n_nodes);
    for (guint32 node = 0; node < n_nodes; node++) {
        parent[node] = node;
    }
    for (guint i = 0; i < edges->len; i++) {
        guint32 a = find_root(parent, chf_edge_at(edges, i).a);
        guint32 b = find_root(parent, chf_edge_at(edges, i).b);
        parent[MAX(a, b)] = MIN(a, b);
    }
    for (guint32 node = 0; node < n_nodes; node++) {
        parent[node] = parent[parent[node]];
    }
    return parent;
}

static int compare_largest_first(gconstpointer a, gconstpointer b) {
    return (int)*(const guint32 *)b - (int)*(const guint32 *)a;
}

GArray *chf_edges_measure_parts(const GArray *edges, guint32 n_nodes) {
    g_autofree guint32 *part = chf_edges_find_parts(edges, n_nodes);
    g_autofree guint32 *size = g_new0(guint32, n_nodes);
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 node = 0; node < n_nodes; node++) {
        size[part[node]]++;
    }
    for (guint32 node = 0; node < n_nodes; node++) {
        if (size[node] > 0) {
            g_array_append_val(sizes, size[node]);
        }
    }
    g_array_sort(sizes, compare_largest_first);
    return sizes;
}
