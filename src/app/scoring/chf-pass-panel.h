/* How far a pass has got, what the rest would cost, and the button that scores. */
#pragma once

#include "app/model/chf-grading.h"

#include <gtk/gtk.h>

#define CHF_TYPE_PASS_PANEL (chf_pass_panel_get_type())
G_DECLARE_FINAL_TYPE(ChfPassPanel, chf_pass_panel, CHF, PASS_PANEL, GtkBox)

/* Borrows the grading until it is given another, or NULL. */
void chf_pass_panel_show(ChfPassPanel *self, ChfGrading *grading);
