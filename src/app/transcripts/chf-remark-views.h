/* Claims, beliefs and fact sheets as widgets. Each is NULL where there is nothing to show. */
#pragma once

#include "analysis/chf-remarks.h"

#include <gtk/gtk.h>

/* `remarks` is what chf_turn_remarks() gave. */
GtkWidget *chf_claims_view_new(const GArray *remarks);
GtkWidget *chf_estimates_view_new(const GArray *remarks);
GtkWidget *chf_beliefs_view_new(const GArray *remarks);

GtkWidget *chf_sheets_view_new(const GPtrArray *sheets);
