/* Makes one lettered figure of saved figures and an experiment's own charts. */
#pragma once

#include "app/model/chf-shelf.h"

#include <gtk/gtk.h>

void chf_combine_dialog_show(GtkWidget *parent, ChfShelf *shelf, const ChfExperiment *experiment);
