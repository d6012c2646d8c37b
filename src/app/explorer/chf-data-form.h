/* The part of the explorer that chooses what a view shows: its metric, its factors, its levels and
 * its experiments. It edits the view's JSON, and then emits "changed". */
#pragma once

#include "app/model/chf-shelf.h"

#include <gtk/gtk.h>

#define CHF_TYPE_DATA_FORM (chf_data_form_get_type())
G_DECLARE_FINAL_TYPE(ChfDataForm, chf_data_form, CHF, DATA_FORM, GtkBox)

/* `json` is a copy of the view's, to be edited. */
GtkWidget *chf_data_form_new(ChfShelf *shelf, ChfView *view, JsonObject *json);

/* Where the chart builder starts: the first metric of the section, against the first factor. */
JsonObject *chf_data_form_propose(ChfExperiment *experiment, const char *section, GError **error);
