#pragma once

#include "store/chf-runs.h"

gboolean chf_runs_create_table(ChfProject *project, const ChfGame *game, GError **error);
gboolean chf_runs_delete(ChfProject *project, gint64 experiment, GError **error);

/* Appends "id, end" and the names of the columns and blobs among `parts`, in that order. */
void chf_runs_append_columns(GString *sql, const ChfGame *game, guint64 parts);
