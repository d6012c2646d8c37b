/* The part of the explorer that edits a figure's size on paper. It edits the figure, which must
 * outlive it, and then emits "changed". What is no number becomes NAN. */
#pragma once

#include "charts/chf-saved-figure.h"

#include <gtk/gtk.h>

#define CHF_TYPE_SIZE_FORM (chf_size_form_get_type())
G_DECLARE_FINAL_TYPE(ChfSizeForm, chf_size_form, CHF, SIZE_FORM, GtkBox)

GtkWidget *chf_size_form_new(ChfSavedFigure *figure);
