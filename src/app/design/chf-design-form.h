/* The form of a study's draft, built from the descriptors. It is built anew when the draft changes
 * shape, and otherwise only updated. */
#pragma once

#include "app/model/chf-study.h"

#include <gtk/gtk.h>

typedef struct ChfDesignForm ChfDesignForm;

/* `unfolded` is a set of strings in which the form remembers which sections the user opened. The
 * form lives as long as its widget. */
ChfDesignForm *chf_design_form_new(ChfStudy *study, GHashTable *unfolded);
GtkWidget *chf_design_form_widget(const ChfDesignForm *self);

void chf_design_form_show_pictures(ChfDesignForm *self);
void chf_design_form_show_check(ChfDesignForm *self);

/* To keep the keyboard's place when the form is built anew. The path may be NULL. */
char *chf_design_form_focused_path(const ChfDesignForm *self);
void chf_design_form_focus(ChfDesignForm *self, const char *path);
