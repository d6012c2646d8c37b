/* The summary as a table: a row for each condition and a column for each metric. */
#pragma once

#include "app/model/chf-report.h"

#include <gtk/gtk.h>

GtkWidget *chf_summary_table_new(ChfReport *report, guint first, guint n_rows);

/* `report` must be of the design that the table was made for. */
void chf_summary_table_update(GtkWidget *view, ChfReport *report);
