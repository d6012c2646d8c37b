/* Chooses the levels of one factor that a view shows. It edits the view's JSON, and then emits
 * "changed". */
#pragma once

#include "charts/chf-overlay.h"

#include <gtk/gtk.h>

#define CHF_TYPE_LEVEL_FILTER (chf_level_filter_get_type())
G_DECLARE_FINAL_TYPE(ChfLevelFilter, chf_level_filter, CHF, LEVEL_FILTER, GtkBox)

GtkWidget *chf_level_filter_new(const ChfOverlayFactor *factor, JsonObject *json);

/* Drops from the view's filters the factors and levels that the overlay lacks. */
void chf_level_filter_prune(const ChfOverlay *overlay, JsonObject *json);
