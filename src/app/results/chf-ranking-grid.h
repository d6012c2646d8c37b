/* One board of a ranking, as a table. */
#pragma once

#include <gtk/gtk.h>

/* `ranking` holds ChfStandings. */
GtkWidget *chf_ranking_grid_new(const GArray *ranking, int board);
