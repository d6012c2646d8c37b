/* What the forms of the explorer's side panel are made of. */
#pragma once

#include "app/form/chf-editor.h"
#include "app/widgets/chf-check-list.h"

/* Gives a form's type the signal "changed". */
void chf_form_add_signal(GType type);

/* Has a GtkBox lay out fields, and returns it. */
GtkWidget *chf_form_stack(gpointer box);

/* A control under its label. Returns the two together. */
GtkWidget *chf_form_add_field(gpointer box, const char *label, GtkWidget *control);

/* A control that folds away under a title, which can say how many of its choices are made. */
GtkWidget *chf_form_add_fold(gpointer box, const char *title, GtkWidget *child);
void chf_form_set_count(GtkWidget *fold, guint chosen, guint total);

/* An entry for a number, which may be left empty for `blank`; see chf_number_editor_show(). */
GtkWidget *chf_form_number_new(const char *name, const char *blank, ChfEdit edit);
