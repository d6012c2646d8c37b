/* The `summary` table: a row for each condition and measure. */
#pragma once

#include "analysis/chf-rows.h"

gboolean chf_summary_csv_write(ChfProject *project, const ChfExperiment *experiment, ChfRows *rows,
                               GError **error);
