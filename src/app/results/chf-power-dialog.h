/* Works out the replications and the cost that 80% power needs. */
#pragma once

#include "app/model/chf-comparing.h"

#include <gtk/gtk.h>

/* `project` is its path. */
void chf_power_dialog_show(GtkWidget *parent, const char *project, const ChfCompareSpec *spec);
