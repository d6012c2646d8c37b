/* Narrows a game's own charts and summary to some of a tournament's pairings. It emits "changed"
 * when it has other charts to show. */
#pragma once

#include "app/model/chf-study.h"

#include <gtk/gtk.h>

#define CHF_TYPE_PAIRING_FILTER (chf_pairing_filter_get_type())
G_DECLARE_FINAL_TYPE(ChfPairingFilter, chf_pairing_filter, CHF, PAIRING_FILTER, GtkBox)

/* It hides itself unless there is a report of a tournament. */
void chf_pairing_filter_follow(ChfPairingFilter *self, const ChfStudy *study, ChfReport *report);

/* As ChfReport.plots. It must have a report. */
GPtrArray *chf_pairing_filter_plots(const ChfPairingFilter *self);
/* The places of the conditions that those show, as guint; NULL for all. */
const GArray *chf_pairing_filter_cells(const ChfPairingFilter *self);

/* Has the JSON of a view leave out what is left out here. */
void chf_pairing_filter_narrow(const ChfPairingFilter *self, JsonObject *view);
