#include "games/naming/chf-naming-measures.h"
#include "games/naming/chf-naming-rules.h"
#include "games/naming/chf-naming-scope.h"
#include "games/population/chf-traits.h"

/* Xie et al., Physical Review E 84, 011130. */
#define TIPPING_POINT 0.0979

#define CURVE_NOTE N_("Means with 95% intervals; a finished run is carried forward.")
#define OVER_TIME(column)                                                                          \
    CHF_CHART_CURVE, .y = (column), .x_label = N_("Step"), .end = END_CONSENSUS

#define AGAINST_COMMITTED                                                                          \
    CHF_CHART_TREND, .x_label = N_("Committed share of all agents"), .x_share = TRUE,              \
                     .x_of = chf_population_committed_share,                                       \
                     .unvaried = N_("no factor changes the share of committed agents"),            \
                     .guide = N_("Theory, complete graph: 9.79%"), .guide_at = TIPPING_POINT,      \
                     .guide_holds = chf_naming_has_known_tipping_point,                            \
                     .section = SECTION_CONSENSUS

/* Once all hold the same single name, a meeting fails only if a verdict turns that name down. */
static double settled_success_rate(const ChfCondition *condition, const ChfOutcome *outcome) {
    if (!isnan(((const Rules *)condition->rules)->consensus)) {
        return NAN;
    }
    double share = chf_naming_verdict_share(condition);
    double pi =
        outcome->values[COLUMN_KNOWN_YES].number / outcome->values[COLUMN_KNOWN_VERDICTS].number;
    return share > 0 ? 1 - share * (1 - pi) : 1;
}

const ChfChartRecipe chf_naming_charts[] = {
    {"consensus", N_("How consensus forms"), OVER_TIME(SERIES_CONSENSUS),
     .y_label = N_("Agents who prefer the top name"), .share = TRUE, .note = CURVE_NOTE,
     .section = SECTION_CONSENSUS, .why_not = chf_naming_why_not_apart},
    {"tipping", N_("Tipping curve"), AGAINST_COMMITTED, .metric = "tipped_rate",
     .y_label = N_("Runs tipped"), .share = TRUE,
     .note = N_("A run tips if it agrees on the committed name within its step limit.")},
    {"time-vs-temperature", N_("Time to consensus by temperature"), CHF_CHART_TREND,
     .metric = "median_steps", .x_label = N_("Mean starting temperature"),
     .x_of = chf_population_temperature,
     .unvaried = N_("no factor changes the agents’ mean temperature"),
     .section = SECTION_CONSENSUS},
    {"time-vs-size", N_("Time to consensus by population size"), CHF_CHART_SCALING,
     .metric = "median_steps", .x_label = N_("Agents"), .section = SECTION_CONSENSUS},
    {"converged", N_("Runs that have converged"), CHF_CHART_ENDED, .metric = "median_steps",
     .x_label = N_("Step"), .y_label = N_("Runs at consensus"), .section = SECTION_CONSENSUS},
    {"time-vs-committed", N_("Time to consensus by committed share"), AGAINST_COMMITTED,
     .metric = "median_steps", .why_not = chf_naming_why_no_tipping},

    {"names", N_("Names in use"), OVER_TIME(SERIES_NAMES), .y_label = N_("Distinct names"),
     .note = CURVE_NOTE, .section = SECTION_DYNAMICS, .why_not = chf_naming_why_not_apart},
    {"success-rate", N_("Meetings that succeed"), OVER_TIME(SERIES_SUCCESS_RATE),
     .y_label = N_("Success rate"), .share = TRUE, .settled_rate = settled_success_rate,
     .note = N_("Means with 95% intervals; a finished run goes on at its settled rate."),
     .section = SECTION_DYNAMICS, .why_not = chf_naming_why_not_apart},
    {"words", N_("Words in memory"), OVER_TIME(SERIES_WORDS),
     .y_label = N_("Words held by all agents"), .note = CURVE_NOTE, .section = SECTION_DYNAMICS,
     .why_not = chf_naming_why_not_apart},
    {"entropy", N_("Variety of names"), OVER_TIME(SERIES_ENTROPY), .y_label = N_("Entropy (bits)"),
     .note = CURVE_NOTE, .section = SECTION_DYNAMICS, .why_not = chf_naming_why_not_apart},
    {"agreement-within", N_("Agreement inside communities"), OVER_TIME(SERIES_WITHIN),
     .y_label = N_("Pairs who prefer the same name"), .share = TRUE, .note = CURVE_NOTE,
     .section = SECTION_DYNAMICS, .why_not = chf_naming_why_no_communities},
    {"agreement-between", N_("Agreement between communities"), OVER_TIME(SERIES_BETWEEN),
     .y_label = N_("Pairs who prefer the same name"), .share = TRUE, .note = CURVE_NOTE,
     .section = SECTION_DYNAMICS, .why_not = chf_naming_why_no_communities},
    {"temperature", N_("How temperature moves"), OVER_TIME(SERIES_TEMPERATURE),
     .y_label = N_("Mean temperature"), .note = CURVE_NOTE, .section = SECTION_DYNAMICS,
     .why_not = chf_naming_why_no_moving_temperature},

    {"pi-phi", N_("How listeners answer"), CHF_CHART_PLANE, .metric = "pi", .x_metric = "phi",
     .x_label = N_("Yes if unknown (φ)"), .y_label = N_("Yes if known (π)"), .guide = "3π − 2φ = 1",
     .guide_at = 1.0 / 3, .guide_slope = 2.0 / 3, .above = N_("Order: one name wins"),
     .below = N_("Disorder: names coexist"),
     .note = N_("The line is for a large, well-mixed population."), .section = SECTION_LISTENERS},

    {"winners", N_("Winning names"), CHF_CHART_WINNERS, COLUMN_LONE_CHOICES, COLUMN_WINNER,
     .x_label = N_("Name"), .end = END_CONSENSUS, .is_control = chf_naming_is_control,
     .no_control = N_("To compare with what agents choose alone, vary “interaction”."),
     .section = SECTION_WINNERS, .why_not = chf_naming_why_no_winners},
    {NULL},
};
