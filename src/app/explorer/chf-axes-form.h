/* The part of the explorer that edits a view's title, axis labels and ranges. It edits the view's
 * JSON, and then emits "changed". */
#pragma once

#include "charts/chf-plot.h"
#include "core/chf-json.h"

#include <gtk/gtk.h>

#define CHF_TYPE_AXES_FORM (chf_axes_form_get_type())
G_DECLARE_FINAL_TYPE(ChfAxesForm, chf_axes_form, CHF, AXES_FORM, GtkBox)

GtkWidget *chf_axes_form_new(JsonObject *json);

/* Shows the JSON as it now is, and for what that leaves open, what the view's plot has. */
void chf_axes_form_show(ChfAxesForm *self, const ChfPlot *plot);

/* What the form calls a key of the JSON; NULL for one that it does not edit, and for NULL. */
const char *chf_axes_form_label(const char *key);
