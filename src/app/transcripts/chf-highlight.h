/* Shows where the words of a search are. */
#pragma once

#include "analysis/chf-search.h"

#include <gtk/gtk.h>

/* In a label, from the byte `from` on; or in all the labels within a widget, which may be NULL.
 * Returns the widget. */
GtkWidget *chf_highlight(GtkWidget *widget, const ChfSearch *search, gsize from);

/* As chf_ui_excerpt(), but it begins shortly before the first hit if that is not within `room`
 * bytes. */
char *chf_excerpt_with_hit(const char *text, const ChfSearch *search, guint room);
