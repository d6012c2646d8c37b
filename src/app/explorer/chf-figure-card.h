/* A saved figure's charts, under its name and what can be done with it. It emits "edit" with a
 * const ChfSavedFigure *, which has the zoom and the hidden series that the user chose here. */
#pragma once

#include "app/model/chf-shelf.h"

#include <gtk/gtk.h>

#define CHF_TYPE_FIGURE_CARD (chf_figure_card_get_type())
G_DECLARE_FINAL_TYPE(ChfFigureCard, chf_figure_card, CHF, FIGURE_CARD, GtkBox)

GtkWidget *chf_figure_card_new(ChfShelf *shelf, const ChfSavedFigure *figure);

/* As it was saved. */
const ChfSavedFigure *chf_figure_card_get_figure(const ChfFigureCard *self);
