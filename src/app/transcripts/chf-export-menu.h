/* A menu that exports the selected run or the whole list, and a way to stop a long export. */
#pragma once

#include "app/transcripts/chf-run-list-panel.h"
#include "app/transcripts/chf-run-reader.h"
#include "app/widgets/chf-page.h"

/* All three outlive it. */
GtkWidget *chf_export_menu_new(ChfPage *page, ChfRunListPanel *panel, ChfRunReader *reader);
