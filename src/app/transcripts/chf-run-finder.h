/* The bar that narrows a list of runs: a search, quick choices, and a chip for each other filter.
 * It emits "changed" when the user has changed any of them. */
#pragma once

#include "analysis/chf-run-filter.h"
#include "store/chf-experiment.h"

#include <gtk/gtk.h>

#define CHF_TYPE_RUN_FINDER (chf_run_finder_get_type())
G_DECLARE_FINAL_TYPE(ChfRunFinder, chf_run_finder, CHF, RUN_FINDER, GtkBox)

/* Clears it, for another experiment or none. All three are borrowed until the next call. */
void chf_run_finder_reset(ChfRunFinder *self, const char *project, ChfExperiment *experiment,
                          const ChfRunFilter *everything);

/* Clears it, and then shows the criteria of `filter`, and whether it is `counted`, as chips. */
void chf_run_finder_set(ChfRunFinder *self, const ChfRunFilter *filter);

/* A ChfRunFilter's JSON, which shares nothing, so that another thread may have it. */
JsonObject *chf_run_finder_get(ChfRunFinder *self);

void chf_run_finder_focus_search(ChfRunFinder *self);
