/* The summary with a row for each measure, and a column for each of a few conditions. */
#pragma once

#include "app/model/chf-report.h"

#include <gtk/gtk.h>

/* `measures` are places among the report's, and `conditions` among the design's. */
GtkWidget *chf_summary_grid_new(const ChfReport *report, const guint *measures, guint n_measures,
                                const GArray *conditions);
