/* A picture of a game's distributions side by side, as the runs will draw them. */
#pragma once

#include "charts/chf-plot.h"
#include "core/chf-game.h"

/* `rules` is a design's. A value that cannot be read is left out. */
ChfPlot *chf_prior_plot(const ChfGame *game, JsonObject *rules);
