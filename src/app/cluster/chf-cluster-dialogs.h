/* To a cluster and back. */
#pragma once

#include "app/chf-window.h"

/* The study's design must be sound. */
void chf_cluster_dialog_show(GtkWidget *parent, ChfStudy *study);

/* Asks for their folder, and merges them into the window's project. */
void chf_merge_shards(ChfWindow *window);
