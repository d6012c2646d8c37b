/* Whether a network fits a population. It is worked out, never drawn, so that it is quick. */
#include "core/chf-error.h"
#include "core/chf-network-embedded.h"
#include "core/chf-network-shapes.h"
#include "core/chf-network.h"
#include "core/chf-number.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_EDGES 2000000
#define PARTS_LISTED 5

/* Below this, the connected draws would be too odd a sample to go by the settings' names. */
#define LEAST_CHANCE_CONNECTED 0.1

static gboolean check_parts(JsonObject *description, const char *path, GError **error) {
    g_autoptr(GArray) edges = chf_embedded_network_edges(description);
    g_autoptr(GArray) sizes =
        chf_edges_measure_parts(edges, chf_embedded_network_nodes(description));
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(sizes->len, PARTS_LISTED); i++) {
        g_string_append_printf(list, i > 0 ? ", %u" : "%u", g_array_index(sizes, guint32, i));
    }
    g_string_append(list, sizes->len > PARTS_LISTED ? ", …" : "");
    return sizes->len == 1 ||
           chf_refuse_key(error, path,
                          _("the network is disconnected: it has %u parts, of %s nodes, which "
                            "can never meet. Join them with edges, or keep only the largest part "
                            "(in a design file, \"largest_part\": true)"),
                          sizes->len, list->str);
}

static gboolean check_imported(JsonObject *description, guint n_agents, const char *path,
                               GError **error) {
    guint32 n_nodes = chf_embedded_network_nodes(description);
    return check_parts(description, path, error) &&
           (n_nodes == n_agents ||
            chf_refuse_key(error, path,
                           _("the network has %u nodes, but there are %u agents; the groups’ "
                             "counts must add up to %u"),
                           n_nodes, n_agents, n_nodes));
}

/* What disconnects such a network is, nearly always, a node with no edge... */
static double chance_alone(const ChfNetworkSettings *settings, double neighbours, guint n_agents) {
    double alone = pow(1 - fmin(neighbours / (n_agents - 1), 1), n_agents - 1);
    if (settings->kind == CHF_NETWORK_COMMUNITIES) {
        ChfEdgeChances chances = chf_community_chances(settings, neighbours, n_agents);
        double size = (double)n_agents / (double)settings->communities;
        alone = pow(1 - fmin(chances.within, 1), size - 1) *
                pow(1 - fmin(chances.between, 1), n_agents - size);
    }
    return alone;
}

/* ...or a community with none that leads out. */
static double chance_of_no_island(const ChfNetworkSettings *settings, double neighbours,
                                  guint n_agents) {
    double count = (double)settings->communities;
    return settings->kind == CHF_NETWORK_COMMUNITIES
               ? pow(-expm1(-settings->mixing * neighbours * n_agents / count), count - 1)
               : 1;
}

static gboolean check_likely_connected(const ChfNetworkSettings *settings, double neighbours,
                                       guint n_agents, const char *path, GError **error) {
    double alone = chance_alone(settings, neighbours, n_agents);
    double no_loner = pow(1 - alone, n_agents);
    double no_island = chance_of_no_island(settings, neighbours, n_agents);
    if (no_loner * no_island >= LEAST_CHANCE_CONNECTED) {
        return TRUE;
    }
    if (no_island < no_loner) {
        g_autofree char *blamed = chf_path_join(path, "mixing");
        double count = (double)settings->communities;
        double mixing = count * (log(count) + 1) / (neighbours * n_agents);
        double scale = pow(10, -floor(log10(mixing)));
        g_autofree char *enough = chf_number_text(fmin(ceil(mixing * scale) / scale, 1));
        return chf_refuse_key(error, blamed,
                              _("the network would nearly always be disconnected, in up to %u "
                                "parts of about %u agents. Raise the mixing to %s, or have fewer "
                                "communities"),
                              (guint)settings->communities, n_agents / (guint)settings->communities,
                              enough);
    }
    if (isnan(settings->neighbours)) {
        g_autofree char *blamed = chf_path_join(path, "communities");
        return chf_refuse_key(
            error, blamed,
            _("the network would nearly always be disconnected, as such small "
              "communities leave room for few edges. Have fewer, or more mixing"));
    }
    g_autofree char *blamed = chf_path_join(path, "neighbours");
    return chf_refuse_key(error, blamed,
                          _("the network would nearly always be disconnected, with about %u of the "
                            "%u agents alone. Give it %u neighbours or more, or leave this empty"),
                          (guint)ceil(n_agents * alone), n_agents, (guint)ceil(log(n_agents)));
}

static gboolean check_room(const ChfNetworkSettings *settings, double neighbours, guint n_agents,
                           const char *path, GError **error) {
    double most = n_agents - 1;
    if (settings->kind == CHF_NETWORK_COMMUNITIES) {
        ChfEdgeChances chances = chf_community_chances(settings, 1, n_agents);
        most = 1 / fmax(chances.within, chances.between);
    }
    g_autofree char *blamed = chf_path_join(path, "neighbours");
    if (neighbours > most * (1 + 1e-9)) {
        g_autofree char *text = chf_number_text(floor(most * 10 + 1e-6) / 10);
        return chf_refuse_key(error, blamed,
                              _("%u agents leave room for at most %s neighbours in this network"),
                              n_agents, text);
    }
    return neighbours * n_agents / 2 <= MAX_EDGES ||
           chf_refuse_key(error, blamed,
                          _("a network can have 2,000,000 edges, so %u agents can have at most %u "
                            "neighbours"),
                          n_agents, 2 * MAX_EDGES / n_agents);
}

gboolean chf_network_check(JsonObject *description, guint n_agents, const char *path,
                           GError **error) {
    ChfNetworkSettings settings = chf_network_settings(description);
    if (settings.kind == CHF_NETWORK_FILE) {
        return check_imported(description, n_agents, path, error);
    }
    if (settings.communities > n_agents / 2) {
        g_autofree char *blamed = chf_path_join(path, "communities");
        return chf_refuse_key(
            error, blamed, _("each needs two agents or more, and there are %u agents"), n_agents);
    }
    double neighbours = chf_shape_neighbours(&settings, n_agents);
    gboolean can_fall_apart =
        settings.kind == CHF_NETWORK_RANDOM || settings.kind == CHF_NETWORK_COMMUNITIES;
    return check_room(&settings, neighbours, n_agents, path, error) &&
           (!can_fall_apart ||
            check_likely_connected(&settings, neighbours, n_agents, path, error));
}
