/* A table of a page of conditions, whose cells are built from their rows' positions. */
#pragma once

#include "app/widgets/chf-lazy-list.h"

GtkWidget *chf_table_view_new(const char *name);
void chf_table_view_add_column(GtkWidget *view, const char *title, ChfRowFunc make, gpointer data,
                               GDestroyNotify destroy);
void chf_table_view_set_length(GtkWidget *view, guint n_rows);
/* Makes the cells again, without moving the view. */
void chf_table_view_refresh(GtkWidget *view);

/* A box whose first child shows the main text. */
GtkWidget *chf_table_cell_new(const char *main_text, const char *small_print);

/* Breaks lines at spaces. A table does not grow to hold a label that wraps by itself. */
char *chf_table_fold(const char *text, glong longest_line);
