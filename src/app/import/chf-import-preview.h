/* A file's first rows, with what each column will be taken for. */
#pragma once

#include "run/chf-import.h"

#include <gtk/gtk.h>

GtkWidget *chf_import_preview_new(const ChfDelimited *table);
void chf_import_preview_show_plan(GtkWidget *preview, const ChfImportPlan *plan);

/* The heading on one line, or the column's number if it has none. */
char *chf_import_column_title(const ChfDelimited *table, guint column);
