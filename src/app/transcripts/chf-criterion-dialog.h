/* Asks for a column, and for the values or the range that it is to have. */
#pragma once

#include "store/chf-experiment.h"

#include <gtk/gtk.h>

/* Borrows a ChfCriterion's JSON. */
typedef void (*ChfCriterionFunc)(JsonObject *criterion, gpointer parent);

/* `project` is its path. `func` is called only if the user goes ahead. */
void chf_criterion_dialog_show(GtkWidget *parent, const char *project, ChfExperiment *experiment,
                               ChfCriterionFunc func);
