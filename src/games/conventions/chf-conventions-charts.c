#include "games/conventions/chf-conventions-measures.h"
#include "games/population/chf-traits.h"

#include <glib/gi18n.h>

#define OVER_TIME(column)                                                                          \
    CHF_CHART_CURVE, .y = (column), .x_label = N_("Step"), .end = END_CONSENSUS,                   \
                     .note = N_("Means with 95% intervals; a finished run is carried forward."),   \
                     .section = SECTION_DYNAMICS

#define AGAINST_COMMITTED                                                                          \
    CHF_CHART_TREND, .x_label = N_("Committed share of all agents"), .x_share = TRUE,              \
                     .x_of = chf_population_committed_share,                                       \
                     .unvaried = N_("no factor changes the share of committed agents"),            \
                     .section = SECTION_CONSENSUS, .why_not = chf_conventions_why_no_tipping

const ChfChartRecipe chf_conventions_charts[] = {
    {"winners", N_("Winning names"), CHF_CHART_WINNERS, COLUMN_LONE_CHOICES, COLUMN_WINNER,
     .x_label = N_("Name"), .end = END_CONSENSUS, .section = SECTION_CONSENSUS,
     .why_not = chf_conventions_why_no_winners},
    {"tipping", N_("Tipping curve"), AGAINST_COMMITTED, .metric = "tipped_rate",
     .y_label = N_("Runs tipped"), .share = TRUE,
     .note = N_("A run tips if it agrees on the committed name within its step limit.")},
    {"converged", N_("Runs that have converged"), CHF_CHART_ENDED, .metric = "median_steps",
     .x_label = N_("Step"), .y_label = N_("Runs at consensus"), .section = SECTION_CONSENSUS},
    {"time-vs-temperature", N_("Time to consensus by temperature"), CHF_CHART_TREND,
     .metric = "median_steps", .x_label = N_("Mean temperature"),
     .x_of = chf_population_temperature,
     .unvaried = N_("no factor changes the agents’ mean temperature"),
     .section = SECTION_CONSENSUS},
    {"time-vs-size", N_("Time to consensus by population size"), CHF_CHART_SCALING,
     .metric = "median_steps", .x_label = N_("Agents"), .section = SECTION_CONSENSUS},
    {"time-vs-committed", N_("Time to consensus by committed share"), AGAINST_COMMITTED,
     .metric = "median_steps"},

    {"consensus", N_("How consensus forms"), OVER_TIME(SERIES_CONSENSUS),
     .y_label = N_("Agents who hold the top name"), .share = TRUE},
    {"success-rate", N_("Meetings that match"), OVER_TIME(SERIES_SUCCESS_RATE),
     .y_label = N_("Success rate"), .share = TRUE},
    {"names", N_("Names in use"), OVER_TIME(SERIES_NAMES), .y_label = N_("Distinct names")},
    {"entropy", N_("Variety of names"), OVER_TIME(SERIES_ENTROPY), .y_label = N_("Entropy (bits)")},
    {NULL},
};
