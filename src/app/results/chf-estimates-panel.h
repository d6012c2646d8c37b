/* A section of a game's own charts, over its summary and the buttons that export the tables. */
#pragma once

#include "app/model/chf-glimpse.h"
#include "app/model/chf-study.h"

#include <adwaita.h>

#define CHF_TYPE_ESTIMATES_PANEL (chf_estimates_panel_get_type())
G_DECLARE_FINAL_TYPE(ChfEstimatesPanel, chf_estimates_panel, CHF, ESTIMATES_PANEL, AdwBin)

/* Makes ready for another design, or with NULL for none. */
void chf_estimates_panel_build(ChfEstimatesPanel *self, const ChfDesign *design);

/* The study must have a report. */
void chf_estimates_panel_show(ChfEstimatesPanel *self, const ChfStudy *study, const char *section);

/* While there is no report: shows the charts that the glimpse has, and asks it for the others. */
void chf_estimates_panel_glimpse(ChfEstimatesPanel *self, ChfGlimpse *glimpse, const char *section);
