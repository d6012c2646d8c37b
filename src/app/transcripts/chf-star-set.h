/* An experiment's stars as the window holds them: a change shows at once, and is saved in the
 * background. It emits "changed", and "failed" with a message. */
#pragma once

#include "store/chf-experiment.h"

#include <gtk/gtk.h>

#define CHF_TYPE_STAR_SET (chf_star_set_get_type())
G_DECLARE_FINAL_TYPE(ChfStarSet, chf_star_set, CHF, STAR_SET, GObject)

/* `path` is the project's. It has no stars until they are loaded. */
ChfStarSet *chf_star_set_new(const char *path, ChfExperiment *experiment);
void chf_star_set_load(ChfStarSet *self);

/* In both, `run` is a chf_run_id(). */
void chf_star_set_toggle(ChfStarSet *self, gint64 run);
GtkWidget *chf_star_button_new(ChfStarSet *stars, gint64 run, const char *accessible_name);
