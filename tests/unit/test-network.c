#include "chf-test-network.h"
#include "core/chf-edges.h"
#include "core/chf-network-shapes.h"

#include <math.h>

static const char *const plain_kinds[] = {
    "{'kind': 'ring'}",        "{'kind': 'lattice'}",    "{'kind': 'lattice', 'wrap': false}",
    "{'kind': 'small-world'}", "{'kind': 'scale-free'}", "{'kind': 'random'}",
    "{'kind': 'communities'}",
};

static guint32 degree(const ChfNetwork *network, guint32 agent) {
    return network->first[agent + 1] - network->first[agent];
}

static guint32 count_ends(const ChfNetwork *network) {
    return network->first[network->n_agents];
}

static gboolean are_joined(const ChfNetwork *network, guint32 a, guint32 b) {
    gboolean found = FALSE;
    for (guint32 i = network->first[a]; i < network->first[a + 1]; i++) {
        found |= network->neighbours[i] == b;
    }
    return found;
}

static double share_of_degree(const ChfNetwork *network, guint32 wanted) {
    double count = 0;
    for (guint32 agent = 0; agent < network->n_agents; agent++) {
        count += degree(network, agent) == wanted;
    }
    return count / network->n_agents;
}

static double transitivity(const ChfNetwork *network) {
    double closed = 0;
    double all = 0;
    for (guint32 agent = 0; agent < network->n_agents; agent++) {
        for (guint32 i = network->first[agent]; i < network->first[agent + 1]; i++) {
            for (guint32 j = network->first[agent]; j < i; j++, all++) {
                closed += are_joined(network, network->neighbours[i], network->neighbours[j]);
            }
        }
    }
    return closed / all;
}

/* Simple, symmetric, sorted and connected. */
static void assert_sound(const ChfNetwork *network) {
    g_autofree guint32 *queue = g_new0(guint32, network->n_agents);
    g_autofree gboolean *seen = g_new0(gboolean, network->n_agents);
    guint32 n_seen = seen[0] = 1;
    gboolean sound = TRUE;
    for (guint32 next = 0; next < n_seen; next++) {
        guint32 agent = queue[next];
        for (guint32 i = network->first[agent]; i < network->first[agent + 1]; i++) {
            guint32 other = network->neighbours[i];
            sound &= other != agent && are_joined(network, other, agent) &&
                     (i == network->first[agent] || network->neighbours[i - 1] < other);
            if (!seen[other]) {
                seen[queue[n_seen++] = other] = TRUE;
            }
        }
    }
    g_assert_true(sound);
    g_assert_cmpuint(n_seen, ==, network->n_agents);
}

static void test_a_kind_alone_fits_any_population(void) {
    for (gsize kind = 0; kind < G_N_ELEMENTS(plain_kinds); kind++) {
        for (guint n = 5; n < 1100; n += n < 60 ? 1 : 173) {
            g_autoptr(ChfNetwork) network = chf_test_network(plain_kinds[kind], n, n);
            assert_sound(network);
        }
        g_autoptr(JsonObject) description = chf_test_description(plain_kinds[kind]);
        g_assert_true(chf_network_check(description, 200000, "network", NULL));
    }
}

static char *invent_description(GRand *random) {
    int neighbours = g_rand_int_range(random, 2, 9);
    int percent = g_rand_int_range(random, 0, 11) * 10;
    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        return g_strdup_printf("{'kind': 'small-world', 'neighbours': %d, 'rewiring': %d.0e-2}",
                               2 * neighbours, percent);
    case 1:
        return g_strdup_printf("{'kind': 'scale-free', 'neighbours': %d}", 2 * neighbours - 2);
    case 2:
        return g_strdup_printf("{'kind': 'random', 'neighbours': %d}", neighbours);
    case 3:
        return g_strdup_printf(
            "{'kind': 'communities', 'neighbours': %d, 'mixing': %d.0e-2, 'communities': %d}",
            neighbours, percent, g_rand_int_range(random, 2, 9));
    case 4:
        return g_strdup_printf("{'kind': 'communities', 'mixing': %d.0e-2, 'communities': %d}",
                               percent, g_rand_int_range(random, 2, 9));
    default:
        return g_strdup(plain_kinds[g_rand_int_range(random, 0, G_N_ELEMENTS(plain_kinds))]);
    }
}

static void test_whatever_passes_the_check_can_be_drawn(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    guint n_passed = 0;
    for (guint trial = 0; trial < 1500; trial++) {
        g_autofree char *text = invent_description(random);
        g_autoptr(JsonObject) description = chf_test_description(text);
        guint n = g_rand_int_range(random, 2, trial % 2 == 0 ? 12 : 80);
        if (chf_network_check(description, n, "network", NULL)) {
            g_autoptr(ChfNetwork) network = chf_network_new(description, n, trial);
            assert_sound(network);
            n_passed++;
        }
    }
    g_assert_cmpuint(n_passed, >, 700);
}

static void test_rings_and_lattices_are_regular(void) {
    static const guint sizes[] = {10, 24, 50, 97, 100, 1000};
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(ChfNetwork) ring = chf_test_network("{'kind': 'ring'}", sizes[i], 1);
        g_autoptr(ChfNetwork) lattice = chf_test_network("{'kind': 'lattice'}", sizes[i], 1);
        g_assert_cmpfloat(share_of_degree(ring, 2), ==, 1);
        g_assert_cmpfloat(share_of_degree(lattice, 4), ==, 1);
        g_assert_cmpfloat(transitivity(lattice), ==, 0);
    }
    g_autoptr(ChfNetwork) flat = chf_test_network("{'kind': 'lattice', 'wrap': false}", 50, 1);
    g_assert_cmpuint(count_ends(flat) / 2, ==, 5 * 9 + 4 * 10);
    g_assert_cmpfloat(share_of_degree(flat, 2), ==, 4.0 / 50);
}

/* Barrat and Weigt 2000: 3 (k - 2) / (4 (k - 1)) (1 - p)^3. */
static void test_rewiring_wears_down_clustering(void) {
    for (int percent = 0; percent <= 100; percent += 20) {
        g_autofree char *text = g_strdup_printf(
            "{'kind': 'small-world', 'neighbours': 10, 'rewiring': %d.0e-2}", percent);
        g_autoptr(ChfNetwork) network = chf_test_network(text, 2000, 2);
        g_assert_cmpuint(count_ends(network), ==, 20000);
        g_assert_cmpfloat_with_epsilon(transitivity(network), 2.0 / 3 * pow(1 - percent / 100.0, 3),
                                       0.02);
    }
}

/* Barabási and Albert's degrees are 2 m (m + 1) / (k (k + 1) (k + 2)); a random graph's, Poisson.
 */
static void test_degrees_follow_theory(void) {
    g_autoptr(ChfNetwork) grown = chf_test_network("{'kind': 'scale-free'}", 10000, 3);
    g_autoptr(ChfNetwork) random = chf_test_network("{'kind': 'random', 'neighbours': 9}", 5000, 3);
    g_assert_cmpuint(count_ends(random), ==, 45000);
    g_assert_cmpuint(count_ends(grown) / 2, ==, 3 + 2 * 9997);
    for (guint32 k = 2; k < 16; k++) {
        g_assert_cmpfloat_with_epsilon(share_of_degree(grown, k), 12.0 / (k * (k + 1) * (k + 2)),
                                       0.01);
        g_assert_cmpfloat_with_epsilon(share_of_degree(random, k),
                                       exp(-9) * pow(9, k) / tgamma(k + 1), 0.015);
    }
}

static void test_communities_mix_as_asked(void) {
    g_autoptr(ChfNetwork) network = chf_test_network(
        "{'kind': 'communities', 'communities': 4, 'neighbours': 20, 'mixing': 0.15}", 2002, 4);
    guint sizes[4] = {0};
    double crossing[4] = {0};
    for (guint32 agent = 0; agent < network->n_agents; agent++) {
        guint32 own = network->community[agent];
        sizes[own]++;
        for (guint32 i = network->first[agent]; i < network->first[agent + 1]; i++) {
            crossing[own] += network->community[network->neighbours[i]] != own;
        }
    }
    g_assert_cmpuint(network->n_communities, ==, 4);
    g_assert_cmpfloat_with_epsilon(count_ends(network) / 2002.0, 20, 0.4);
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_assert_cmpuint(sizes[i], ==, 500 + i % 2);
        g_assert_cmpfloat_with_epsilon(crossing[i] / sizes[i], 3, 0.25);
    }
}

static void test_no_group_gets_the_hubs_or_an_arc(void) {
    double ends_of_first = 0;
    double joined = 0;
    for (ChfStream stream = 0; stream < 1000; stream++) {
        g_autoptr(ChfNetwork) grown = chf_test_network("{'kind': 'scale-free'}", 30, stream);
        g_autoptr(ChfNetwork) ring = chf_test_network("{'kind': 'ring'}", 11, stream);
        ends_of_first += (double)grown->first[3] / count_ends(grown);
        joined += are_joined(ring, 0, 1);
    }
    g_assert_cmpfloat_with_epsilon(ends_of_first / 1000, 0.1, 0.005);
    g_assert_cmpfloat_with_epsilon(joined / 1000, 0.2, 0.04);
}

static gpointer digest_all_kinds(gpointer unused) {
    g_autoptr(GString) digests = g_string_new(NULL);
    for (gsize kind = 0; kind < G_N_ELEMENTS(plain_kinds); kind++) {
        guint64 digest = 0;
        for (guint n = 10; n < 200; n += 9) {
            g_autoptr(ChfNetwork) network = chf_test_network(plain_kinds[kind], n, n);
            for (guint32 i = 0; i < count_ends(network); i++) {
                digest = chf_random_at(digest, network->neighbours[i]);
            }
        }
        g_string_append_printf(digests, "%04x ", (guint)(digest & 0xffff));
    }
    return g_strdup(digests->str);
}

/* If another igraph draws otherwise, stored runs on those kinds will not replay with it. */
static void test_a_stream_decides_the_network_on_any_thread(void) {
    GThread *threads[4];
    for (gsize i = 0; i < G_N_ELEMENTS(threads); i++) {
        threads[i] = g_thread_new(NULL, digest_all_kinds, NULL);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_autofree char *digests = g_thread_join(threads[i]);
        g_assert_cmpstr(digests, ==, "667b 330d e0e2 b308 a008 147a 740b ");
    }
}

/* The check works the chance out. Here it is counted, at the least settings that pass. */
static void test_what_passes_is_often_connected(void) {
    static const struct {
        const char *format;
        guint n;
    } cases[] = {
        {"{'kind': 'random', 'neighbours': %d.0e-2}", 40},
        {"{'kind': 'random', 'neighbours': %d.0e-2}", 400},
        {"{'kind': 'communities', 'neighbours': %d.0e-2}", 100},
        {"{'kind': 'communities', 'communities': 5, 'mixing': %d.0e-5}", 100},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(JsonObject) description = NULL;
        for (int value = 200;
             description == NULL || !chf_network_check(description, cases[i].n, "", NULL);
             value += 5) {
            g_autoptr(GString) text = g_string_new(cases[i].format);
            g_autofree char *number = g_strdup_printf("%d", value);
            g_string_replace(text, "%d", number, 1);
            g_clear_pointer(&description, json_object_unref);
            description = chf_test_description(text->str);
        }
        ChfNetworkSettings settings = chf_network_settings(description);
        guint n_connected = 0;
        for (ChfStream stream = 0; stream < 200; stream++) {
            g_autoptr(GArray) edges = chf_shape_draw(&settings, cases[i].n, stream);
            g_autoptr(GArray) parts = chf_edges_measure_parts(edges, cases[i].n);
            n_connected += parts->len == 1;
        }
        g_test_message("%u of 200", n_connected);
        g_assert_cmpuint(n_connected, >=, 4);
        g_assert_cmpuint(n_connected, <=, 40);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/network/kind-alone", test_a_kind_alone_fits_any_population);
    g_test_add_func("/network/can-be-drawn", test_whatever_passes_the_check_can_be_drawn);
    g_test_add_func("/network/regular", test_rings_and_lattices_are_regular);
    g_test_add_func("/network/clustering", test_rewiring_wears_down_clustering);
    g_test_add_func("/network/degrees", test_degrees_follow_theory);
    g_test_add_func("/network/mixing", test_communities_mix_as_asked);
    g_test_add_func("/network/shuffled", test_no_group_gets_the_hubs_or_an_arc);
    g_test_add_func("/network/often-connected", test_what_passes_is_often_connected);
    g_test_add_func("/network/streams", test_a_stream_decides_the_network_on_any_thread);
    return g_test_run();
}
