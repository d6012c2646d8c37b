/* The chart of the Run page: the experiment's main one or, where learners train, a choice of that
 * and their curves. */
#pragma once

#include "app/model/chf-report.h"

#include <gtk/gtk.h>

#define CHF_TYPE_WATCHED_CHART (chf_watched_chart_get_type())
G_DECLARE_FINAL_TYPE(ChfWatchedChart, chf_watched_chart, CHF, WATCHED_CHART, GtkBox)

/* NULL empties it. */
void chf_watched_chart_show(ChfWatchedChart *self, ChfReport *report);
