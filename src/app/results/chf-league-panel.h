/* A tournament's tab of the results: its charts over the ranking. */
#pragma once

#include "app/model/chf-report.h"

#include <adwaita.h>

#define CHF_TYPE_LEAGUE_PANEL (chf_league_panel_get_type())
G_DECLARE_FINAL_TYPE(ChfLeaguePanel, chf_league_panel, CHF, LEAGUE_PANEL, AdwBin)

/* `report` is of a tournament, or NULL. */
void chf_league_panel_show(ChfLeaguePanel *self, ChfReport *report);
