/* The estimates of one section of a report, in the layout that suits their number. Whichever it is,
 * it builds a bounded number of cells. */
#pragma once

#include "app/model/chf-report.h"

#include <gtk/gtk.h>

#define CHF_TYPE_SUMMARY (chf_summary_get_type())
G_DECLARE_FINAL_TYPE(ChfSummary, chf_summary, CHF, SUMMARY, GtkBox)

/* `section` is the metrics' own, and may be NULL. A NULL report empties it. */
void chf_summary_show(ChfSummary *self, ChfReport *report, const char *section,
                      const GArray *cells);
