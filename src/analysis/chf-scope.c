#include "analysis/chf-scope.h"

#include "analysis/chf-split.h"
#include "analysis/chf-trend.h"
#include "core/chf-importer.h"

#include <glib/gi18n.h>

guint chf_metric_find(const ChfGame *game, const char *key) {
    guint place = 0;
    while (!g_str_equal(game->metrics[place].key, key)) {
        place++;
    }
    return place;
}

static const char *why_metric_untold(const ChfMetric *metric, const ChfCondition *condition) {
    gboolean of_end =
        metric->estimator == CHF_ESTIMATOR_PROPORTION && metric->end != CHF_END_INVALID;
    gboolean of_two = metric->estimator == CHF_ESTIMATOR_RATIO_OF_SUMS ||
                      metric->estimator == CHF_ESTIMATOR_SLOPE;
    const char *reason = of_end ? NULL : chf_why_untold(condition, metric->column);
    reason = reason == NULL && of_two ? chf_why_untold(condition, metric->denominator) : reason;
    return reason == NULL && metric->by != NULL
               ? chf_why_untold(condition, chf_split_column(condition->game, metric->by))
               : reason;
}

const char *chf_metric_why_not_in(const ChfMetric *metric, const ChfCondition *condition) {
    const char *reason = condition->imported > 0 ? why_metric_untold(metric, condition) : NULL;
    return reason == NULL && metric->why_not != NULL ? metric->why_not(condition) : reason;
}

static const char *why_chart_untold(const ChfChartRecipe *recipe, const ChfCondition *condition) {
    if (recipe->metric != NULL) {
        return NULL;
    }
    if (recipe->kind == CHF_CHART_HISTOGRAM || recipe->kind == CHF_CHART_SCATTER) {
        const char *reason = chf_why_untold(condition, recipe->x);
        return reason == NULL && recipe->kind == CHF_CHART_SCATTER
                   ? chf_why_untold(condition, recipe->y)
                   : reason;
    }
    return chf_why_untold(condition,
                          recipe->kind == CHF_CHART_ENDS ? CHF_UNTOLD_END : CHF_UNTOLD_MOVES);
}

const char *chf_chart_why_not_in(const ChfChartRecipe *recipe, const ChfCondition *condition) {
    const ChfGame *game = condition->game;
    const char *reason = why_chart_untold(recipe, condition);
    reason = reason == NULL && recipe->why_not != NULL ? recipe->why_not(condition) : reason;
    const char *keys[] = {recipe->metric, recipe->x_metric};
    for (guint i = 0; i < G_N_ELEMENTS(keys) && reason == NULL && keys[i] != NULL; i++) {
        reason = chf_metric_why_not_in(&game->metrics[chf_metric_find(game, keys[i])], condition);
    }
    return reason;
}

gboolean chf_metric_applies(const ChfMetric *metric, const ChfDesign *design) {
    gboolean applies = FALSE;
    for (guint i = 0; i < design->conditions->len && !applies; i++) {
        applies = chf_metric_why_not_in(metric, design->conditions->pdata[i]) == NULL;
    }
    return applies;
}

const char *chf_chart_why_not(const ChfChartRecipe *recipe, const ChfDesign *design) {
    const char *reason = NULL;
    for (guint i = 0; i < design->conditions->len && (i == 0 || reason != NULL); i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        reason = recipe->why_unwanted != NULL ? recipe->why_unwanted(condition) : NULL;
        reason = reason != NULL ? reason : chf_chart_why_not_in(recipe, condition);
    }
    if (reason != NULL || (recipe->kind != CHF_CHART_TREND && recipe->kind != CHF_CHART_SCALING)) {
        return reason;
    }
    g_autoptr(ChfTrend) trend = chf_trend_new(design, recipe);
    return trend->factor != NULL ? NULL
           : recipe->kind == CHF_CHART_TREND
               ? recipe->unvaried
               : N_("no factor changes the number of agents and keeps the mix of groups");
}

guint chf_chart_main(const ChfDesign *design) {
    for (guint i = 0; design->game->charts[i].key != NULL; i++) {
        if (chf_chart_why_not(&design->game->charts[i], design) == NULL) {
            return i;
        }
    }
    return 0;
}

static gboolean has_several_levels(const GPtrArray *conditions, const char *factor) {
    for (guint i = 1; i < conditions->len; i++) {
        const ChfCondition *one = conditions->pdata[i - 1];
        const ChfCondition *next = conditions->pdata[i];
        if (!chf_json_equal(json_object_get_member(one->varied, factor),
                            json_object_get_member(next->varied, factor))) {
            return TRUE;
        }
    }
    return FALSE;
}

GPtrArray *chf_chart_factors(const ChfChartRecipe *recipe, const ChfDesign *design) {
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (guint i = 0; i < design->conditions->len; i++) {
        if (chf_chart_why_not_in(recipe, design->conditions->pdata[i]) == NULL) {
            g_ptr_array_add(shown, design->conditions->pdata[i]);
        }
    }
    GPtrArray *factors = g_ptr_array_new();
    for (guint i = 0; i < design->factors->len; i++) {
        /* A lone condition of several is named, or it would pass for the whole experiment. */
        if (shown->len == design->conditions->len || shown->len == 1 ||
            has_several_levels(shown, design->factors->pdata[i])) {
            g_ptr_array_add(factors, design->factors->pdata[i]);
        }
    }
    return factors;
}
