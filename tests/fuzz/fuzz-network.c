/* Reads any text as an edge list and as GraphML. */
#include "chf-fuzz.h"
#include "core/chf-named-graph.h"
#include "core/chf-network-param.h"

static void check(gboolean (*read)(const char *, ChfNamedGraph *, GError **), const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(ChfNamedGraph) graph = chf_named_graph_new();
    JsonObject *embedded =
        read(text, graph, &error) ? chf_named_graph_embed(graph, "fuzz", &error) : NULL;
    if (embedded == NULL) {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        return;
    }
    /* What was read can be saved in a design. */
    g_autoptr(JsonNode) node = chf_json_take_object(embedded);
    g_autofree char *saved = chf_json_text(node, CHF_JSON_COMPACT);
    g_autoptr(JsonObject) reread = chf_json_parse_object(saved, -1, &error);
    g_assert_no_error(error);
    g_assert_nonnull(reread);
    chf_param_check_network(node, "network", NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    check(chf_edge_list_read, text);
    check(chf_graphml_read, text);
    return 0;
}
