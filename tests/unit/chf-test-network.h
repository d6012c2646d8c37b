#pragma once

#include "core/chf-network-param.h"
#include "core/chf-network.h"

/* `text` is a valid description, with ' for ". */
static inline JsonObject *chf_test_description(const char *text) {
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(JsonNode) value = chf_json_literal(quoted);
    g_autoptr(GError) error = NULL;
    chf_param_check_network(value, "network", &error);
    g_assert_no_error(error);
    chf_network_complete(json_node_get_object(value));
    return json_node_dup_object(value);
}

static inline ChfNetwork *chf_test_network(const char *text, guint n_agents, ChfStream stream) {
    g_autoptr(JsonObject) description = chf_test_description(text);
    g_autoptr(GError) error = NULL;
    chf_network_check(description, n_agents, "network", &error);
    g_assert_no_error(error);
    return chf_network_new(description, n_agents, stream);
}
