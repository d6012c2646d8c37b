/* Learns a belief model from a study's games, shows its check, and offers an experiment with it. */
#pragma once

#include "app/model/chf-study.h"

#include <gtk/gtk.h>

/* `on_design` borrows the design. */
void chf_belief_dialog_show(GtkWidget *window, ChfStudy *study,
                            void (*on_design)(GtkWidget *window, JsonObject *design));
