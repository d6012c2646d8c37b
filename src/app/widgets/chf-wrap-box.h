/* Lays its children out like words, in as many lines as they need. GtkFlowBox would make a grid. */
#pragma once

#include <gtk/gtk.h>

#define CHF_TYPE_WRAP_BOX (chf_wrap_box_get_type())
G_DECLARE_FINAL_TYPE(ChfWrapBox, chf_wrap_box, CHF, WRAP_BOX, GtkWidget)

GtkWidget *chf_wrap_box_new(void);

/* Returns `child`. A last child that is aligned to the end stands at the end of its line. */
GtkWidget *chf_wrap_box_add(GtkWidget *box, GtkWidget *child);
