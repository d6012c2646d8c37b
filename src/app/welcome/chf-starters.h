/* The lists that a project, and an experiment, are started from. */
#pragma once

#include <gtk/gtk.h>

/* Makes a setting row one that activates an action, and adds it. */
void chf_starter_append(GtkListBox *list, GtkWidget *row, const char *title, const char *action,
                        GVariant *target);

/* Rows that activate "win.open-path". Returns whether there are any. */
gboolean chf_recent_fill(GtkListBox *list);
void chf_recent_add(const char *path);
