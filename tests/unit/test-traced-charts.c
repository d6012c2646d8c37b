/* Ends, whole numbers, theory and traces, in made-up charts of made-up runs of used cars. */
#include "charts/chf-drawing.h"
#include "charts/chf-recipe.h"
#include "chf-test-design.h"

/* Student's t at 97.5%, with two degrees of freedom. */
#define T_OF_THREE_RUNS 4.30265272975

enum { DEAL = CHF_END_INVALID + 1, WALK_AWAY, DEADLINE };
enum { ASKS, BIDS, FLOOR, TARGET };
enum { ENDS, LENGTHS, SHARES, CLOUD, COURSE, SKETCH };

/* A run's moves are its points. */
typedef struct {
    guint track;
    double x, y;
} Point;

static gboolean trace(const ChfCondition *condition, const ChfOutcome *outcome,
                      const ChfTracer *tracer) {
    const Point *points = (gconstpointer)outcome->moves.data;
    for (gsize i = 0; i < outcome->moves.length / sizeof *points; i++) {
        tracer->add(tracer->data, points[i].track, points[i].x, points[i].y);
    }
    return outcome->moves.length % sizeof *points == 0;
}

static double limit_of(const ChfCondition *condition) {
    return json_object_get_double_member_with_default(condition->varied, "rules.max_messages", 10);
}

static double half(const ChfCondition *condition, double x) {
    return 0.5;
}

static double inverse(const ChfCondition *condition, double x) {
    return limit_of(condition) == 3 ? NAN : 1 / limit_of(condition);
}

static double shaded(const ChfCondition *condition, double x) {
    return x * (1 - 1 / limit_of(condition));
}

static double nowhere(const ChfCondition *condition, double x) {
    return NAN;
}

static const char *unless_seven(const ChfCondition *condition) {
    return limit_of(condition) == 7 ? "there are seven" : NULL;
}

static const ChfTrack tracks[] = {{"Asks", CHF_TRACK_PATH},
                                  {"Bids", CHF_TRACK_PATH},
                                  {"Floor", CHF_TRACK_REFERENCE},
                                  {"Target", CHF_TRACK_REFERENCE},
                                  {NULL}};

static const ChfTheory values[] = {{"Half", half}, {"Inverse", inverse}, {"None", nowhere}, {NULL}};
static const ChfTheory curves[] = {{"Shaded", shaded}, {NULL}};

static ChfChartRecipe charts[] = {
    [ENDS] = {"ends", "Ends", CHF_CHART_ENDS},
    [LENGTHS] = {"lengths", "Lengths", CHF_CHART_HISTOGRAM, .x_label = "Messages",
                 .y_label = "Runs", .whole = TRUE, .end = DEAL},
    [SHARES] = {"shares", "Shares", CHF_CHART_HISTOGRAM, .x_label = "Share", .y_label = "Runs",
                .theories = values},
    [CLOUD] = {"cloud", "Cloud", CHF_CHART_CLOUD, .x_label = "Value", .y_label = "Bid",
               .theories = curves, .trace = trace, .tracks = tracks},
    [COURSE] = {"course", "Course", CHF_CHART_COURSE, .why_not = unless_seven, .share = TRUE,
                .x_label = "Step", .y_label = "Offer", .trace = trace, .tracks = tracks},
    [SKETCH] = {"sketch", "Sketch", CHF_CHART_SKETCH, .x_label = "Step", .y_label = "Offer",
                .trace = trace, .tracks = tracks},
    {NULL},
};

static const ChfChoice ends[] = {{"invalid", "Invalid"},
                                 {"deal", "Deal"},
                                 {"walk-away", "Walk-away"},
                                 {"deadline", "Deadline"},
                                 {NULL}};

static ChfGame game;

static int column_of(const char *key) {
    int place = 0;
    while (!g_str_equal(game.columns[place].key, key)) {
        place++;
    }
    return place;
}

static ChfResults *empty_results(const char *settings) {
    g_autofree char *text = g_strdup_printf("{'game': 'lemons', %s}", settings);
    g_autoptr(ChfDesign) design = chf_test_design(text);
    game = *design->game;
    game.charts = charts;
    game.ends = ends;
    game.importer = NULL;
    design->game = &game;
    charts[LENGTHS].x = column_of("messages");
    charts[SHARES].x = column_of("seller_share");
    return chf_results_new(design, CHF_WANT_ALL & ~CHF_WANT_SUMMARY);
}

#define PLAIN "'seed': 1"
#define STRATIFIED "'rules': {'sampling': 'stratified'}"
#define LIMITS(levels) "'vary': {'rules.max_messages': " levels "}"

typedef struct {
    guint cell;
    int end;
    const char *type;
    double messages, share;
    ChfBlob moves;
} Run;

#define MOVES(...)                                                                                 \
    { (gconstpointer)(Point[]){__VA_ARGS__}, sizeof((Point[]){__VA_ARGS__}) }

static void add(ChfResults *results, Run run) {
    ChfValue row[CHF_MAX_COLUMNS] = {0};
    row[charts[LENGTHS].x].number = run.messages;
    row[charts[SHARES].x].number = run.share;
    row[column_of("car_type")].text = run.type;
    ChfOutcome outcome = {results->cells[run.cell].runs + 1, run.end, row, run.moves};
    g_assert_true(chf_results_add(results, run.cell, &outcome));
}

static const ChfSeries *series_at(const ChfPlot *plot, guint index) {
    return plot->series->pdata[index];
}

static void assert_notes(const ChfPlot *plot, const char *words) {
    if (strstr(plot->note, words) == NULL) {
        g_error("“%s” is not in “%s”", words, plot->note);
    }
}

/* Paints it, and finds a place at which pointing tells `words`. */
static ChfHit point_at(ChfPlot *plot, const char *words) {
    ChfCanvas canvas = {400, 300, 8};
    g_autoptr(ChfDrawing) drawing = chf_drawing_new(plot, &canvas);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 400, 300);
    cairo_t *cr = cairo_create(surface);
    chf_drawing_paint(drawing, cr);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    for (int y = 0; y < canvas.height; y += 6) {
        for (int x = 0; x < canvas.width; x += 6) {
            ChfHit hit = {0};
            gboolean found =
                chf_drawing_hit(drawing, x, y, &hit) && strstr(hit.text, words) != NULL;
            g_clear_pointer(&hit.text, g_free);
            if (found) {
                return hit;
            }
        }
    }
    g_error("nothing reads “%s”", words);
}

static void test_ends_are_reweighted_with_the_invalid(void) {
    g_autoptr(ChfResults) results = empty_results(STRATIFIED);
    add(results, (Run){0, WALK_AWAY, "peach"});
    add(results, (Run){0, DEAL, "medium"});
    add(results, (Run){0, CHF_END_INVALID, "medium"});
    add(results, (Run){0, DEAL, "lemon"});
    g_autoptr(ChfPlot) plot = chf_recipe_plot(results, ENDS);
    static const double shares[] = {0.5 / 2 + 0.3, 0.2, 0, 0.5 / 2};
    for (guint i = 0; i < G_N_ELEMENTS(shares); i++) {
        g_assert_cmpfloat_with_epsilon(series_at(plot, 0)->y[i], shares[i], 1e-12);
    }
    g_assert_cmpuint(point_at(plot, "Invalid").id, ==, 3);
    assert_notes(plot, "n = 4. Strata are reweighted");

    add(results, (Run){0, CHF_END_INVALID, NULL});
    g_autoptr(ChfPlot) with_stray = chf_recipe_plot(results, ENDS);
    g_assert_cmpfloat_with_epsilon(series_at(with_stray, 0)->y[3], 0.8 * 0.25 + 0.2, 1e-12);
}

static void test_many_conditions_have_a_row_of_ends_each(void) {
    g_autoptr(ChfResults) results = empty_results(LIMITS("{'from': 2, 'to': 41, 'step': 1}"));
    for (guint run = 0; run < 39 * 4; run++) {
        add(results, (Run){run / 4, run == 30 ? CHF_END_INVALID : DEAL + (run % 4 == 0)});
    }
    g_autoptr(ChfPlot) plot = chf_recipe_plot(results, ENDS);
    g_assert_cmpfloat(series_at(plot, 0)->x[7], ==, 0.5);
    g_assert_cmpfloat(series_at(plot, 3)->low[7], ==, 0.75);
    g_assert_true(isnan(series_at(plot, 0)->x[39]));
    ChfHit hit = point_at(plot, "Invalid\nShare of runs: 25%");
    g_assert_cmpuint(hit.condition, ==, 7);
    g_assert_cmpuint(hit.id, ==, 3);
}

static void test_whole_numbers_have_a_bar_each(void) {
    g_autoptr(ChfResults) results = empty_results(PLAIN);
    add(results, (Run){0, DEAL, .messages = 2});
    add(results, (Run){0, DEADLINE, .messages = 10});
    add(results, (Run){0, DEAL, .messages = 7});
    add(results, (Run){0, DEAL, .messages = 7});
    g_autoptr(ChfPlot) plot = chf_recipe_plot(results, LENGTHS);
    g_assert_cmpuint(series_at(plot, 0)->n, ==, 7);
    g_assert_cmpfloat_with_epsilon(series_at(plot, 0)->y[6], 2.0 / 3, 1e-12);
    g_assert_cmpuint(point_at(plot, "Messages: 7\n").id, ==, 3);

    add(results, (Run){0, DEAL, .messages = 1e6});
    g_autoptr(ChfPlot) wide = chf_recipe_plot(results, LENGTHS);
    g_assert_cmpuint(series_at(wide, 0)->n, <=, 122);
    assert_notes(wide, "A bar covers");
}

static void test_theory_is_one_line_where_conditions_agree(void) {
    g_autoptr(ChfResults) results = empty_results(LIMITS("[2, 3, 4]"));
    add(results, (Run){0, DEAL, .share = 0.9});
    g_autoptr(ChfPlot) plot = chf_recipe_plot(results, SHARES);
    g_assert_cmpuint(plot->references->len, ==, 3);
    const ChfReference *shared = plot->references->pdata[0];
    const ChfReference *own = plot->references->pdata[2];
    g_assert_cmpuint(shared->colours->len, ==, 0);
    g_assert_cmpfloat(own->x[0], ==, 0.25);
    g_assert_cmpuint(g_array_index(own->colours, guint, 0), ==, 2);
    assert_notes(plot, "Half; Inverse (in 2 of 3 conditions).");
    point_at(plot, "Half\nShare: 50%\n\nInverse\n");
    g_assert_cmpuint(point_at(plot, ": 4\nShare: 25%").id, ==, 0);
}

static void test_course_counts_each_run_once(void) {
    g_autoptr(ChfResults) results = empty_results(PLAIN);
    add(results, (Run){0, DEAL, .moves = MOVES({ASKS, 1, 1}, {ASKS, 3, 7}, {ASKS, 1, 3})});
    add(results, (Run){0, CHF_END_INVALID, .moves = MOVES({ASKS, 1, 100})});
    add(results, (Run){0, DEAL, .moves = MOVES({ASKS, 1, 3}, {ASKS, 3, NAN}, {FLOOR, 1, 0})});
    add(results, (Run){0, DEAL, .moves = MOVES({ASKS, 1, 4}, {ASKS, 1001, 0})});
    add(results,
        (Run){0, DEAL, .moves = {(gconstpointer)(Point[2]){{ASKS, 1, 100}}, sizeof(Point) + 1}});
    g_autoptr(ChfPlot) plot = chf_recipe_plot(results, COURSE);
    const ChfSeries *asks = series_at(plot, 0);
    g_assert_cmpuint(asks->n, ==, 2);
    g_assert_cmpfloat(asks->y[0], ==, 3);
    g_assert_cmpfloat_with_epsilon(asks->high[0], 3 + T_OF_THREE_RUNS / sqrt(3), 1e-9);
    g_assert_cmpfloat(plot->y.high, >, 7);
    point_at(plot, "Asks\nStep: 3\nOffer: 700%\nn = 1");
    point_at(plot, "Floor\nOffer: 0%");
    assert_notes(plot, "n = 3. 1 invalid run is left out.");
    assert_notes(plot, "runs that lasted");
    assert_notes(plot, "stops at 1");
    assert_notes(plot, "1 run is left out, as its moves cannot be read");
}

static void test_course_is_reweighted(void) {
    g_autoptr(ChfResults) results = empty_results(STRATIFIED);
    add(results, (Run){0, DEAL, "peach", .moves = MOVES({ASKS, 0, 1})});
    add(results, (Run){0, DEAL, "medium", .moves = MOVES({ASKS, 0, 0})});
    add(results, (Run){0, DEAL, "lemon", .moves = MOVES({ASKS, 0, 0})});
    g_autoptr(ChfPlot) course = chf_recipe_plot(results, COURSE);
    g_assert_cmpfloat_with_epsilon(series_at(course, 0)->y[0], 0.2, 1e-12);
    g_autoptr(ChfPlot) cloud = chf_recipe_plot(results, CLOUD);
    assert_notes(cloud, "not in the true mix");
}

static void test_a_condition_keeps_its_colour_where_another_is_left_out(void) {
    g_autoptr(ChfResults) results = empty_results(LIMITS("[6, 7, 8]"));
    for (guint cell = 0; cell < 3; cell++) {
        add(results, (Run){cell, DEAL, .moves = MOVES({ASKS, 1, 1}, {ASKS, 2, 0})});
    }
    g_autoptr(ChfPlot) plot = chf_recipe_plot(results, COURSE);
    g_assert_cmpuint(plot->series->len, ==, 2);
    g_assert_cmpuint(series_at(plot, 1)->colour, ==, 2);
    assert_notes(plot, "Some lines coincide. Not shown where there are seven.");
}

static void test_cloud_is_of_the_first_runs(void) {
    g_autoptr(ChfResults) results = empty_results(LIMITS("[2, 4]"));
    for (guint run = 0; run < 3000; run++) {
        add(results, (Run){0, DEAL, .moves = MOVES({ASKS, 0, 0}, {BIDS, 0, 1})});
    }
    add(results, (Run){1, DEAL, .moves = MOVES({BIDS, 8, 1})});
    g_autoptr(ChfPlot) plot = chf_recipe_plot(results, CLOUD);
    assert_notes(plot, "n = 1 to 2000 per condition. Only the first runs");
    const ChfReference *curve = plot->references->pdata[1];
    g_assert_cmpfloat(curve->y[curve->n - 1], ==, 6);
    ChfHit hit = point_at(plot, "Value: 8\nBid: 1");
    g_assert_cmpuint(hit.condition, ==, 1);
    g_assert_cmpuint(hit.id, ==, 1);
}

static void test_only_a_crowded_cloud_has_panels(void) {
    g_autoptr(ChfResults) results = empty_results(LIMITS("[2, 4]"));
    add(results, (Run){1, DEAL, .moves = MOVES({BIDS, 8, 1})});
    g_autoptr(ChfPlot) sparse = chf_recipe_plot(results, CLOUD);
    g_assert_cmpuint(sparse->panels->len, ==, 0);
    for (guint run = 0; run < 1000; run++) {
        add(results, (Run){0, DEAL, .moves = MOVES({ASKS, 0, 0}, {BIDS, 0, 1})});
    }
    g_autoptr(ChfPlot) plot = chf_recipe_plot(results, CLOUD);
    g_assert_cmpuint(plot->panels->len, ==, 2);
    const ChfPlot *first = plot->panels->pdata[0];
    const ChfPlot *second = plot->panels->pdata[1];
    g_assert_cmpstr(second->title, ==, "4");
    g_assert_cmpuint(series_at(second, 0)->n + series_at(second, 1)->n, ==, 1);
    g_assert_cmpfloat(first->x.high, ==, second->x.high);
    g_assert_cmpuint(second->references->len, ==, 1);
    const ChfReference *curve = second->references->pdata[0];
    g_assert_cmpfloat(curve->y[curve->n - 1], ==, 6);

    /* Where one panel alone would fit, no condition is dropped. */
    g_autoptr(ChfDrawing) drawing = chf_drawing_new(plot, &(ChfCanvas){200, 180, 8});
    gboolean found = FALSE;
    for (int i = 0; i < 50 * 45 && !found; i++) {
        ChfHit hit = {0};
        div_t place = div(i, 50);
        found =
            chf_drawing_hit(drawing, 4.0 * place.rem, 4.0 * place.quot, &hit) && hit.condition == 1;
        g_free(hit.text);
    }
    g_assert_true(found);
}

static void test_sketch_has_a_panel_for_each_first_valid_run(void) {
    g_autoptr(ChfResults) results = empty_results(LIMITS("[2, 3, 4]"));
    add(results, (Run){1, CHF_END_INVALID, .moves = MOVES({ASKS, 1, 1})});
    add(results, (Run){1, DEAL, .moves = MOVES({ASKS, 1, 9}, {ASKS, 3, 8}, {TARGET, 2, 5})});
    add(results, (Run){1, DEAL, .moves = MOVES({ASKS, 1, 100})});
    add(results, (Run){2, DEAL, .moves = MOVES({BIDS, 1, 2})});
    g_autoptr(ChfPlot) plot = chf_recipe_plot(results, SKETCH);
    const ChfPlot *panel = plot->panels->pdata[1];
    g_assert_cmpstr(panel->title, ==, "3 (run 2)");
    g_assert_cmpfloat(panel->y.low, <, 2);
    g_assert_cmpfloat(panel->y.high, <, 10);
    g_assert_cmpstr(series_at(plot, 1)->label, ==, "Bids");
    g_assert_cmpuint(point_at(plot, "Offer: 8").id, ==, 2);
    g_assert_cmpuint(point_at(plot, "Bids").condition, ==, 2);
    point_at(plot, "Target\nStep: 2\nOffer: 5");
}

static void test_charts_without_runs_are_empty(void) {
    static const char *const designs[] = {PLAIN, STRATIFIED, LIMITS("[2, 3, 4, 5, 6]")};
    for (guint i = 0; i < G_N_ELEMENTS(designs); i++) {
        g_autoptr(ChfResults) results = empty_results(designs[i]);
        for (guint chart = 0; chart < results->n_charts; chart++) {
            g_autoptr(ChfPlot) plot = chf_recipe_plot(results, chart);
            g_autoptr(ChfDrawing) drawing = chf_drawing_new(plot, &(ChfCanvas){200, 100, 8});
            g_assert_false(chf_drawing_hit(drawing, 100, 40, &(ChfHit){0}));
            g_assert_null(strstr(plot->note, "theory"));
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/traced/ends", test_ends_are_reweighted_with_the_invalid);
    g_test_add_func("/traced/rows-of-ends", test_many_conditions_have_a_row_of_ends_each);
    g_test_add_func("/traced/whole", test_whole_numbers_have_a_bar_each);
    g_test_add_func("/traced/theory", test_theory_is_one_line_where_conditions_agree);
    g_test_add_func("/traced/course", test_course_counts_each_run_once);
    g_test_add_func("/traced/course-strata", test_course_is_reweighted);
    g_test_add_func("/traced/colours", test_a_condition_keeps_its_colour_where_another_is_left_out);
    g_test_add_func("/traced/cloud", test_cloud_is_of_the_first_runs);
    g_test_add_func("/traced/cloud-panels", test_only_a_crowded_cloud_has_panels);
    g_test_add_func("/traced/sketch", test_sketch_has_a_panel_for_each_first_valid_run);
    g_test_add_func("/traced/empty", test_charts_without_runs_are_empty);
    return g_test_run();
}
