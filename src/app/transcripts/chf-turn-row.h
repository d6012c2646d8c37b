#pragma once

#include "analysis/chf-transcript.h"

#include <gtk/gtk.h>

/* One turn as `viewer` saw it; NULL is the referee. */
GtkWidget *chf_turn_row_new(ChfTranscript *transcript, guint index, const char *viewer);
