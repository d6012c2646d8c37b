/* One chart at full size, beside the forms that change it. It edits a figure, one chart of it at a
 * time, and emits "closed" when the user leaves. */
#pragma once

#include "app/model/chf-shelf.h"

#include <gtk/gtk.h>

#define CHF_TYPE_EXPLORER (chf_explorer_get_type())
G_DECLARE_FINAL_TYPE(ChfExplorer, chf_explorer, CHF, EXPLORER, GtkBox)

/* Edits a copy of `figure`, which has at least one view. */
ChfExplorer *chf_explorer_new(ChfShelf *shelf, const ChfSavedFigure *figure);

/* As it now is, saved or not, for the caller to free. */
ChfSavedFigure *chf_explorer_dup_figure(const ChfExplorer *self);
