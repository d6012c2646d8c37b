/* From a view to a plot. */
#pragma once

#include "charts/chf-overlay.h"
#include "charts/chf-view-cache.h"
#include "charts/chf-view.h"

/* Of the project as it is now: it reads the runs that the cache lacks, and only the columns that
 * the view needs. Unless `overlay` is NULL, it is set to that by which the marks lead to their
 * runs, also where the view then cannot be drawn. */
ChfPlot *chf_view_plot(const ChfView *view, ChfViewCache *cache, ChfProject *project,
                       ChfOverlay **overlay, GError **error);

/* Whether `colour` and `facet` can be set. Any but a tournament's charts can be filtered and
 * overlaid. */
gboolean chf_view_takes_colour(const ChfView *view, const ChfGame *game);
