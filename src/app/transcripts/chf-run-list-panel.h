/* A list of runs, with its order above it and its count below. Signals: "sorted" (the user chose
 * another order), "selected", and "update-wanted" (the user asked for the new runs). */
#pragma once

#include "analysis/chf-run-list.h"
#include "app/transcripts/chf-star-set.h"

#define CHF_TYPE_RUN_LIST_PANEL (chf_run_list_panel_get_type())
G_DECLARE_FINAL_TYPE(ChfRunListPanel, chf_run_list_panel, CHF, RUN_LIST_PANEL, GtkBox)

/* Empties it, and offers to sort by the fields of `everything`. Both may be NULL, and are borrowed
 * until the next call. */
void chf_run_list_panel_reset(ChfRunListPanel *self, const ChfRunFilter *everything,
                              ChfStarSet *stars);

/* Adds the chosen order to a filter's JSON. */
void chf_run_list_panel_write_order(ChfRunListPanel *self, JsonObject *filter);

/* While another list is on its way. */
void chf_run_list_panel_set_busy(ChfRunListPanel *self, gboolean busy);

/* Selects `wanted` if it is there, or else the first, and emits "selected". */
void chf_run_list_panel_show(ChfRunListPanel *self, ChfRunList *list, const ChfFoundRun *wanted,
                             gint64 n_finished);

void chf_run_list_panel_empty(ChfRunListPanel *self);
void chf_run_list_panel_offer_update(ChfRunListPanel *self, gboolean offered);
void chf_run_list_panel_add_tool(ChfRunListPanel *self, GtkWidget *tool);

/* Each may be NULL. */
ChfRunList *chf_run_list_panel_get_list(ChfRunListPanel *self);
const ChfFoundRun *chf_run_list_panel_get_selected(ChfRunListPanel *self);
