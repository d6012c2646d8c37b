/* What the tables cannot show of the auctions: the theory on their charts, and their stored logs.
 */
#include "chf-test-design.h"
#include "core/chf-condition.h"

static double expected_revenue(const char *rules, int n_bidders) {
    g_autofree char *text = g_strdup_printf(
        "{'game': 'auction', 'rules': {%s}, 'agents': {'all': {'count': %d}}}", rules, n_bidders);
    g_autoptr(ChfDesign) design = chf_test_design(text);
    const ChfChartRecipe *chart = design->game->charts;
    while (!g_str_equal(chart->key, "revenue")) {
        chart++;
    }
    return chart->theories[0].predict(design->conditions->pdata[0], NAN);
}

static void test_expected_revenue(void) {
    static const int sizes[] = {2, 3, 10, 1000};
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        double n = sizes[i];
        g_assert_cmpfloat_with_epsilon(expected_revenue("'value': {'uniform': [0, 1]}", sizes[i]),
                                       (n - 1) / (n + 1), 1e-8);
    }
    g_assert_cmpfloat_with_epsilon(expected_revenue("'reserve_price': 50", 2), 500.0 / 12, 1e-6);
    g_assert_cmpfloat(expected_revenue("'reserve_price': 101", 2), ==, 0);
    g_assert_cmpfloat(expected_revenue("'value': 30", 2), ==, 30);
    /* The means of the lesser of two draws. */
    g_assert_cmpfloat_with_epsilon(expected_revenue("'value': {'normal': [100, 10]}", 2),
                                   100 - 10 / sqrt(G_PI), 1e-5);
    g_assert_cmpfloat_with_epsilon(expected_revenue("'value': {'lognormal': [0, 1]}", 2),
                                   exp(0.5) * erfc(0.5), 1e-5);
}

static void narrate(const ChfMove *move, gpointer game) {
    g_free(((const ChfGame *)game)->narrate(move));
}

static void ignore_point(gpointer data, guint track, double x, double y) {
}

/* Returns whether the moves could be read. */
static gboolean read_in_every_way(const ChfCondition *condition, const ChfOutcome *outcome) {
    const ChfGame *game = condition->game;
    for (const ChfChartRecipe *chart = game->charts; chart->key != NULL; chart++) {
        if (chart->trace != NULL) {
            chart->trace(condition, outcome, &(ChfTracer){ignore_point});
        }
    }
    for (const ChfMetric *metric = game->metrics; metric->key != NULL; metric++) {
        double parts[2] = {0};
        if (metric->apportion != NULL) {
            metric->apportion(condition, outcome, metric->column, parts);
        }
    }
    return game->read_moves(condition, outcome, &(ChfMoveSink){narrate, (gpointer)game});
}

static void test_damaged_logs(gconstpointer text) {
    g_autoptr(ChfDesign) design = chf_test_design(text);
    const ChfCondition *condition = design->conditions->pdata[0];
    const ChfGame *game = design->game;
    gpointer state = game->state_new(condition);
    game->start(state, 1, NULL);
    g_assert_cmpint(game->advance(state, NULL), ==, CHF_PROGRESS_ENDED);
    ChfOutcome outcome = {1};
    game->finish(state, &outcome);
    g_assert_true(read_in_every_way(condition, &outcome));

    ChfBlob whole = outcome.moves;
    guint refused = 0;
    for (guint length = 1; length <= whole.length; length++) {
        g_autofree guint8 *bytes = g_memdup2(whole.data, length);
        outcome.moves = (ChfBlob){bytes, length};
        refused += !read_in_every_way(condition, &outcome);
        bytes[chf_random_below(chf_random_at(1, length), length)] =
            (guint8)chf_random_at(2, length);
        read_in_every_way(condition, &outcome);
    }
    g_assert_cmpuint(refused, >, whole.length / 2);
    game->state_free(state);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/markets/expected-revenue", test_expected_revenue);
    g_test_add_data_func("/markets/damaged-auction",
                         "{'game': 'auction', 'rules': {'format': 'english'}}", test_damaged_logs);
    g_test_add_data_func("/markets/damaged-trading",
                         "{'game': 'double-auction', 'rules': {'periods': 2}}", test_damaged_logs);
    return g_test_run();
}
