/* The saved figures that show an experiment. It passes on its cards' signal "edit". */
#pragma once

#include "app/model/chf-shelf.h"

#include <adwaita.h>

#define CHF_TYPE_FIGURES_PANEL (chf_figures_panel_get_type())
G_DECLARE_FINAL_TYPE(ChfFiguresPanel, chf_figures_panel, CHF, FIGURES_PANEL, AdwBin)

/* Cards stay, with their zoom, unless the figures have changed. NULL shows none. */
void chf_figures_panel_show(ChfFiguresPanel *self, ChfShelf *shelf, ChfExperiment *experiment);
