#include "core/chf-error.h"
#include "core/chf-named-graph.h"
#include "core/chf-network-embedded.h"

static JsonObject *read_network(const char *text, GError **error) {
    g_autoptr(ChfNamedGraph) graph = chf_named_graph_new();
    return (*text == '<' ? chf_graphml_read : chf_edge_list_read)(text, graph, error)
               ? chf_named_graph_embed(graph, "net", error)
               : NULL;
}

static void test_damaged_files_are_read_soundly_or_refused(void) {
    static const char *const samples[] = {
        "# friends\nsource,target,weight\n1,2,1\n2,3,2\n\"3\",1,1\n4,5,1\n",
        "ann bob\nbob cy {}\ncy ann\n",
        "<graphml><key id='c' attr.name='community'><default>1</default></key><graph>"
        "<node id='a'><data key='c'>2</data></node><node id='b'/><node id='c'/>"
        "<edge source='a' target='b'/></graph></graphml>",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    guint n_read = 0;
    for (guint trial = 0; trial < 1500; trial++) {
        g_autoptr(GString) text = g_string_new(samples[trial % G_N_ELEMENTS(samples)]);
        g_autofree char *piece =
            g_strndup(text->str + g_rand_int_range(random, 0, (gint32)text->len),
                      g_rand_int_range(random, 0, 30));
        g_string_erase(text, g_rand_int_range(random, 0, (gint32)text->len - 3),
                       g_rand_int_range(random, 0, 4));
        g_string_insert(text, g_rand_int_range(random, 0, (gint32)text->len), piece);

        g_autoptr(GError) error = NULL;
        g_autoptr(JsonObject) network = read_network(text->str, &error);
        if (network == NULL) {
            g_assert_error(error, CHF_ERROR, CHF_ERROR_INPUT);
            continue;
        }
        g_autoptr(JsonObject) part = chf_embedded_network_largest_part(network);
        g_autoptr(GArray) edges = chf_embedded_network_edges(part);
        g_autoptr(GArray) parts = chf_edges_measure_parts(edges, chf_embedded_network_nodes(part));
        g_assert_true(chf_embedded_network_check(network, "", NULL));
        g_assert_cmpuint(parts->len, ==, 1);
        n_read++;
    }
    g_assert_cmpuint(n_read, >, 100);
}

static void test_cliques_in_a_ring_are_found_as_communities(void) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint node = 0; node < 30; node++) {
        for (guint other = node - node % 5; other < node; other++) {
            g_string_append_printf(text, "%u %u\n", node, other);
        }
        g_string_append_printf(text, "%u %u\n", node, (node + 1) % 30);
    }
    g_autoptr(JsonObject) network = read_network(text->str, NULL);
    guint32 count = 0;
    g_autofree guint32 *community = chf_embedded_network_communities(network, &count);
    g_assert_cmpuint(count, ==, 6);
    for (guint node = 0; node < 30; node++) {
        g_assert_cmpuint(community[node], ==, node / 5);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/network-file/damaged", test_damaged_files_are_read_soundly_or_refused);
    g_test_add_func("/network-file/communities", test_cliques_in_a_ring_are_found_as_communities);
    return g_test_run();
}
