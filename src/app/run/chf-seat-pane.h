/* The chat pane in which a person plays. It shows a study's scene and nothing else of the game: no
 * condition, chart or call. */
#pragma once

#include "app/model/chf-study.h"

#include <gtk/gtk.h>

#define CHF_TYPE_SEAT_PANE (chf_seat_pane_get_type())
G_DECLARE_FINAL_TYPE(ChfSeatPane, chf_seat_pane, CHF, SEAT_PANE, GtkBox)

/* The study must have a scene. It is borrowed until the pane is hidden. */
void chf_seat_pane_show(ChfSeatPane *self, ChfStudy *study);
void chf_seat_pane_hide(ChfSeatPane *self);
