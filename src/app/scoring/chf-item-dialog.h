/* Edits one item of a pass's rubric. Only a sound item can be applied. */
#pragma once

#include "app/model/chf-grading.h"

#include <gtk/gtk.h>

/* With a NULL `key` it adds an item. */
void chf_item_dialog_show(GtkWidget *parent, ChfGrading *grading, const char *key, gboolean frozen);
