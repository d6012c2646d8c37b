#pragma once

#include "analysis/chf-search.h"
#include "analysis/chf-transcript.h"

#include <gtk/gtk.h>

/* How a run is being read. A row borrows all of it. */
typedef struct {
    const ChfTranscript *transcript;
    const char *viewer; /* NULL is the referee */
    const ChfSearch *search;
} ChfPerusal;

GtkWidget *chf_turn_row_new(const ChfPerusal *perusal, guint index);

/* Whether that row would mark any of the search's words. */
gboolean chf_turn_row_has_hit(const ChfPerusal *perusal, guint index);
