#include "charts/chf-recipe.h"

#include "core/chf-error.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

/* One absurd price must not squeeze every other deal into a single bar, so up to one value in this
 * many may be gathered into the outermost bars. */
#define VALUES_PER_OUTLIER 20
#define WIDEST_REACH 1000.0

int chf_recipe_find(const ChfGame *game, const char *key, GError **error) {
    g_autoptr(GString) keys = g_string_new(NULL);
    for (int i = 0; game->charts[i].key != NULL; i++) {
        if (g_str_equal(game->charts[i].key, key)) {
            return i;
        }
        g_string_append_printf(keys, "%s%s", i > 0 ? ", " : "", game->charts[i].key);
    }
    chf_refuse(error, _("there is no chart called “%s”; this game has %s"), key, keys->str);
    return -1;
}

static const ChfChartData *data_of(const ChfResults *results, guint cell, guint chart) {
    return &results->cells[cell].charts[chart];
}

static ChfSeries *add_series(ChfPlot *plot, const ChfResults *results, guint cell, ChfMark mark,
                             gsize n) {
    const ChfCondition *condition = results->design->conditions->pdata[cell];
    g_autoptr(GString) label = g_string_new(NULL);
    CHF_JSON_FOREACH(condition->varied, factor, level) {
        g_autofree char *text = chf_level_describe(condition->settings, factor, level);
        g_string_append_printf(label, "%s%s", label->len > 0 ? ", " : "", text);
    }
    return chf_plot_add_series(plot, mark, label->len > 0 ? label->str : NULL, n);
}

typedef struct {
    double low, high;
    gsize total, beyond;
} Span;

/* The span of the values that lie within `reach` of the range from 0 to 1. */
static Span find_span(const ChfResults *results, guint chart, double reach) {
    Span span = {.low = 0, .high = 1};
    for (guint cell = 0; cell < results->design->conditions->len; cell++) {
        const ChfPoints *values = &data_of(results, cell, chart)->points;
        for (guint i = 0; i < values->n; i++, span.total++) {
            double value = values->x[i];
            span.low = MIN(span.low, MAX(value, -reach));
            span.high = MAX(span.high, MIN(value, 1 + reach));
            span.beyond += value < -reach || value > 1 + reach;
        }
    }
    return span;
}

static double count_bins_per_unit(const Span *span, guint n_cells) {
    static const double choices[] = {20, 10, 4, 2, 1, 0.5, 0.2, 0.1, 0.05, 0.02};
    double width = span->high - span->low;
    if (width <= 1.5 && span->total / n_cells >= 2000) {
        return 40;
    }
    gsize choice = 0;
    while (choice + 1 < G_N_ELEMENTS(choices) && width * choices[choice] > 32) {
        choice++;
    }
    return choices[choice];
}

/* Bars are centred on round shares, so an exactly even split stands on its line, not beside it. */
static void add_histograms(ChfPlot *plot, const ChfResults *results, guint chart, GString *note) {
    guint n_cells = results->design->conditions->len;
    double reach = 2;
    Span span = find_span(results, chart, reach);
    while (span.beyond * VALUES_PER_OUTLIER > span.total && span.beyond > 1 &&
           reach < WIDEST_REACH) {
        reach *= 2;
        span = find_span(results, chart, reach);
    }
    double low = span.low;
    double high = span.high;
    gsize beyond = span.beyond;
    double per_unit = count_bins_per_unit(&span, n_cells);
    double first = floor(low * per_unit + 0.5);
    gsize n_bins = (gsize)(floor(high * per_unit + 0.5) - first) + 1;
    for (guint cell = 0; cell < n_cells; cell++) {
        const ChfPoints *values = &data_of(results, cell, chart)->points;
        ChfSeries *series =
            add_series(plot, results, cell, CHF_MARK_HISTOGRAM, values->n ? n_bins : 0);
        for (gsize bin = 0; series->n > 0 && bin <= n_bins; bin++) {
            series->x[bin] = (first + (double)bin - 0.5) / per_unit;
        }
        g_autofree gsize *counts = g_new0(gsize, n_bins);
        for (guint i = 0; i < values->n; i++) {
            double value = CLAMP(values->x[i], low, high);
            counts[(gsize)(floor(value * per_unit + 0.5) - first)]++;
        }
        for (gsize bin = 0; bin < series->n; bin++) {
            series->y[bin] = (double)counts[bin] / values->n;
        }
    }
    plot->x.low = (first - 0.5) / per_unit;
    plot->x.high = (first + (double)n_bins - 0.5) / per_unit;
    plot->x.percent = plot->y.percent = TRUE;
    plot->y.low = 0;
    if (beyond > 0) {
        g_string_append_c(note, ' ');
        g_string_append_printf(
            note,
            ngettext("An outermost bar includes %lu value that lies beyond it.",
                     "The outermost bars include %lu values that lie beyond them.", beyond),
            (gulong)beyond);
    }
}

static void add_scatter(ChfPlot *plot, const ChfResults *results, guint cell, guint chart) {
    const ChfPoints *data = &data_of(results, cell, chart)->points;
    ChfSeries *series = add_series(plot, results, cell, CHF_MARK_POINTS, data->n);
    if (series->n > 0) {
        memcpy(series->x, data->x, series->n * sizeof(double));
        memcpy(series->y, data->y, series->n * sizeof(double));
        series->ids = g_memdup2(data->replications, series->n * sizeof(guint32));
    }
}

static void add_curve(ChfPlot *plot, const ChfResults *results, guint cell, guint chart) {
    g_autoptr(GArray) points =
        chf_curve_points(data_of(results, cell, chart)->curves, &results->cells[cell].sample);
    ChfSeries *series = add_series(plot, results, cell, CHF_MARK_LINE, points->len);
    series->low = g_new(double, series->n);
    series->high = g_new(double, series->n);
    for (guint i = 0; i < points->len; i++) {
        const ChfCurvePoint *point = &g_array_index(points, ChfCurvePoint, i);
        /* Where all the runs agree, the band closes on the line. */
        gboolean agree = isnan(point->mean.low) && point->mean.n > 1;
        series->x[i] = point->step;
        series->y[i] = point->mean.estimate;
        series->low[i] = agree ? point->mean.estimate : point->mean.low;
        series->high[i] = agree ? point->mean.estimate : point->mean.high;
    }
}

/* How many runs, or plotted values of runs, stand behind a condition's series. */
static gint64 count_plotted(const ChfResults *results, guint cell, guint chart) {
    return results->design->game->charts[chart].kind == CHF_CHART_CURVE
               ? results->cells[cell].runs - results->cells[cell].invalid
               : data_of(results, cell, chart)->runs;
}

static GString *describe_sample(const ChfResults *results, guint chart) {
    GPtrArray *conditions = results->design->conditions;
    const ChfChoice *played_by = chf_condition_played_by(conditions->pdata[0]);
    gboolean alike = TRUE;
    gint64 fewest = G_MAXINT64;
    gint64 most = 0;
    gint64 invalid = 0;
    for (guint cell = 0; cell < conditions->len; cell++) {
        alike &= chf_condition_played_by(conditions->pdata[cell]) == played_by;
        fewest = MIN(fewest, count_plotted(results, cell, chart));
        most = MAX(most, count_plotted(results, cell, chart));
        invalid += results->cells[cell].invalid;
    }
    GString *note = g_string_new(NULL);
    const char *players = alike ? _(played_by->label) : _("Language models and scripted agents");
    if (fewest < most) {
        g_string_printf(note, _("%s; n = %ld to %ld per condition."), players, (long)fewest,
                        (long)most);
    } else {
        g_string_printf(note,
                        conditions->len > 1 ? _("%s; n = %ld per condition.") : _("%s; n = %ld."),
                        players, (long)most);
    }
    if (invalid > 0) {
        g_string_append_printf(g_string_append_c(note, ' '),
                               ngettext("%ld invalid run is left out.",
                                        "%ld invalid runs are left out.", (gulong)invalid),
                               (long)invalid);
    }
    return g_string_append(g_string_append_c(note, ' '),
                           _(results->design->game->charts[chart].note));
}

static char *name_factors(const ChfDesign *design) {
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < design->factors->len; i++) {
        g_autofree char *name = chf_factor_describe(design->factors->pdata[i]);
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", name);
    }
    return g_string_free(names, FALSE);
}

ChfPlot *chf_recipe_plot(const ChfResults *results, guint chart) {
    const ChfDesign *design = results->design;
    const ChfChartRecipe *recipe = &design->game->charts[chart];
    ChfPlot *plot = chf_plot_new();
    GString *note = describe_sample(results, chart);
    if (recipe->kind == CHF_CHART_HISTOGRAM) {
        add_histograms(plot, results, chart, note);
    } else {
        for (guint cell = 0; cell < design->conditions->len; cell++) {
            (recipe->kind == CHF_CHART_CURVE ? add_curve : add_scatter)(plot, results, cell, chart);
        }
    }
    if (recipe->kind == CHF_CHART_CURVE) {
        plot->x.logarithmic = TRUE;
        plot->y.low = 0;
        plot->y.high = recipe->share ? 1 : NAN;
        plot->y.percent = recipe->share;
    }
    if (recipe->guide != NULL) {
        chf_plot_add_guide(
            plot, recipe->kind == CHF_CHART_SCATTER ? CHF_GUIDE_DIAGONAL : CHF_GUIDE_VERTICAL,
            recipe->guide_at, _(recipe->guide));
    }
    plot->title = g_strdup(_(recipe->title));
    plot->x.label = g_strdup(_(recipe->x_label));
    plot->y.label = g_strdup(_(recipe->y_label));
    plot->legend_title = design->factors->len > 0 ? name_factors(design) : NULL;
    plot->note = g_string_free(note, FALSE);
    return plot;
}
