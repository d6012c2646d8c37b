/* A tournament's charts. */
#pragma once

#include "analysis/chf-league.h"
#include "charts/chf-plot.h"

typedef enum {
    CHF_LEAGUE_RANKING,
    CHF_LEAGUE_EXPLOITS,
    CHF_LEAGUE_HEAT_MAP, /* of each role's gains in turn */
    CHF_N_LEAGUE_CHARTS = CHF_LEAGUE_HEAT_MAP + CHF_SEATS,
} ChfLeagueChart;

char *chf_league_chart_key(const ChfGame *game, ChfLeagueChart chart);

/* NULL for who exploits whom, where no two entrants meet in both roles. */
ChfPlot *chf_league_plot(const ChfLeague *league, ChfLeagueChart chart);
