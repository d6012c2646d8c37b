/* Buttons that export a pass's tables. */
#pragma once

#include "analysis/chf-tables.h"
#include "app/model/chf-grading.h"

#include <gtk/gtk.h>

/* Adds a line to a GtkBox, and returns what is to hold its buttons. */
GtkWidget *chf_export_bar_add(GtkWidget *box);

/* The button borrows the grading. */
void chf_export_bar_fill(GtkWidget *buttons, ChfGrading *grading, ChfTable table);
