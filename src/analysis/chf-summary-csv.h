/* The `summary` table: a row for each condition and measure. */
#pragma once

#include "analysis/chf-rows.h"
#include "analysis/chf-stats.h"

/* The cells of `n`, `estimate`, `low`, `high` and `note`. */
void chf_summary_csv_add_estimate(GString *row, ChfEstimate estimate);

/* For a table of a design with learners. The cell is empty where none played. */
void chf_summary_csv_add_policies(GString *row, ChfEstimate estimate);

gboolean chf_summary_csv_write(ChfProject *project, const ChfExperiment *experiment, ChfRows *rows,
                               GError **error);
