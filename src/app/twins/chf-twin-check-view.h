/* The tables and figures of the check of twins, with their exports. */
#pragma once

#include "analysis/chf-twin-fitting.h"

#include <gtk/gtk.h>

/* `project` is its path. */
GtkWidget *chf_twin_check_view_new(ChfFitting *fitting, const char *project);
