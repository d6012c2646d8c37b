/* Views of real experiments: whatever the arrangement, the numbers and looks must hold. */
#include "charts/chf-gallery.h"
#include "charts/chf-restyle.h"
#include "chf-test-design.h"
#include "core/chf-error.h"
#include "run/chf-runner.h"
#include "store/chf-sql.h"

#include <glib/gstdio.h>

#define CATTLE(name, exponents)                                                                    \
    "{'game': 'bargaining', 'name': '" name "', 'replications': 6, 'vary': {"                      \
    "'agents.seller.exponent': " exponents ", 'rules.opener': ['seller', 'buyer']}}"

typedef struct {
    char *folder, *path;
    ChfProject *project;
    ChfViewCache *cache;
} Fixture;

static void set_up(Fixture *self, gconstpointer unused) {
    self->folder = g_dir_make_tmp(NULL, NULL);
    self->path = g_build_filename(self->folder, "study.chaffer", NULL);
    self->project = chf_project_open_or_create(self->path, NULL);
    self->cache = chf_view_cache_new();
}

static void tear_down(Fixture *self, gconstpointer unused) {
    chf_view_cache_unref(self->cache);
    chf_project_close(self->project);
    g_assert_cmpint(g_remove(self->path), ==, 0);
    g_assert_cmpint(g_remove(self->folder), ==, 0);
    g_free(self->path);
    g_free(self->folder);
}

static ChfExperiment *play(const Fixture *self, const char *text) {
    g_autoptr(ChfDesign) design = chf_test_design(text);
    g_autoptr(GError) error = NULL;
    ChfExperiment *experiment = chf_experiment_launch(self->project, design, &error);
    g_assert_no_error(error);
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    ChfRunner *runner =
        chf_runner_start(self->project, experiment, &(ChfRunOptions){1, keys}, &error);
    g_assert_no_error(error);
    g_assert_true(chf_runner_finish(runner, NULL));
    return experiment;
}

/* With ' for ". */
static ChfView *read_view(const char *text, GError **error) {
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(JsonObject) json = chf_json_parse_object(quoted, -1, NULL);
    return chf_view_new(json, error);
}

G_GNUC_PRINTF(3, 4)
static ChfPlot *plot_of(const Fixture *self, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_test_message("%s", text);
    g_autoptr(ChfView) view = read_view(text, NULL);
    ChfPlot *plot = chf_view_plot(view, self->cache, self->project, NULL, error);
    g_assert_true(plot != NULL || error != NULL);
    return plot;
}

/* The plots that hold its data. */
static GPtrArray *parts_of(ChfPlot *plot) {
    if (plot->panels->len > 0 && !plot->panels_are_optional) {
        return g_ptr_array_ref(plot->panels);
    }
    GPtrArray *parts = g_ptr_array_new();
    g_ptr_array_add(parts, plot);
    return parts;
}

static guint condition_at(const ChfSeries *series, gsize i) {
    return series->conditions != NULL ? series->conditions[i] : series->condition;
}

/* Adds up the values of each condition's marks, whose places may differ. */
static void add_up(ChfPlot *plot, double *sums) {
    g_autoptr(GPtrArray) parts = parts_of(plot);
    for (guint p = 0; p < parts->len; p++) {
        const ChfPlot *part = parts->pdata[p];
        for (guint s = 0; s < part->series->len; s++) {
            const ChfSeries *series = part->series->pdata[s];
            for (gsize i = 0; i < series->n; i++) {
                double value = series->shares != NULL           ? series->shares[i]
                               : series->mark == CHF_MARK_STACK ? series->x[i]
                                                                : series->y[i];
                sums[condition_at(series, i)] += isfinite(value) ? value : 0;
            }
        }
    }
}

static void assert_same_numbers(ChfPlot *plain, ChfPlot *arranged) {
    double sums[2][8] = {0};
    add_up(plain, sums[0]);
    add_up(arranged, sums[1]);
    for (guint i = 0; i < G_N_ELEMENTS(sums[0]); i++) {
        g_assert_cmpfloat_with_epsilon(sums[0][i], sums[1][i], 1e-6);
    }
}

static gboolean look_alike(const ChfSeries *one, const ChfSeries *other) {
    gboolean has_pattern =
        one->mark != CHF_MARK_BARS && one->mark != CHF_MARK_BUBBLES && one->mark != CHF_MARK_CELLS;
    return one->colour == other->colour && (!has_pattern || one->pattern == other->pattern);
}

static void assert_told_apart(ChfPlot *plot) {
    g_autoptr(GPtrArray) parts = parts_of(plot);
    for (guint p = 0; p < parts->len; p++) {
        const ChfPlot *part = parts->pdata[p];
        for (guint i = 0; !part->unshifted && i < part->series->len; i++) {
            const ChfSeries *one = part->series->pdata[i];
            for (guint j = 0; j < i; j++) {
                const ChfSeries *other = part->series->pdata[j];
                g_assert_false(one->n > 0 && other->n > 0 && look_alike(one, other));
            }
        }
    }
}

static const ChfSeries *series_of(const ChfPlot *plot, guint condition) {
    for (guint i = 0; i < plot->series->len; i++) {
        const ChfSeries *series = plot->series->pdata[i];
        if (series->n > 0 && condition_at(series, 0) == condition) {
            return series;
        }
    }
    return NULL;
}

static void assert_same_colours(const ChfPlot *plain, const ChfPlot *filtered) {
    for (guint condition = 0; condition < 8; condition++) {
        const ChfSeries *before = series_of(plain, condition);
        const ChfSeries *after = series_of(filtered, condition);
        g_assert_true(before == NULL || after == NULL || before->colour == after->colour);
    }
}

static void check_arrangements(const Fixture *self, const ChfExperiment *experiment,
                               const char *subject) {
    const char *one = experiment->design->factors->pdata[0];
    const char *other = experiment->design->factors->pdata[1];
    const ChfCondition *last = experiment->design->conditions->pdata[3];
    g_autofree char *level = chf_json_display(json_object_get_member(last->varied, other));
    g_autoptr(ChfPlot) plain = plot_of(self, NULL, "{'experiments': [1], %s}", subject);
    const char *const arrangements[][2] = {{one, NULL}, {NULL, other}, {other, one}, {one, one}};
    for (gsize i = 0; i < G_N_ELEMENTS(arrangements); i++) {
        g_autoptr(GString) how = g_string_new(subject);
        for (int k = 0; k < 2; k++) {
            if (arrangements[i][k] != NULL) {
                g_string_append_printf(how, ", '%s': '%s'", k == 0 ? "colour" : "facet",
                                       arrangements[i][k]);
            }
        }
        g_autoptr(GError) error = NULL;
        g_autoptr(ChfPlot) plot = plot_of(self, &error, "{'experiments': [1], %s}", how->str);
        if (plot == NULL) {
            g_assert_true(strstr(error->message, "runs along") ||
                          strstr(error->message, "a panel for each"));
            continue;
        }
        assert_same_numbers(plain, plot);
        assert_told_apart(plot);
        g_assert_null(strstr(plot->note, "(null)"));
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(ChfPlot) filtered = plot_of(
        self, &error, "{'experiments': [1], %s, 'only': {'%s': ['%s']}}", subject, other, level);
    if (filtered == NULL) {
        g_assert_nonnull(strstr(error->message, "does not apply"));
        return;
    }
    g_assert_true(g_str_has_prefix(filtered->note, "Only "));
    g_assert_null(series_of(filtered, 0));
    g_assert_null(series_of(filtered, 2));
    assert_same_colours(plain, filtered);
}

static void test_every_chart(Fixture *self, gconstpointer design) {
    g_autoptr(ChfExperiment) experiment = play(self, design);
    const ChfGame *game = experiment->design->game;
    for (const ChfChartRecipe *chart = game->charts; chart->key != NULL; chart++) {
        g_autofree char *subject = g_strdup_printf("'chart': '%s'", chart->key);
        if (chf_chart_why_not(chart, experiment->design) == NULL) {
            check_arrangements(self, experiment, subject);
        }
    }
    g_autoptr(ChfOverlay) overlay = chf_overlay_new(&experiment, 1, NULL);
    g_autoptr(GArray) metrics = chf_overlay_list_metrics(overlay);
    for (guint i = 0; i < metrics->len; i += 5) {
        g_autofree char *subject = g_strdup_printf(
            "'metric': '%s', 'against': '%s'", g_array_index(metrics, ChfOverlayMetric, i).key,
            (const char *)experiment->design->factors->pdata[0]);
        check_arrangements(self, experiment, subject);
    }
}

static void test_colours_outlast_a_new_level(Fixture *self, gconstpointer unused) {
    chf_experiment_unref(play(self, CATTLE("a", "[1, 2]")));
    g_autoptr(ChfPlot) before = plot_of(self, NULL, "{'experiments': [1], 'chart': 'surplus'}");
    chf_experiment_unref(play(self, CATTLE("a", "[0.5, 1, 2]")));
    g_autoptr(ChfPlot) after = plot_of(self, NULL, "{'experiments': [1], 'chart': 'surplus'}");
    for (guint i = 0; i < 4; i++) {
        g_assert_cmpstr(series_of(after, i + 2)->label, ==, series_of(before, i)->label);
        g_assert_cmpuint(series_of(after, i + 2)->colour, ==, series_of(before, i)->colour);
    }
    g_assert_cmpuint(series_of(after, 0)->colour, ==, 4);
}

static void test_other_factors_get_keys(Fixture *self, gconstpointer unused) {
    chf_experiment_unref(play(self, CATTLE("a", "[1, 2]")));
    g_autoptr(ChfPlot) plot =
        plot_of(self, NULL, "{'experiments': [1], 'chart': 'messages', 'colour': 'opener'}");
    g_assert_cmpuint(plot->panels->len, ==, 2);
    g_autoptr(ChfPlot) points =
        plot_of(self, NULL, "{'experiments': [1], 'chart': 'surplus', 'colour': 'opener'}");
    g_auto(GStrv) entries = chf_plot_list_entries(points, FALSE);
    const char *const expected[] = {"Buyer", "Seller", "seller exponent: 1", "seller exponent: 2",
                                    NULL};
    g_assert_cmpstrv(entries, expected);
}

static void test_overlaid_marks_lead_to_their_runs(Fixture *self, gconstpointer unused) {
    chf_experiment_unref(play(self, CATTLE("a", "[1, 2]")));
    chf_experiment_unref(play(self, CATTLE("b", "[3]")));
    g_autoptr(ChfPlot) plot = plot_of(self, NULL,
                                      "{'experiments': [1, 2], 'metric': 'seller_share', 'facet': "
                                      "'experiment', 'only': {'opener': ['seller']}}");
    const ChfPlot *panel = plot->panels->pdata[1];
    g_assert_cmpstr(panel->title, ==, "b (scripted)");
    ChfMarkRuns runs = chf_plot_runs_behind(panel, panel->series->pdata[0], 0);
    g_assert_cmpstr(runs.source->experiment, ==, "b");
    g_assert_cmpuint(runs.condition, ==, 1);
    g_assert_cmpuint(runs.replication, >, 0);
}

static void test_arranging_reads_no_run_again(Fixture *self, gconstpointer unused) {
    chf_experiment_unref(play(self, CATTLE("a", "[1, 2]")));
    g_autoptr(ChfPlot) plain = plot_of(self, NULL, "{'experiments': [1], 'chart': 'surplus'}");
    g_assert_true(chf_sql_run(self->project, NULL, "DELETE FROM runs_bargaining", ""));
    g_autoptr(ChfPlot) faceted = plot_of(
        self, NULL, "{'experiments': [1], 'chart': 'surplus', 'facet': 'opener', 'title': 'T'}");
    assert_same_numbers(plain, faceted);
}

static void save(const Fixture *self, const char *name, const char *text) {
    g_autoptr(ChfSavedFigure) figure = chf_saved_figure_new(name);
    g_ptr_array_add(figure->views, read_view(text, NULL));
    g_assert_true(chf_saved_figure_save(figure, self->project, NULL));
}

static void test_figures_follow_their_experiments(Fixture *self, gconstpointer unused) {
    g_autoptr(ChfExperiment) first = play(self, CATTLE("a", "[1]"));
    chf_experiment_unref(play(self, CATTLE("b", "[3]")));
    save(self, "Both",
         "{'experiments': [1, 2], 'chart': 'surplus', 'colour': 'experiment', "
         "'hidden': ['a (scripted)']}");
    save(self, "Second", "{'experiments': [2], 'chart': 'surplus'}");
    gint64 id = 1;
    g_assert_true(chf_experiment_save_draft(self->project, &id, "new", first->design->json, NULL));
    g_autoptr(ChfSavedFigure) both = chf_saved_figure_load(self->project, "Both", NULL);
    g_autoptr(GPtrArray) plots = chf_saved_figure_plot(both, self->cache, self->project, NULL);
    g_auto(GStrv) hidden = chf_plot_list_entries(plots->pdata[0], TRUE);
    g_assert_cmpstr(hidden[0], ==, "new (scripted)");

    g_assert_true(chf_experiment_delete(self->project, 2, NULL));
    g_autoptr(GPtrArray) left = chf_saved_figures_load(self->project, NULL);
    g_assert_cmpuint(left->len, ==, 1);
    const ChfSavedFigure *figure = left->pdata[0];
    g_assert_true(figure->lost_experiment);
    g_autoptr(GPtrArray) rest = chf_saved_figure_plot(figure, self->cache, self->project, NULL);
    g_assert_cmpuint(((const ChfPlot *)rest->pdata[0])->series->len, ==, 2);
}

static void test_gallery(Fixture *self, gconstpointer unused) {
    g_autoptr(ChfExperiment) experiment = play(self, CATTLE("a", "[1]"));
    chf_experiment_unref(play(self, CATTLE("b", "[3]")));
    save(self, "../Surplus", "{'experiments': [2, 1], 'chart': 'surplus'}");
    save(self, "Other", "{'experiments': [2], 'chart': 'surplus'}");
    save(self, "Stale", "{'experiments': [1], 'chart': 'surplus', 'colour': 'gone'}");
    g_autoptr(GArray) figures = chf_gallery_list(self->project, experiment, NULL);
    const ChfGalleryFigure *end = &g_array_index(figures, ChfGalleryFigure, figures->len);
    g_assert_cmpstr(g_array_index(figures, ChfGalleryFigure, 0).stem, ==, "surplus");
    g_assert_false(end[-3].is_saved);
    g_assert_cmpstr(end[-2].stem, ==, "surplus-2");
    g_assert_cmpuint(end[-2].figure.n_plots, ==, 1);
    g_assert_nonnull(strstr(end[-1].problem, "no factor called “gone”"));
}

static void test_bad_views(void) {
    static const char *const cases[][2] = {
        {"{'chart': 'c'}", "must name its experiments"},
        {"{'experiments': [1.5], 'chart': 'c'}", "ids"},
        {"{'experiments': [1e300], 'chart': 'c'}", "ids"},
        {"{'experiments': [1, 1], 'chart': 'c'}", "twice"},
        {"{'experiments': [1]}", "either a chart or a metric"},
        {"{'experiments': [1], 'chart': 'c', 'metric': 'm'}", "either a chart or a metric"},
        {"{'experiments': [1], 'chart': 'c', 'against': 'f'}", "only a metric"},
        {"{'experiments': [1], 'chart': 7}", "chart: expected a text"},
        {"{'experiments': [1], 'chart': 'c', 'color': 'f'}", "“color”"},
        {"{'experiments': [1], 'chart': 'c', 'only': {'f': []}}", "only.f: choose"},
        {"{'experiments': [1], 'chart': 'c', 'hidden': [1]}", "hidden: expected a list"},
        {"{'experiments': [1], 'chart': 'c', 'x_range': [1, 1]}", "below the second"},
        {"{'experiments': [1], 'chart': 'c', 'y_range': [0, '1']}", "y_range: expected two"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(read_view(cases[i][0], &error));
        g_assert_error(error, CHF_ERROR, CHF_ERROR_INPUT);
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

static void add(const char *name, void (*test)(Fixture *, gconstpointer), const char *data) {
    g_autofree char *path = g_strconcat("/views/", name, NULL);
    g_test_add(path, Fixture, data, set_up, test, tear_down);
}

#define COPIES "'copy': {'levels': {'a': {}, 'b': {}}}"
#define VARIED(game, rest, one, other)                                                             \
    add("every-chart/" game, test_every_chart,                                                     \
        "{'game': '" game "', 'replications': 6, " rest "'vary': {" one ", " other "}}")

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    VARIED("bargaining", "", "'rules.max_messages': [4, 9]", "'rules.opener': ['buyer', 'seller']");
    VARIED("lemons", "'rules': {'sampling': 'stratified'}, ", "'rules.max_messages': [4, 9]",
           "'rules.opener': ['buyer', 'seller']");
    VARIED("bundles", "", "'rules.max_messages': [4, 9]", COPIES);
    VARIED("naming", "'agents': {'crowd': {'kind': 'minimal'}}, ", "'agents.crowd.count': [6, 12]",
           "'rules.max_steps': [60, 2000]");
    add("every-chart/with-controls", test_every_chart,
        "{'game': 'naming', 'replications': 6, 'rules': {'name_prior': {'a': 2, 'b': 1}}, "
        "'agents': {'crowd': {'kind': 'minimal'}}, "
        "'vary': {'rules.interaction': [true, false], 'agents.crowd.count': [6, 12]}}");
    VARIED("conventions", "", "'rules.max_steps': [100, 300]", COPIES);
    VARIED("auction", "", "'agents.bidders.count': [2, 3]", COPIES);
    VARIED("double-auction", "", "'rules.periods': [2, 3]", COPIES);
    VARIED("reputation", "", "'rules.rounds': [3, 5]", COPIES);
    add("colours-outlast-a-new-level", test_colours_outlast_a_new_level, NULL);
    add("other-factors-get-keys", test_other_factors_get_keys, NULL);
    add("overlaid-marks-lead-to-their-runs", test_overlaid_marks_lead_to_their_runs, NULL);
    add("arranging-reads-no-run-again", test_arranging_reads_no_run_again, NULL);
    add("figures-follow-their-experiments", test_figures_follow_their_experiments, NULL);
    add("gallery", test_gallery, NULL);
    g_test_add_func("/views/bad-views", test_bad_views);
    return g_test_run();
}
