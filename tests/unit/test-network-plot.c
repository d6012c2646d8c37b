#include "charts/chf-network-plot.h"
#include "chf-test-network.h"

static const ChfCanvas canvas = {400, 300, 12, FALSE};

static ChfPlot *plot_two_groups(const char *text, guint n_agents) {
    g_autoptr(JsonObject) description = chf_test_description(text);
    g_autoptr(ChfNetwork) network = chf_test_network(text, n_agents, 1);
    g_autoptr(ChfLayout) layout = chf_layout_new(description, network, n_agents);
    chf_layout_add_group(layout, "crowd", n_agents - 1);
    chf_layout_add_group(layout, "rebel", 1);
    ChfPlot *plot = chf_network_plot_groups(layout);
    plot->note = chf_layout_describe(layout);
    return plot;
}

static GBytes *paint(ChfPlot *plot) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 400, 300);
    cairo_t *cr = cairo_create(image);
    g_autoptr(ChfDrawing) drawing = chf_drawing_new(plot, &canvas);
    chf_drawing_paint(drawing, cr);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    GBytes *pixels = g_bytes_new(cairo_image_surface_get_data(image), (gsize)400 * 300 * 4);
    cairo_surface_destroy(image);
    return pixels;
}

static void assert_in_view(const ChfPlot *plot, guint n_agents) {
    gsize n_inside = 0;
    for (guint index = 0; index < plot->series->len; index++) {
        const ChfSeries *series = plot->series->pdata[index];
        for (gsize i = 0; i < series->n; i++) {
            n_inside += series->x[i] > 0 && series->x[i] < plot->x.high && series->y[i] > 0 &&
                        series->y[i] < plot->y.high;
        }
    }
    g_assert_cmpuint(n_inside, ==, n_agents);
}

static void test_every_agent_is_drawn_the_same_each_time(void) {
    static const char *const kinds[] = {"{}", "{'kind': 'small-world'}", "{'kind': 'lattice'}",
                                        "{'kind': 'communities'}"};
    static const guint sizes[] = {5, 61, 10001};
    for (gsize kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
            g_autoptr(ChfPlot) plot = plot_two_groups(kinds[kind], sizes[i]);
            g_autoptr(ChfPlot) again = plot_two_groups(kinds[kind], sizes[i]);
            g_autoptr(GBytes) pixels = paint(plot);
            g_autoptr(GBytes) pixels_again = paint(again);
            assert_in_view(plot, sizes[i]);
            g_assert_true(g_bytes_equal(pixels, pixels_again));
        }
    }
}

static void test_pointing_tells_of_the_agent(void) {
    g_autoptr(ChfPlot) plot = plot_two_groups("{'kind': 'lattice', 'wrap': false}", 4);
    g_autoptr(ChfDrawing) drawing = chf_drawing_new(plot, &canvas);
    g_autoptr(GHashTable) readings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int x = 0; x < 400; x += 10) {
        for (int y = 0; y < 300; y += 10) {
            ChfHit hit;
            if (chf_drawing_hit(drawing, x, y, &hit)) {
                g_hash_table_add(readings, hit.text);
            }
        }
    }
    g_assert_cmpuint(g_hash_table_size(readings), ==, 4);
    g_assert_true(g_hash_table_contains(readings, "crowd#3\nGroup: crowd\n2 neighbours"));
    g_assert_true(g_hash_table_contains(readings, "rebel\nGroup: rebel\n2 neighbours"));
    g_assert_cmpstr(plot->note, ==, "Nodes: 4. Edges: 4. Mean degree: 2.");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/network-plot/same-each-time", test_every_agent_is_drawn_the_same_each_time);
    g_test_add_func("/network-plot/pointing", test_pointing_tells_of_the_agent);
    return g_test_run();
}
