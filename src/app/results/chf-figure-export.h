/* Sends a figure to a file or to the clipboard, in the background. Both take `order`. */
#pragma once

#include "app/results/chf-figure-choices.h"

#include <gtk/gtk.h>

/* Asks where, and before it replaces a CSV or caption that is the user's own. `project` is its
 * path, and `name` the file's without its suffix. */
void chf_figure_export(GtkWidget *parent, const char *project, const char *name,
                       ChfFigureOrder order);

/* As a PNG. `on_copied` is called with `parent` once it is there. */
void chf_figure_export_to_clipboard(GtkWidget *parent, ChfFigureOrder order,
                                    void (*on_copied)(GtkWidget *parent));
