#include "charts/chf-layout-private.h"
#include "charts/chf-numerals.h"
#include "core/chf-igraph.h"
#include "core/chf-network-shapes.h"

#include <glib/gi18n.h>

/* A force layout's time grows with the square of the nodes. */
#define MOST_FOR_SPRINGS 1000
#define SPRING_WORK 6e7
#define MOST_EDGES_DRAWN 6000
#define MOST_ON_A_FULL_CIRCLE 12

#define GOLDEN_ANGLE 2.399963229728653

static void place_on_circle(ChfLayout *self, const ChfNetwork *network) {
    for (guint agent = 0; agent < self->n_agents; agent++) {
        double angle = 2 * G_PI * (network != NULL ? network->node[agent] : agent) / self->n_agents;
        self->places[agent] = (ChfPlace){sin(angle), cos(angle)};
    }
    self->is_circle = TRUE;
    self->spacing = 2 * sin(G_PI / self->n_agents);
}

static void place_on_grid(ChfLayout *self, const ChfNetwork *network) {
    guint32 columns = chf_lattice_columns(self->n_agents);
    for (guint agent = 0; agent < self->n_agents; agent++) {
        guint32 row = network->node[agent] / columns;
        self->places[agent] = (ChfPlace){network->node[agent] % columns, -(double)row};
    }
    self->spacing = 1;
    self->is_grid = TRUE;
}

static int compare_hubs_first(gconstpointer a, gconstpointer b, gpointer data) {
    const guint32 *degrees = data;
    return (int)degrees[*(const guint32 *)b] - (int)degrees[*(const guint32 *)a];
}

/* A disc for each community, filled like a sunflower from its best-connected agent outwards. */
static void place_in_discs(ChfLayout *self, const ChfNetwork *network) {
    guint32 n_discs = network != NULL ? MAX(network->n_communities, 1) : 1;
    g_autofree guint32 *order = g_new0(guint32, self->n_agents);
    g_autofree guint32 *sizes = g_new0(guint32, n_discs);
    for (guint32 agent = 0; agent < self->n_agents; agent++) {
        order[network != NULL ? network->node[agent] : chf_layout_mix(self, agent)] = agent;
    }
    g_qsort_with_data(order, (int)self->n_agents, sizeof *order, compare_hubs_first, self->degrees);
    guint32 largest = 0;
    for (guint32 i = 0; i < self->n_agents; i++) {
        guint32 rank = sizes[n_discs > 1 ? self->community[order[i]] : 0]++;
        double radius = sqrt(rank + 0.5);
        self->places[order[i]] =
            (ChfPlace){radius * cos(rank * GOLDEN_ANGLE), radius * sin(rank * GOLDEN_ANGLE)};
        largest = MAX(largest, rank + 1);
    }
    guint32 columns = (guint32)ceil(sqrt(n_discs));
    for (guint32 agent = 0; n_discs > 1 && agent < self->n_agents; agent++) {
        guint32 row = self->community[agent] / columns;
        self->places[agent].x += 2.2 * sqrt(largest) * (self->community[agent] % columns);
        self->places[agent].y -= 2.2 * sqrt(largest) * row;
    }
    self->spacing = 1.6;
}

/* It goes by nodes, not agents, so that an imported network looks the same in every run. */
static void place_by_springs(ChfLayout *self, const ChfNetwork *network) {
    guint32 n = self->n_agents;
    g_autoptr(GArray) edges = chf_edges_new();
    for (guint i = 0; i < self->edges->len; i++) {
        ChfEdge edge = chf_edge_at(self->edges, i);
        chf_edges_add(edges, network->node[edge.a], network->node[edge.b]);
    }
    chf_edges_simplify(edges, n);
    igraph_t graph;
    igraph_matrix_t found;
    chf_igraph_enter(0);
    chf_igraph_init(&graph, n, edges);
    chf_igraph_require(igraph_matrix_init(&found, 0, 0));
    chf_igraph_require(igraph_layout_fruchterman_reingold(
        &graph, &found, FALSE, (igraph_integer_t)fmin(500, SPRING_WORK / n / n), sqrt(n),
        IGRAPH_LAYOUT_NOGRID, NULL, NULL, NULL, NULL, NULL));
    for (guint32 agent = 0; agent < n; agent++) {
        self->places[agent] = (ChfPlace){igraph_matrix_get(&found, network->node[agent], 0),
                                         igraph_matrix_get(&found, network->node[agent], 1)};
    }
    igraph_matrix_destroy(&found);
    igraph_destroy(&graph);
    chf_igraph_leave();
}

/* Turns its longest extent to lie level, as charts are wider than they are high. */
static void turn_level(ChfLayout *self) {
    ChfPlace mean = {0};
    for (guint i = 0; i < self->n_agents; i++) {
        mean.x += self->places[i].x / self->n_agents;
        mean.y += self->places[i].y / self->n_agents;
    }
    double across = 0;
    double along = 0;
    for (guint i = 0; i < self->n_agents; i++) {
        ChfPlace place = {self->places[i].x - mean.x, self->places[i].y - mean.y};
        across += 2 * place.x * place.y;
        along += place.x * place.x - place.y * place.y;
    }
    double angle = atan2(across, along) / 2;
    for (guint i = 0; i < self->n_agents; i++) {
        ChfPlace place = self->places[i];
        self->places[i] = (ChfPlace){place.x * cos(angle) + place.y * sin(angle),
                                     place.y * cos(angle) - place.x * sin(angle)};
    }
}

static void fit_box(ChfLayout *self) {
    ChfBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (guint i = 0; i < self->n_agents; i++) {
        ChfPlace place = self->places[i];
        box = (ChfBox){fmin(box.left, place.x), fmin(box.top, place.y), fmax(box.right, place.x),
                       fmax(box.bottom, place.y)};
    }
    if (self->spacing == 0) {
        double longest = fmax(chf_box_width(&box), chf_box_height(&box));
        self->spacing = 0.5 * longest / sqrt(self->n_agents);
    }
    double margin = self->spacing / 2;
    for (guint i = 0; i < self->n_agents; i++) {
        self->places[i].x += margin - box.left;
        self->places[i].y += margin - box.top;
    }
    self->width = chf_box_width(&box) + 2 * margin;
    self->height = chf_box_height(&box) + 2 * margin;
}

static void take_edges(ChfLayout *self, const ChfNetwork *network) {
    guint32 n = self->n_agents;
    self->n_edges = (network != NULL ? network->first[n] : (guint64)n * (n - 1)) / 2;
    for (guint32 agent = 0; agent < n; agent++) {
        guint32 first = network != NULL ? network->first[agent] : 0;
        self->degrees[agent] = network != NULL ? network->first[agent + 1] - first : n - 1;
        for (guint32 i = 0; self->n_edges <= MOST_EDGES_DRAWN && i < self->degrees[agent]; i++) {
            guint32 other = network != NULL ? network->neighbours[first + i] : i;
            if (other < agent) {
                chf_edges_add(self->edges, other, agent);
            }
        }
    }
}

static void clear_group(gpointer group) {
    g_free(((ChfLayoutGroup *)group)->name);
}

ChfLayout *chf_layout_new(JsonObject *description, const ChfNetwork *network, guint n_agents) {
    ChfLayout *self = g_atomic_rc_box_new0(ChfLayout);
    self->n_agents = n_agents;
    self->places = g_new0(ChfPlace, n_agents);
    self->degrees = g_new0(guint32, n_agents);
    self->edges = chf_edges_new();
    self->groups = g_array_new(FALSE, FALSE, sizeof(ChfLayoutGroup));
    g_array_set_clear_func(self->groups, clear_group);
    if (network != NULL && network->community != NULL) {
        self->community = g_memdup2(network->community, n_agents * sizeof(guint32));
    }
    take_edges(self, network);

    int kind = chf_network_kind(description);
    if (kind == CHF_NETWORK_RING || kind == CHF_NETWORK_SMALL_WORLD ||
        (network == NULL && n_agents <= MOST_ON_A_FULL_CIRCLE)) {
        place_on_circle(self, network);
    } else if (network != NULL && kind == CHF_NETWORK_LATTICE) {
        place_on_grid(self, network);
    } else if (network != NULL && n_agents <= MOST_FOR_SPRINGS && self->edges->len > 0) {
        place_by_springs(self, network);
        turn_level(self);
    } else {
        place_in_discs(self, network);
        g_array_set_size(self->edges, 0);
    }
    fit_box(self);
    return self;
}

void chf_layout_add_group(ChfLayout *self, const char *name, guint count) {
    g_array_append_vals(self->groups, &(ChfLayoutGroup){g_strdup(name), count}, 1);
}

static void clear_layout(gpointer data) {
    ChfLayout *self = data;
    g_free(self->places);
    g_free(self->degrees);
    g_free(self->community);
    g_array_unref(self->edges);
    g_array_unref(self->groups);
}

ChfLayout *chf_layout_ref(ChfLayout *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_layout_unref(ChfLayout *self) {
    g_atomic_rc_box_release_full(self, clear_layout);
}

char *chf_layout_describe(const ChfLayout *self) {
    double mean = round(20.0 * (double)self->n_edges / self->n_agents) / 10;
    g_autofree char *agents = chf_numerals_format(self->n_agents, 0, 0, FALSE);
    g_autofree char *edges = chf_numerals_format((double)self->n_edges, 0, 0, FALSE);
    g_autofree char *neighbours = chf_numerals_format(mean, mean != floor(mean) ? -1 : 0, 0, FALSE);
    return g_strdup_printf(self->edges->len > 0
                               ? _("Nodes: %s. Edges: %s. Mean degree: %s.")
                               : _("Nodes: %s. Edges: %s, too many to draw. Mean degree: %s."),
                           agents, edges, neighbours);
}
