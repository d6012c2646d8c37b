/* Fits twins to a study's results, shows their check, and offers an experiment in which they play.
 */
#pragma once

#include "app/model/chf-study.h"

#include <gtk/gtk.h>

/* Gets the window that the dialog was shown over, and the new experiment's design. */
typedef void (*ChfTwinDesignFunc)(GtkWidget *window, JsonObject *design);

void chf_twin_dialog_show(GtkWidget *window, ChfStudy *study, ChfTwinDesignFunc on_design);
