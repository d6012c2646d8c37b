/* The dialogs that lead from finished runs to a paper, and back for a reviewer. */
#pragma once

#include "app/model/chf-document.h"

#include <gtk/gtk.h>

/* The study must have results, and be at rest. */
void chf_extend_dialog_show(GtkWidget *parent, ChfStudy *study);

/* The study must have been run. */
void chf_methods_dialog_show(GtkWidget *parent, ChfStudy *study);

/* The study must have results. */
void chf_tuning_dialog_show(GtkWidget *parent, ChfStudy *study);

void chf_save_copy(GtkWidget *window, ChfDocument *document);
void chf_share_dialog_show(GtkWidget *parent, ChfDocument *document);
void chf_submission_dialog_show(GtkWidget *parent, ChfDocument *document);
