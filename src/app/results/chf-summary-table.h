/* The summary with a row for each condition on a page, and a column for each of a few measures. */
#pragma once

#include "app/model/chf-report.h"

#include <gtk/gtk.h>

/* `measures` are places among the report's, and `conditions` among the design's. */
GtkWidget *chf_summary_table_new(ChfReport *report, const guint *measures, guint n_measures,
                                 GArray *conditions, guint first, guint n_rows);

/* Shows a later report of the same design. */
void chf_summary_table_update(GtkWidget *view, ChfReport *report);
