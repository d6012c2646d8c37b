/* A row of a form: a title, a line of help that gives way to a mistake, and controls. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *chf_setting_row_new(const char *title, const char *help);

/* Both return the control. */
GtkWidget *chf_setting_row_add(GtkWidget *row, GtkWidget *control);       /* beside the title */
GtkWidget *chf_setting_row_add_below(GtkWidget *row, GtkWidget *control); /* on its own line */

/* An icon button that calls `on_click` with `data`. Takes `name`. */
void chf_setting_row_add_button(GtkWidget *row, const char *icon, char *name,
                                void (*on_click)(gpointer data), gpointer data);

/* NULL brings the help back. */
void chf_setting_row_set_note(GtkWidget *row, const char *note);

/* Shows an error about the key at `path`, or within it, and returns whether it is one. */
gboolean chf_setting_row_show_mistake(GtkWidget *row, const GError *error, const char *path);
