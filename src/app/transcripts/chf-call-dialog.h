/* What was sent for one move and what came back, re-asks included. */
#pragma once

#include "analysis/chf-search.h"
#include "analysis/chf-transcript.h"

#include <gtk/gtk.h>

/* It keeps neither `transcript` nor `search`, whose hits it marks. */
void chf_call_dialog_show(GtkWidget *parent, const ChfTranscript *transcript, ChfCallStretch calls,
                          const ChfSearch *search);
