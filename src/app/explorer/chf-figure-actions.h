/* What the explorer and the saved figures' cards both do with a figure. */
#pragma once

#include "app/model/chf-shelf.h"
#include "app/widgets/chf-dialogs.h"

/* Plots it as chaffer-cli would, and opens the export dialog. `name` is the file's. */
void chf_figure_plot_and_export(GtkWidget *parent, ChfShelf *shelf, const ChfSavedFigure *figure,
                                const char *name);

/* Asks for a name that no figure has. */
void chf_figure_ask_name(gpointer parent, const ChfShelf *shelf, const char *heading,
                         const char *verb, const char *name, ChfChosen chosen);
