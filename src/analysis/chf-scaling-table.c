#include "analysis/chf-scaling-table.h"

#include "analysis/chf-summary-csv.h"
#include "analysis/chf-times.h"
#include "core/chf-error.h"

#include <glib/gi18n.h>

const ChfChartRecipe *chf_scaling_recipe(const ChfGame *game) {
    const ChfChartRecipe *recipe = game->charts;
    while (recipe->key != NULL && recipe->kind != CHF_CHART_SCALING) {
        recipe++;
    }
    return recipe->key != NULL ? recipe : NULL;
}

const char *chf_scaling_why_not(const ChfDesign *design) {
    return chf_chart_why_not(chf_scaling_recipe(design->game), design);
}

gboolean chf_scaling_table_write(ChfProject *project, const ChfExperiment *experiment,
                                 ChfRows *rows, GError **error) {
    ChfDesign *design = experiment->design;
    const ChfChartRecipe *recipe = chf_scaling_recipe(design->game);
    const char *reason = chf_scaling_why_not(design);
    if (reason != NULL) {
        return chf_refuse(error, _("this experiment has no table of scaling: %s"), _(reason));
    }
    g_autoptr(ChfResults) results = chf_results_new(design, 1U << (recipe - design->game->charts));
    if (!chf_results_update(results, project, error)) {
        return FALSE;
    }
    g_autoptr(ChfTrend) trend = chf_trend_new(design, recipe);
    g_auto(ChfTimes) times = chf_times_make(results, trend, recipe->metric);
    chf_rows_begin_header(rows, design,
                          "line,agents,statistic,n,estimate,low,high,note,censored,more_than,"
                          "slope_points,slope,slope_low,slope_high,slope_note,");
    chf_rows_end(rows);
    for (guint i = 0; i < trend->lines->len; i++) {
        const GArray *line = trend->lines->pdata[i];
        ChfEstimate slope = chf_times_fit(&times, trend, line).slope;
        for (guint j = 0; j < line->len; j++) {
            guint cell = g_array_index(line, guint, j);
            chf_rows_enter(rows, experiment, cell);
            GString *row = chf_rows_begin(rows);
            chf_csv_number(row, i + 1);
            chf_csv_number(row, trend->x[cell]);
            chf_csv_text(row, times.medians ? "median" : "mean");
            chf_summary_csv_add_estimate(row, times.cells[cell].reading.estimate);
            chf_csv_number(row, (double)times.cells[cell].reading.censored);
            chf_csv_number(row, times.cells[cell].at_least);
            chf_summary_csv_add_estimate(row, slope);
            chf_rows_end(rows);
        }
    }
    return TRUE;
}
