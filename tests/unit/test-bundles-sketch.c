/* The chart of a run's offers, in a game small enough to work out on paper. */
#include "chf-test-design.h"
#include "core/chf-condition.h"

static void note_point(gpointer data, guint track, double x, double y) {
    if (!isnan(x + y)) {
        g_string_append_printf(data, "%u:%g,%g ", track, x, y);
    }
}

/* `a` adds 10 to the surplus and `b` takes 20 off it, so each side's favourite bundle is wrong. */
static void assert_sketch(int buyer_base, const char *expected) {
    g_autofree char *text = g_strdup_printf(
        "{'game': 'bundles', 'agents': {'seller': {'pace': 1}, 'buyer': {'pace': 1}},"
        " 'rules': {'attributes': {'a': ['no', 'yes'], 'b': ['no', 'yes']},"
        "  'weights': {'a': {'seller_weight': 10, 'buyer_weight': 20},"
        "              'b': {'seller_weight': 25, 'buyer_weight': 5}},"
        "  'weight_spread': 0, 'seller_base': 80, 'buyer_base': %d, 'max_messages': 5}}",
        buyer_base);
    g_autoptr(ChfDesign) design = chf_test_design(text);
    const ChfGame *game = design->game;
    const ChfCondition *condition = design->conditions->pdata[0];
    gpointer state = game->state_new(condition);
    game->start(state, 1, NULL);
    g_assert_cmpint(game->advance(state, NULL), ==, CHF_PROGRESS_ENDED);
    ChfOutcome outcome = {.replication = 1};
    game->finish(state, &outcome);
    g_autoptr(GString) points = g_string_new(NULL);
    g_assert_true(game->run_charts[0].trace(condition, &outcome, &(ChfTracer){note_point, points}));
    g_assert_cmpstr(points->str, ==, expected);
    game->state_free(state);
}

/* The tracks are the seller's, the buyer's, the deal, the frontier, the Nash point and no deal. */
static void test_a_deal_on_the_frontier(void) {
    assert_sketch(100, "0:40,-20 1:-20,50 0:0,30 2:0,30 3:-20,50 3:40,-10 4:15,15 5:0,0 ");
}

static void test_no_surplus_has_no_nash_point(void) {
    assert_sketch(60, "0:40,-60 1:-40,30 0:0,-10 1:-10,0 0:0,-10 3:-40,30 3:40,-50 5:0,0 ");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bundles-sketch/a-deal-on-the-frontier", test_a_deal_on_the_frontier);
    g_test_add_func("/bundles-sketch/no-surplus", test_no_surplus_has_no_nash_point);
    return g_test_run();
}
