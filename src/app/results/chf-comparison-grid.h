#pragma once

#include "analysis/chf-comparisons.h"

#include <gtk/gtk.h>

/* A table of `count` rows from `first` on. */
GtkWidget *chf_comparison_grid_new(const ChfComparisons *comparisons, guint first, guint count);
