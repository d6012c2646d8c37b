/* Chooses which chart of a lettered figure is edited, and moves or removes it. It emits "changed"
 * after either, and hides itself where there is only one. */
#pragma once

#include <gtk/gtk.h>

#define CHF_TYPE_PANEL_PICKER (chf_panel_picker_get_type())
G_DECLARE_FINAL_TYPE(ChfPanelPicker, chf_panel_picker, CHF, PANEL_PICKER, GtkBox)

/* It edits `views`. */
GtkWidget *chf_panel_picker_new(GPtrArray *views);
guint chf_panel_picker_get_place(const ChfPanelPicker *self);
