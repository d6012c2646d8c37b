/* Asks how a figure is to be written, with a preview at its true size. `project` is its path, and
 * `name` the file's without its suffix. */
#pragma once

#include "charts/chf-figure.h"

#include <gtk/gtk.h>

/* Keeps references to the plots. A width or font size of 0 stands for the last that was used. */
void chf_figure_dialog_show(GtkWidget *parent, const char *project, const char *name,
                            const ChfFigure *figure);
void chf_export_plot(GtkWidget *parent, const char *project, const char *name, ChfPlot *plot);
