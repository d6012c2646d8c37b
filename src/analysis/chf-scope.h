/* Where a game's metrics and charts have a meaning. Reasons are untranslated, and NULL where they
 * have. */
#pragma once

#include "core/chf-design.h"

/* The place of the metric called `key`, which the game has. */
guint chf_metric_find(const ChfGame *game, const char *key);

const char *chf_metric_why_not_in(const ChfMetric *metric, const ChfCondition *condition);
const char *chf_chart_why_not_in(const ChfChartRecipe *recipe, const ChfCondition *condition);

/* These ask about a whole design. */
gboolean chf_metric_applies(const ChfMetric *metric, const ChfDesign *design);
const char *chf_chart_why_not(const ChfChartRecipe *recipe, const ChfDesign *design);

/* The place of the first chart that applies; 0 if none does. */
guint chf_chart_main(const ChfDesign *design);

/* The design's factors, but for those that only say whether the chart applies. It owns the names.
 */
GPtrArray *chf_chart_factors(const ChfChartRecipe *recipe, const ChfDesign *design);
