#pragma once

#include "store/chf-runs.h"

const char *chf_runs_table(const ChfGame *game, gboolean of_pilots);
gboolean chf_runs_create_table(ChfProject *project, const ChfGame *game, gboolean of_pilots,
                               GError **error);
/* Gives the game's tables, where they exist, the columns that they lack. */
gboolean chf_runs_complete_tables(ChfProject *project, const ChfGame *game, GError **error);
gboolean chf_runs_delete(ChfProject *project, gint64 experiment, GError **error);

/* Appends "id, end" and the names of the columns and blobs among `parts`, in that order. */
void chf_runs_append_columns(GString *sql, const ChfGame *game, guint64 parts);
