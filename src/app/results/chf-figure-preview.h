/* A figure at the size that it will have on paper, drawn in the background. */
#pragma once

#include "app/results/chf-figure-choices.h"

#include <gtk/gtk.h>

#define CHF_TYPE_FIGURE_PREVIEW (chf_figure_preview_get_type())
G_DECLARE_FINAL_TYPE(ChfFigurePreview, chf_figure_preview, CHF, FIGURE_PREVIEW, GtkWidget)

/* Of the monitor that shows `widget`, in the units of a layout; 0 if it does not tell. */
int chf_monitor_dots_per_inch(GtkWidget *widget);

/* Takes `order`. `dots_per_inch` is the monitor's, or 0. */
void chf_figure_preview_show(ChfFigurePreview *self, ChfFigureOrder order, int dots_per_inch);
