/* One of a tournament's leagues, made ready to show. It borrows from the design. */
#pragma once

#include "analysis/chf-ranking.h"
#include "charts/chf-league-plots.h"

typedef struct {
    char *levels;    /* of the other factors, in words; NULL if there are none */
    GArray *ranking; /* ChfStanding */
    char *note;
    char *label;
    ChfPlot *plots[CHF_N_LEAGUE_CHARTS]; /* NULL where one does not apply */
} ChfLeagueReport;

/* Brings each ChfLeague up to date, and gives its ChfLeagueReport. */
GPtrArray *chf_league_reports_new(GPtrArray *leagues, ChfProject *project, GError **error);
