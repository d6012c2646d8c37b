/* A pass's results, an item at a time: its chart over its table, and their export. */
#pragma once

#include "app/model/chf-grading.h"

#include <gtk/gtk.h>

GtkWidget *chf_scores_view_new(ChfGrading *grading);
void chf_scores_view_update(GtkWidget *view);
