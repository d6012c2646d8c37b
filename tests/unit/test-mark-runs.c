/* A click on a mark must open just the runs that the mark counts. */
#include "charts/chf-recipe.h"
#include "chf-test-study.h"
#include "store/chf-runs.h"

typedef struct {
    const ChfGame *game;
    ChfMarkRuns runs;
    guint count;
    gboolean has_example;
} Tally;

static ChfValue find_value(const ChfGame *game, const ChfOutcome *outcome, const char *key) {
    if (g_str_equal(key, "end"))
        return (ChfValue){NAN, game->ends[outcome->end].key};
    guint column = 0;
    while (!g_str_equal(game->columns[column].key, key))
        column++;
    return outcome->values[column];
}

static gboolean count_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    Tally *tally = data;
    gboolean passes = tally->runs.has_invalid || outcome->end != CHF_END_INVALID;
    for (guint i = 0; i < tally->runs.where.count; i++) {
        const ChfClause *clause = &tally->runs.where.clauses[i];
        ChfValue value = find_value(tally->game, outcome, clause->column);
        passes &= clause->is != NULL ? g_strcmp0(value.text, clause->is) == 0
                                     : value.number >= clause->low && value.number <= clause->high;
    }
    tally->count += passes;
    tally->has_example |= passes && outcome->replication == tally->runs.replication;
    return TRUE;
}

/* A share's `counts` are of its whole. */
static double count_drawn(const ChfChartRecipe *recipe, const ChfGame *game,
                          const ChfSeries *series, gsize i) {
    gboolean is_share =
        recipe->kind == CHF_CHART_ENDS || recipe->kind == CHF_CHART_WINNERS ||
        (recipe->metric != NULL &&
         game->metrics[chf_metric_find(game, recipe->metric)].estimator == CHF_ESTIMATOR_SHARES);
    double share = series->mark == CHF_MARK_CELLS   ? series->shares[i]
                   : series->mark == CHF_MARK_STACK ? series->x[i]
                                                    : series->y[i];
    return series->counts[i] * (is_share ? share : 1);
}

/* Returns how many marks it checked. */
static guint check_series(const ChfTestStudy *study, const ChfChartRecipe *recipe,
                          const ChfPlot *plot, const ChfSeries *series) {
    const ChfDesign *design = study->experiment->design;
    guint checked = 0;
    for (gsize i = 0; series->where != NULL && i < series->n; i += 1 + series->n / 6) {
        Tally tally = {design->game, chf_plot_runs_behind(plot, series, i)};
        if (tally.runs.replication == 0 || tally.runs.where.count == 0)
            continue;
        g_assert_true(chf_runs_read(study->project, design->conditions->pdata[tally.runs.condition],
                                    (ChfRange){1, design->replications}, CHF_READ_ALL, count_run,
                                    &tally, NULL));
        g_test_message("%s, mark %zu", recipe->key, i);
        g_assert_cmpfloat_with_epsilon(tally.count, count_drawn(recipe, design->game, series, i),
                                       1e-6);
        g_assert_true(tally.has_example);
        checked++;
    }
    return checked;
}

static void test_marks_count_their_runs(gconstpointer text) {
    ChfTestStudy study;
    chf_test_study_init(&study, text);
    ChfDesign *design = study.experiment->design;
    ChfResults *results = chf_results_new(design, CHF_WANT_ALL);
    g_assert_true(chf_results_update(results, study.project, NULL));
    guint checked = 0;
    for (guint chart = 0; design->game->charts[chart].key != NULL; chart++) {
        if (chf_chart_why_not(&design->game->charts[chart], design) != NULL)
            continue;
        g_autoptr(ChfPlot) plot = chf_recipe_plot(results, chart);
        for (guint i = 0; i < plot->series->len; i++)
            checked +=
                check_series(&study, &design->game->charts[chart], plot, plot->series->pdata[i]);
    }
    g_assert_cmpuint(checked, >, 2);
    chf_results_free(results);
    chf_test_study_clear(&study);
}

int main(int argc, char **argv) {
    static const char *const designs[][2] = {
        {"/mark-runs/bargaining",
         "{'game': 'bargaining', 'replications': 30, 'agents': {'seller': {'kind': "
         "'zero-intelligence'}, 'buyer': {}}, 'vary': {'rules.max_messages': [2, 3, 4, 6, 10]}}"},
        {"/mark-runs/lemons",
         "{'game': 'lemons', 'replications': 60, 'agents': {'seller': {'kind': 'lying', 'rate': "
         "0.5, 'temperature': 0.5}, 'buyer': {'kind': 'bayesian'}}}"},
        {"/mark-runs/naming", "{'game': 'naming', 'replications': 20, 'rules': {'name_prior': "
                              "{'Lamp': 2, 'glow': 1}, 'max_steps': 60}, 'agents': {'all': "
                              "{'count': 6}}, 'vary': {'agents.all.count': [6, 10]}}"},
        {"/mark-runs/auction", "{'game': 'auction', 'replications': 30, 'rules': {'reserve_price': "
                               "70}, 'vary': {'rules.format': ['first-price', 'english']}}"},
    };
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(designs); i++)
        g_test_add_data_func(designs[i][0], designs[i][1], test_marks_count_their_runs);
    return g_test_run();
}
