/* Finds a tournament's charts by their keys. */
#pragma once

#include "charts/chf-league-plots.h"

/* A ChfLeagueChart; or -1, as always unless the design is a tournament. */
int chf_league_chart_find(const ChfDesign *design, const char *key);

/* Adds a tournament's charts to an error that lists the game's. */
void chf_league_charts_mention(const ChfDesign *design, GError **error);

/* Of one of the ChfLeagues, which it brings up to date. `label` is that of the other factors'
 * levels, or NULL for the first. */
ChfPlot *chf_league_chart_plot(ChfProject *project, const GPtrArray *leagues, ChfLeagueChart chart,
                               const char *label, GError **error);
