/* A drop-down of texts under its label, whose choices may be replaced without a stir. It emits
 * "chosen" only when the user chooses. */
#pragma once

#include <gtk/gtk.h>

#define CHF_TYPE_CHOOSER (chf_chooser_get_type())
G_DECLARE_FINAL_TYPE(ChfChooser, chf_chooser, CHF, CHOOSER, GtkBox)

/* `on_chosen` gets `data`. */
ChfChooser *chf_chooser_new(const char *label, GCallback on_chosen, gpointer data);

/* Keeps the text that was chosen, if it is among the new ones; else it takes the first. */
void chf_chooser_offer(ChfChooser *self, const char *const *texts);

/* 0 while there are no choices. */
guint chf_chooser_get(ChfChooser *self);
void chf_chooser_set(ChfChooser *self, guint place);
