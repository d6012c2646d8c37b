/* The charts of populations, from runs made up by hand. */
#include "analysis/chf-times.h"
#include "charts/chf-drawing.h"
#include "charts/chf-recipe.h"
#include "chf-test-design.h"
#include "core/chf-series.h"
#include "games/naming/chf-naming-measures.h"

#define NAMING "{'game': 'naming', "
#define PRIOR "'rules': {'name_prior': {'lamp': 2, 'glow': 1}}, "

typedef struct {
    double steps;
    gboolean cut_off;
    const char *winner, *lone_choices;
    double known_yes, known_verdicts;
    double rate, last_rate; /* of success: in every window but the last, and in that */
} Run;

static ChfResults *empty_results(const char *text) {
    g_autoptr(ChfDesign) design = chf_test_design(text);
    return chf_results_new(design, CHF_WANT_ALL);
}

static ChfPlot *plot_of(const ChfResults *results, const char *chart) {
    g_autoptr(GError) error = NULL;
    int place = chf_recipe_find_in(results->design, chart, &error);
    g_assert_no_error(error);
    return chf_recipe_plot(results, place);
}

static void add_run(ChfResults *results, guint cell, Run run) {
    g_autoptr(GByteArray) series = g_byte_array_new();
    for (gint64 step = 0; (double)step < run.steps && run.rate > 0;) {
        step = MIN(chf_series_next_step(step), (gint64)run.steps);
        double row[N_SERIES] = {[SERIES_SUCCESS_RATE] =
                                    (double)step < run.steps ? run.rate : run.last_rate};
        chf_series_append(series, step, row, SERIES_WITHIN);
    }
    ChfValue values[CHF_MAX_COLUMNS] = {
        [COLUMN_STEPS] = {run.steps},
        [COLUMN_WINNER] = {.text = run.winner},
        [COLUMN_LONE_CHOICES] = {.text = run.lone_choices},
        [COLUMN_KNOWN_YES] = {run.known_yes},
        [COLUMN_KNOWN_VERDICTS] = {run.known_verdicts},
    };
    int end = run.lone_choices != NULL ? END_APART : run.cut_off ? END_STEP_LIMIT : END_CONSENSUS;
    ChfOutcome outcome = {results->cells[cell].runs + 1, end, values,
                          .series = {series->data, series->len}};
    g_assert_true(chf_results_add(results, cell, &outcome));
}

static gsize place_of(const ChfSeries *series, double x) {
    gsize i = 0;
    while (i < series->n && series->x[i] != x) {
        i++;
    }
    g_assert_cmpuint(i, <, series->n);
    return i;
}

static void assert_estimate(const ChfSeries *series, double x, double y, double low, double high) {
    gsize i = place_of(series, x);
    g_assert_cmpfloat_with_epsilon(series->y[i], y, 1e-9);
    g_assert_cmpfloat_with_epsilon(series->low[i], low, 1e-9);
    g_assert_cmpfloat_with_epsilon(series->high[i], high, 1e-9);
}

/* Whether pointing somewhere tells `text`, and a click there opens that run. */
static gboolean can_open(ChfPlot *plot, const char *text, guint condition, guint32 replication) {
    g_autoptr(ChfDrawing) drawing = chf_drawing_new(plot, &(ChfCanvas){400, 300, 10});
    gboolean found = FALSE;
    for (int i = 0; i < 80 * 60 && !found; i++) {
        ChfHit hit;
        int row = i / 80;
        if (chf_drawing_hit(drawing, i % 80 * 5, row * 5, &hit)) {
            found = strstr(hit.text, text) && hit.condition == condition && hit.id == replication;
            g_free(hit.text);
        }
    }
    return found;
}

/* The expected values are lifelines'. */
static void test_share_converged_keeps_censored_runs(void) {
    static const Run runs[] = {{30},       {12}, {30},       {45, TRUE},
                               {20, TRUE}, {80}, {30, TRUE}, {100, TRUE}};
    g_autoptr(ChfResults) results =
        empty_results(NAMING "'vary': {'rules.max_steps': [100, 200]}}");
    for (guint i = 0; i < G_N_ELEMENTS(runs); i++) {
        add_run(results, 0, runs[i]);
        add_run(results, 1, (Run){200, TRUE});
    }
    g_autoptr(ChfPlot) plot = plot_of(results, "converged");
    const ChfSeries *curve = plot->series->pdata[0];
    g_assert_cmpfloat(curve->y[place_of(curve, 11)], ==, 0);
    assert_estimate(curve, 12, 0.125, 0.018607034121, 0.612999985968);
    assert_estimate(curve, 29, 0.125, 0.018607034121, 0.612999985968);
    assert_estimate(curve, 30, 0.416666666667, 0.155931308343, 0.819811108987);
    assert_estimate(curve, 100, 0.708333333333, 0.301580540075, 0.985442794625);
    assert_estimate(plot->series->pdata[1], 200, 0, 0, 0.369416647553);
    g_assert_nonnull(strstr(plot->note, "12 runs count until they were cut off"));
    g_assert_true(can_open(plot, "Step: 80\n", 0, 6));
}

static double last_of(const ChfPlot *plot, double **values) {
    return (*values)[((ChfSeries *)plot->series->pdata[0])->n - 1];
}

/* Samples fall at steps 32, 35 and 38. The first run ends a step after 35, on a lone failure. */
static void check_success_rate(const char *design, double settled) {
    g_autoptr(ChfResults) results = empty_results(design);
    add_run(results, 0, (Run){36, .known_yes = 6, .known_verdicts = 10, .rate = 0.5});
    add_run(results, 0, (Run){200, TRUE, .rate = 0.25, .last_rate = 0.25});
    g_autoptr(ChfPlot) plot = plot_of(results, "success-rate");
    ChfSeries *curve = plot->series->pdata[0];
    g_assert_cmpfloat(curve->y[place_of(curve, 35)], ==, 0.375);
    g_assert_cmpfloat_with_epsilon(curve->y[place_of(curve, 38)], (settled * 2 / 3 + 0.25) / 2,
                                   1e-12);
    g_assert_cmpfloat_with_epsilon(last_of(plot, &curve->y), (settled + 0.25) / 2, 1e-12);
    g_assert_cmpfloat(last_of(plot, &curve->x), ==, 200);
}

static void test_finished_runs_go_on_at_their_settled_rate(void) {
    check_success_rate("{'game': 'naming'}", 1);
    check_success_rate(NAMING "'agents': {'a': {'count': 6, 'pi': 0.6}, 'b': {'count': 2}}}", 0.7);
    check_success_rate(NAMING "'rules': {'consensus': 0.9}}", 0.5 * 3 / 4);
}

static void test_conventions_go_on_at_more_than_their_last_meeting(void) {
    g_autoptr(ChfResults) results = empty_results("{'game': 'conventions'}");
    const ChfColumn *columns = results->design->game->series_columns;
    g_autoptr(GByteArray) series = g_byte_array_new();
    for (gint64 step = 0; step < 36;) {
        step = MIN(chf_series_next_step(step), 36);
        double row[N_SERIES];
        for (guint i = 0; columns[i].key != NULL; i++) {
            row[i] = step < 36 ? 0.5 : 1;
        }
        chf_series_append(series, step, row, chf_columns_count(columns));
    }
    ChfValue values[CHF_MAX_COLUMNS] = {{36}};
    ChfOutcome outcome = {1, END_CONSENSUS, values, .series = {series->data, series->len}};
    g_assert_true(chf_results_add(results, 0, &outcome));
    g_autoptr(ChfPlot) plot = plot_of(results, "success-rate");
    double settled = (0.5 * 3 + 1) / 4;
    g_assert_cmpfloat_with_epsilon(last_of(plot, &((ChfSeries *)plot->series->pdata[0])->y),
                                   (1 + 2 * settled) / 3, 1e-12);
}

static void test_curve_stops_at_the_first_run_cut_off(void) {
    g_autoptr(ChfResults) results = empty_results("{'game': 'naming'}");
    add_run(results, 0, (Run){500, .rate = 1});
    add_run(results, 0, (Run){39, TRUE, .rate = 1});
    g_autoptr(ChfPlot) plot = plot_of(results, "consensus");
    g_assert_cmpfloat(last_of(plot, &((ChfSeries *)plot->series->pdata[0])->x), ==, 38);
    g_assert_nonnull(strstr(plot->note, "stops where runs were cut off"));
}

static void test_unconverged_size_is_a_bound_outside_the_fit(void) {
    g_autoptr(ChfResults) results =
        empty_results(NAMING "'vary': {'agents.crowd.count': [10, 100, 1000]}}");
    for (int i = 0; i < 21; i++) {
        add_run(results, 0, (Run){90 + i});
        add_run(results, 1, (Run){100 * (90 + i)});
        add_run(results, 2, (Run){i < 5 ? 15000 : 20000, i >= 5});
    }
    g_autoptr(ChfPlot) plot = plot_of(results, "time-vs-size");
    const ChfSeries *line = plot->series->pdata[0];
    g_assert_true(line->y[0] == 100 && line->y[1] == 10000 && line->y[2] == 20000);
    g_assert_true(!line->is_bound[1] && line->is_bound[2]);
    g_assert_true(g_str_has_prefix(line->label, "Slope 2.00 ("));
    g_assert_cmpfloat_with_epsilon(line->fit.x[1], 100, 1e-9);
    g_assert_nonnull(strstr(plot->note, "lower bounds, left out of the fit"));
    g_assert_true(
        can_open(plot, "crowd count: 1000\nAgents: 1,000\nMedian steps: more than 20,000", 2, 1));
}

/* Times are log-normal, as skewed as those of ten agents, with a true slope of 1.5. */
static double slope_coverage(int runs, double limit) {
    const int trials = 1000;
    g_autoptr(ChfDesign) design =
        chf_test_design(NAMING "'vary': {'agents.crowd.count': [10, 30, 100]}}");
    guint chart = chf_recipe_find(design->game, "time-vs-size", NULL);
    g_autoptr(ChfTrend) trend = chf_trend_new(design, &design->game->charts[chart]);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    int covered = 0;
    int given = 0;
    for (int trial = 0; trial < trials; trial++) {
        g_autoptr(ChfResults) results = chf_results_new(design, 1U << chart);
        for (int i = 0; i < 3 * runs; i++) {
            double normal =
                sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
            double noise = exp(0.4 * normal);
            add_run(results, i % 3,
                    (Run){pow(trend->x[i % 3], 1.5) * fmin(noise, limit), noise > limit});
        }
        g_auto(ChfTimes) times = chf_times_make(results, trend, "median_steps");
        ChfEstimate slope = chf_times_fit(&times, trend, trend->lines->pdata[0]).slope;
        given += !isnan(slope.low);
        covered += slope.low <= 1.5 && slope.high >= 1.5;
    }
    g_test_message("%d runs, limit %g: %d of %d", runs, limit, covered, given);
    return (double)covered / given;
}

static void test_slope_interval_covers_the_truth(void) {
    g_assert_cmpfloat_with_epsilon(slope_coverage(5, INFINITY), 0.95, 0.025);
    g_assert_cmpfloat_with_epsilon(slope_coverage(30, INFINITY), 0.95, 0.025);
    g_assert_cmpfloat_with_epsilon(slope_coverage(10, 1.8), 0.96, 0.035);
    g_assert_cmpfloat_with_epsilon(slope_coverage(30, 1.8), 0.95, 0.025);
}

#define MIX(a, b) "{'agents.a.temperature': " #a ", 'agents.b.temperature': " #b "}"
#define MIXES(third)                                                                               \
    NAMING PRIOR "'agents': {'a': {'count': 8}, 'b': {'count': 2}, "                               \
                 "'idle': {'count': 5, 'initial_name': 'old'}}, "                                  \
                 "'vary': {'rules.max_steps': [500, 900], 'mix': {'levels': {"                     \
                 "'hot': " MIX(1.2, 1.2) ", 'mixed': " MIX(0.2, 1.2) ", 'third': " third "}}}}"

static void test_named_levels_stand_at_their_mean_temperature(void) {
    g_autoptr(ChfResults) results = empty_results(MIXES(MIX(0.2, 0.2)));
    g_autoptr(ChfPlot) plot = plot_of(results, "time-vs-temperature");
    g_assert_cmpuint(plot->series->len, ==, 2);
    const ChfSeries *line = plot->series->pdata[1];
    g_assert_cmpstr(plot->legend_title, ==, "max steps");
    g_assert_cmpstr(line->label, ==, "900");
    g_assert_true(line->n == 3 && line->x[0] == 0.2 && line->x[2] == 1.2);
    g_assert_cmpfloat_with_epsilon(line->x[1], 0.4, 1e-12);
    g_assert_nonnull(strstr(plot->note, "From the left: third; mixed; hot."));

    g_autoptr(ChfResults) tied = empty_results(MIXES(MIX(0.4, 0.4)));
    g_autoptr(ChfPlot) apart = plot_of(tied, "time-vs-temperature");
    g_assert_cmpuint(apart->series->len, ==, 6);
}

static guint count_guides(const char *rules, const char *majority) {
    g_autofree char *design = g_strdup_printf(
        NAMING "'rules': {%s}, 'agents': {'most': {'count': 90 %s}, 'few': {'kind': 'committed'}}, "
               "'vary': {'agents.few.count': [0, 10, 30]}}",
        rules, majority);
    g_autoptr(ChfResults) results = empty_results(design);
    g_autoptr(ChfPlot) plot = plot_of(results, "tipping");
    const ChfSeries *line = plot->series->pdata[0];
    g_assert_true(line->n == 2 && line->x[0] == 0.1 && line->x[1] == 0.25);
    return plot->guides->len;
}

static void test_tipping_point_is_drawn_where_its_theory_holds(void) {
    g_assert_cmpuint(count_guides("", ", 'initial_name': 'old'"), ==, 1);
    g_assert_cmpuint(count_guides("", ""), ==, 0);
    g_assert_cmpuint(count_guides("", ", 'initial_name': 'NEW'"), ==, 0);
    g_assert_cmpuint(count_guides("", ", 'initial_name': 'old', 'pi': 0.5"), ==, 0);
    g_assert_cmpuint(count_guides("'network': {'kind': 'ring'}", ", 'initial_name': 'old'"), ==, 0);
}

/* The expected intervals are SciPy's. */
static void test_winners_stand_beside_the_control(void) {
    static const char *const winners[] = {"Lamp", "LAMP", "glow", "lamp", NULL};
    g_autoptr(ChfResults) results =
        empty_results(NAMING PRIOR "'vary': {'rules.interaction': [false, true]}}");
    add_run(results, 0, (Run){24, .lone_choices = "{\"lamp\": 0.5, \"GLOW\": 0.25}"});
    add_run(results, 0, (Run){24, .lone_choices = "{\"lamp\": 0.4, \"glow\": 0.6}"});
    add_run(results, 0, (Run){24, .lone_choices = "{\"lamp\": 0.6}"});
    for (guint i = 0; i < G_N_ELEMENTS(winners); i++) {
        add_run(results, 1, (Run){99, winners[i] == NULL, winners[i]});
    }
    g_autoptr(ChfPlot) plot = plot_of(results, "winners");
    g_assert_cmpstrv(plot->x.categories,
                     ((const char *[]){"lamp", "GLOW", "(other)", "(no winner)", NULL}));
    const ChfSeries *won = plot->series->pdata[0];
    const ChfSeries *alone = plot->series->pdata[1];
    assert_estimate(won, 0, 0.6, 0.230724281276, 0.882379225767);
    g_assert_true(won->y[1] == 0.2 && won->y[2] == 0 && won->y[3] == 0.2);
    assert_estimate(alone, 0, 0.5, 0.251586228828, 0.748413771172);
    g_assert_cmpfloat_with_epsilon(alone->y[1], 0.85 / 3, 1e-12);
    g_assert_cmpfloat_with_epsilon(alone->y[2], 0.65 / 3, 1e-12);
    g_assert_true(can_open(plot, "Name: GLOW\nRuns won: 20%", 1, 3));
    g_assert_true(can_open(plot, "Agents who choose it alone: 50%", 0, 1));
}

static void test_many_winners_fold_into_other(void) {
    g_autoptr(ChfResults) results = empty_results(NAMING PRIOR "'seed': 1}");
    for (char name[] = "a"; *name <= 't'; name[0]++) {
        add_run(results, 0, (Run){99, .winner = *name > 'p' ? "z" : name});
    }
    g_autoptr(ChfPlot) plot = plot_of(results, "winners");
    g_assert_cmpstrv(plot->x.categories,
                     ((const char *[]){"z", "a", "b", "c", "d", "e", "(other)", NULL}));
    g_assert_cmpfloat(((ChfSeries *)plot->series->pdata[0])->y[6], ==, 0.55);
    g_assert_nonnull(strstr(plot->note, "vary “interaction”"));
}

/* Without runs, and also where it has no meaning. */
static void test_every_chart_can_be_drawn_empty(void) {
    static const char *const designs[] = {MIXES(MIX(0.2, 0.2)), "{'game': 'conventions'}",
                                          NAMING "'rules': {'interaction': false}}"};
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 250, 190);
    cairo_t *cr = cairo_create(surface);
    for (guint i = 0; i < G_N_ELEMENTS(designs); i++) {
        g_autoptr(ChfResults) results = empty_results(designs[i]);
        for (guint chart = 0; chart < results->n_charts; chart++) {
            g_autoptr(ChfPlot) plot = chf_recipe_plot(results, chart);
            g_autoptr(ChfDrawing) drawing = chf_drawing_new(plot, &(ChfCanvas){250, 190, 8});
            chf_drawing_paint(drawing, cr);
            g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
            g_assert_nonnull(strstr(plot->note, "n = 0"));
        }
    }
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/populations/converged", test_share_converged_keeps_censored_runs);
    g_test_add_func("/populations/settled", test_finished_runs_go_on_at_their_settled_rate);
    g_test_add_func("/populations/last-steps",
                    test_conventions_go_on_at_more_than_their_last_meeting);
    g_test_add_func("/populations/cut-off", test_curve_stops_at_the_first_run_cut_off);
    g_test_add_func("/populations/bound", test_unconverged_size_is_a_bound_outside_the_fit);
    g_test_add_func("/populations/coverage", test_slope_interval_covers_the_truth);
    g_test_add_func("/populations/levels", test_named_levels_stand_at_their_mean_temperature);
    g_test_add_func("/populations/tipping", test_tipping_point_is_drawn_where_its_theory_holds);
    g_test_add_func("/populations/winners", test_winners_stand_beside_the_control);
    g_test_add_func("/populations/other", test_many_winners_fold_into_other);
    g_test_add_func("/populations/empty", test_every_chart_can_be_drawn_empty);
    return g_test_run();
}
