#include "core/chf-network-embedded.h"

#include "core/chf-error.h"
#include "core/chf-igraph.h"
#include "core/chf-name.h"
#include "core/chf-settings.h"

#include <glib/gi18n.h>

#define DEFAULT_NAME "imported"
#define LEIDEN_RANDOMNESS 0.01
#define LEIDEN_ROUNDS 3

static const char *text_at(JsonObject *description, const char *key) {
    return chf_json_as_string(chf_json_at(description, key));
}

guint32 chf_embedded_network_nodes(JsonObject *description) {
    return (guint32)chf_json_as_number(chf_json_at(description, "nodes"));
}

/* Reads a number from 1 to `most`, less one, and the character that must follow it. */
static gboolean read_number(const char **text, char follows, guint32 most, guint32 *out) {
    guint32 number = 0;
    const char *p = *text;
    for (; g_ascii_isdigit(*p) && number <= most; p++) {
        number = 10 * number + (*p - '0');
    }
    *out = number - 1;
    *text = p + (*p != '\0');
    return number >= 1 && number <= most && (*p == follows || (*p == '\0' && follows == ' '));
}

/* NULL if the text is not such a list. */
static GArray *read_edges(const char *text, guint32 n_nodes) {
    g_autoptr(GArray) edges = chf_edges_new();
    while (*text != '\0') {
        ChfEdge edge;
        if (edges->len == CHF_EMBEDDED_MAX_EDGES || !read_number(&text, '-', n_nodes, &edge.a) ||
            !read_number(&text, ' ', n_nodes, &edge.b)) {
            return NULL;
        }
        g_array_append_val(edges, edge);
    }
    return g_steal_pointer(&edges);
}

/* Numbers the communities in the order of their first nodes, and counts them. */
static guint32 renumber(guint32 *community, guint32 n_nodes) {
    g_autofree guint32 *numbers = g_new0(guint32, n_nodes);
    guint32 count = 0;
    for (guint32 node = 0; node < n_nodes; node++) {
        guint32 *number = &numbers[community[node]];
        *number = *number > 0 ? *number : ++count;
        community[node] = *number - 1;
    }
    return count;
}

static guint32 *read_communities(const char *text, guint32 n_nodes) {
    g_autofree guint32 *community = g_new(guint32, n_nodes);
    for (guint32 node = 0; node < n_nodes; node++) {
        if (!read_number(&text, ' ', n_nodes, &community[node])) {
            return NULL;
        }
    }
    return *text == '\0' ? g_steal_pointer(&community) : NULL;
}

/* By the Leiden method, on a fixed stream. With these weights it maximises modularity. */
static guint32 *detect_communities(guint32 n_nodes, const GArray *edges) {
    igraph_t graph;
    igraph_vector_t degrees;
    igraph_vector_int_t found;
    guint32 *community = g_new(guint32, n_nodes);
    chf_igraph_enter(0);
    chf_igraph_init(&graph, n_nodes, edges);
    chf_igraph_require(igraph_vector_int_init(&found, 0));
    chf_igraph_require(igraph_vector_init(&degrees, 0));
    chf_igraph_require(
        igraph_strength(&graph, &degrees, igraph_vss_all(), IGRAPH_ALL, IGRAPH_LOOPS, NULL));
    chf_igraph_require(igraph_community_leiden(&graph, NULL, &degrees, 0.5 / MAX(edges->len, 1),
                                               LEIDEN_RANDOMNESS, FALSE, LEIDEN_ROUNDS, &found,
                                               &(igraph_integer_t){0}, NULL));
    for (guint32 node = 0; node < n_nodes; node++) {
        community[node] = (guint32)VECTOR(found)[node];
    }
    igraph_vector_int_destroy(&found);
    igraph_vector_destroy(&degrees);
    igraph_destroy(&graph);
    chf_igraph_leave();
    return community;
}

static void set_communities(JsonObject *description, const GArray *edges, const guint32 *given) {
    guint32 n_nodes = chf_embedded_network_nodes(description);
    g_autofree guint32 *community = given != NULL ? g_memdup2(given, n_nodes * sizeof *given)
                                                  : detect_communities(n_nodes, edges);
    g_autoptr(GString) text = g_string_new(NULL);
    guint32 n_communities = renumber(community, n_nodes);
    for (guint32 node = 0; n_communities > 1 && node < n_nodes; node++) {
        g_string_append_printf(text, node > 0 ? " %u" : "%u", community[node] + 1);
    }
    json_object_set_string_member(description, "community", text->str);
}

JsonObject *chf_embedded_network_new(const char *name, guint32 n_nodes, const GArray *edges,
                                     const guint32 *community) {
    g_autofree char *tidy = chf_name_tidy(name);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < edges->len; i++) {
        g_string_append_printf(text, i > 0 ? " %u-%u" : "%u-%u", chf_edge_at(edges, i).a + 1,
                               chf_edge_at(edges, i).b + 1);
    }
    JsonObject *description = json_object_new();
    json_object_set_string_member(description, "kind", "file");
    json_object_set_string_member(description, "name", tidy != NULL ? tidy : DEFAULT_NAME);
    json_object_set_int_member(description, "nodes", n_nodes);
    json_object_set_string_member(description, "edges", text->str);
    set_communities(description, edges, community);
    return description;
}

static gboolean check_keys(JsonObject *description, const char *path, GError **error) {
    g_autoptr(JsonObject) known = json_object_new();
    static const char *const keys[] = {"kind", "name", "nodes", "edges", "community"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        json_object_set_null_member(known, keys[i]);
    }
    if (json_object_has_member(description, "path")) {
        g_autofree char *blamed = chf_path_join(path, "path");
        return chf_refuse_key(error, blamed,
                              _("only a design file can name a file, and only in a whole network, "
                                "as in {\"kind\": \"file\", \"path\": \"friends.csv\"}"));
    }
    return chf_params_check_unknown(description, known, path, error) &&
           ((json_object_has_member(description, "nodes") &&
             json_object_has_member(description, "edges")) ||
            chf_refuse_key(error, path,
                           _("import an edge list or GraphML; in a design file, give its “path”")));
}

static gboolean refuse_member(const char *path, const char *key, const char *cause,
                              GError **error) {
    g_autofree char *blamed = chf_path_join(path, key);
    return chf_refuse_key(error, blamed, "%s", cause);
}

gboolean chf_embedded_network_check(JsonObject *description, const char *path, GError **error) {
    static const ChfParam nodes = {.type = CHF_PARAM_INTEGER, .min = 2, .max = CHF_MAX_AGENTS};
    g_autofree char *nodes_path = chf_path_join(path, "nodes");
    if (!check_keys(description, path, error) ||
        !chf_param_check(&nodes, chf_json_at(description, "nodes"), nodes_path, error)) {
        return FALSE;
    }
    const char *name = text_at(description, "name");
    g_autofree char *tidy = name != NULL ? chf_name_tidy(name) : NULL;
    if (tidy == NULL && json_object_has_member(description, "name")) {
        return refuse_member(path, "name", _("a name is 1 to 60 characters on one line"), error);
    }
    guint32 n_nodes = chf_embedded_network_nodes(description);
    const char *text = text_at(description, "edges");
    g_autoptr(GArray) edges = text != NULL ? read_edges(text, n_nodes) : NULL;
    if (edges == NULL) {
        return refuse_member(path, "edges",
                             _("must be text such as \"1-2 2-3\": up to 200,000 pairs of numbers "
                               "from 1 to “nodes”"),
                             error);
    }
    text = text_at(description, "community");
    g_autofree guint32 *community = text != NULL ? read_communities(text, n_nodes) : NULL;
    return community != NULL || g_strcmp0(text, "") == 0 ||
           !json_object_has_member(description, "community") ||
           refuse_member(path, "community",
                         _("must be text such as \"1 1 2\", with a number from 1 to “nodes” for "
                           "each node, or \"\" for no communities"),
                         error);
}

GArray *chf_embedded_network_edges(JsonObject *description) {
    guint32 n_nodes = chf_embedded_network_nodes(description);
    GArray *edges = read_edges(text_at(description, "edges"), n_nodes);
    chf_edges_simplify(edges, n_nodes);
    return edges;
}

void chf_embedded_network_complete(JsonObject *description) {
    if (!json_object_has_member(description, "name")) {
        json_object_set_string_member(description, "name", DEFAULT_NAME);
    }
    if (!json_object_has_member(description, "community")) {
        g_autoptr(GArray) edges = chf_embedded_network_edges(description);
        set_communities(description, edges, NULL);
    }
}

guint32 *chf_embedded_network_communities(JsonObject *description, guint32 *n_communities) {
    guint32 n_nodes = chf_embedded_network_nodes(description);
    const char *text = text_at(description, "community");
    g_autofree guint32 *community = text != NULL ? read_communities(text, n_nodes) : NULL;
    guint32 count = community != NULL ? renumber(community, n_nodes) : 0;
    *n_communities = count > 1 ? count : 0;
    return count > 1 ? g_steal_pointer(&community) : NULL;
}

char *chf_embedded_network_label(JsonObject *description) {
    const char *name = text_at(description, "name");
    g_autofree char *text = chf_json_object_text(description, CHF_JSON_CANONICAL);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strdup_printf("%s #%.6s", name != NULL ? name : DEFAULT_NAME, checksum);
}

JsonObject *chf_embedded_network_largest_part(JsonObject *description) {
    guint32 n_nodes = chf_embedded_network_nodes(description);
    g_autoptr(GArray) edges = chf_embedded_network_edges(description);
    g_autofree guint32 *part = chf_edges_find_parts(edges, n_nodes);
    g_autofree guint32 *size = g_new0(guint32, n_nodes);
    guint32 largest = 0;
    for (guint32 node = 0; node < n_nodes; node++) {
        largest = ++size[part[node]] > size[largest] ? part[node] : largest;
    }

    guint32 n_communities = 0;
    g_autofree guint32 *old = chf_embedded_network_communities(description, &n_communities);
    g_autofree guint32 *community = g_new0(guint32, n_nodes);
    g_autofree guint32 *number = g_new0(guint32, n_nodes);
    guint32 n_kept = 0;
    for (guint32 node = 0; node < n_nodes; node++) {
        if (part[node] == largest) {
            community[n_kept] = old != NULL ? old[node] : 0;
            number[node] = n_kept++;
        }
    }
    renumber(community, n_nodes);
    g_autoptr(GArray) kept = chf_edges_new();
    for (guint i = 0; i < edges->len; i++) {
        ChfEdge edge = chf_edge_at(edges, i);
        if (part[edge.a] == largest) {
            chf_edges_add(kept, number[edge.a], number[edge.b]);
        }
    }
    const char *name = text_at(description, "name");
    return chf_embedded_network_new(name != NULL ? name : DEFAULT_NAME, n_kept, kept, community);
}
