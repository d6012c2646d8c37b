/* A bar cut into labelled shares. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *chf_share_bar_new(void);

/* `amounts` has one for each label; those that are not above 0 get no share. */
void chf_share_bar_set(GtkWidget *bar, GStrv labels, const double *amounts);
