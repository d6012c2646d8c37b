/* Holds a conversation, its one child, and shows the game's charts of that run: beside it where
 * there is room, and else in its place at the press of a button. */
#pragma once

#include "analysis/chf-transcript.h"

#include <gtk/gtk.h>

#define CHF_TYPE_RUN_SKETCHES (chf_run_sketches_get_type())
G_DECLARE_FINAL_TYPE(ChfRunSketches, chf_run_sketches, CHF, RUN_SKETCHES, GtkWidget)

/* `path` is the project's. With no `transcript` there is only the conversation, as there must be in
 * an agent's view: the charts hold every side's secrets. */
void chf_run_sketches_show(ChfRunSketches *self, const char *path, ChfTranscript *transcript);
