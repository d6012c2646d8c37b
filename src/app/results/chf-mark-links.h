/* From a mark of a chart to the runs behind it, on the Transcripts page. */
#pragma once

#include "app/model/chf-study.h"
#include "charts/chf-plot.h"

#include <gtk/gtk.h>

/* The mark is of a condition of `design`, which is that of `study` or was. */
void chf_mark_open(GtkWidget *chart, const ChfMarkRuns *runs, const ChfStudy *study,
                   const ChfDesign *design);
