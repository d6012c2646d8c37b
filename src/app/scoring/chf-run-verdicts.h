/* What an experiment's passes have found in one run, for its transcript. */
#pragma once

#include "analysis/chf-transcript.h"

#include <gtk/gtk.h>

typedef struct ChfRunVerdicts ChfRunVerdicts;

/* In a job. `cell` is the place of the transcript's condition. */
ChfRunVerdicts *chf_run_verdicts_load(ChfProject *project, const ChfTranscript *transcript,
                                      guint cell, GError **error);
void chf_run_verdicts_free(ChfRunVerdicts *self);

/* Both add to a GtkBox, if there is anything to add: the verdicts on the whole run at its top, and
 * those on a turn at its foot. `self` may be NULL. */
void chf_run_verdicts_show_overall(const ChfRunVerdicts *self, GtkWidget *box);
void chf_run_verdicts_show_turn(const ChfRunVerdicts *self, const ChfTranscript *transcript,
                                guint turn, GtkWidget *box);
