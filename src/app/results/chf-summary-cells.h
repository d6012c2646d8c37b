/* The cells that both layouts of the summary are made of. */
#pragma once

#include "app/model/chf-report.h"

#include <gtk/gtk.h>

/* Its levels, who played, and how many runs and replies went wrong. */
GtkWidget *chf_summary_condition_cell(const ChfReport *report, guint place);

/* The estimate over its interval, its n, and any reason for what is missing. A `wide` cell has them
 * on fewer lines. */
GtkWidget *chf_summary_estimate_cell(const ChfReport *report, guint condition, guint measure,
                                     gboolean wide);
GtkWidget *chf_estimate_cell_new(const ChfEstimate *estimate, gboolean wide);
GtkWidget *chf_score_cell_new(const ChfEstimate *share, ChfRateBounds bounds);

/* The heading of the measures that differ only in their last category, such as "Deal rate by
 * type"; NULL for a metric that gives one estimate. */
char *chf_summary_heading(const ChfReport *report, guint place);

/* What tells the measure from the others under its heading. */
const char *chf_summary_name(const ChfReport *report, guint place);
