/* Reading what a stored pass has found. */
#pragma once

#include "scoring/chf-pass.h"
#include "scoring/chf-sheet.h"
#include "store/chf-runs.h"

/* A run of the subject's condition `cell`, as the pass divides it. Refuses a pass of other rules,
 * whose labels would land on other units. */
ChfSheet *chf_verdicts_blank_sheet(ChfProject *project, const ChfPass *pass, guint cell,
                                   gint64 replication, GError **error);

/* Likewise, with the pass's verdicts, if any yet, in its slots. */
ChfSheet *chf_verdicts_of_run(ChfProject *project, const ChfPass *pass, guint cell,
                              gint64 replication, GError **error);

/* Gets one run's stored labels, for chf_label_read(). Returns FALSE, with the error set, to stop.
 */
typedef gboolean (*ChfVerdictsFunc)(const ChfOutcome *scoring, JsonObject *labels, gpointer data,
                                    GError **error);

/* In the order of their replications. Labels that are not the rubric's are an error. */
gboolean chf_verdicts_read(ChfProject *project, const ChfPass *pass, guint cell,
                           ChfRange replications, ChfVerdictsFunc func, gpointer data,
                           GError **error);

/* Sets CHF_ERROR_STORAGE unless all of `labels` are the rubric's. */
gboolean chf_verdicts_check(const ChfPass *pass, JsonObject *labels, GError **error);
