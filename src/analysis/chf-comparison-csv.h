/* The `comparisons` table, and that of `chaffer-cli power`. */
#pragma once

#include "analysis/chf-comparisons.h"
#include "analysis/chf-power-request.h"
#include "analysis/chf-rows.h"

/* Of the default family, in every measure. `pass` may be NULL. */
gboolean chf_comparisons_table_write(ChfProject *project, ChfDesign *design, const ChfPass *pass,
                                     ChfRows *rows, GError **error);

char *chf_comparisons_csv_text(const ChfComparisons *comparisons, gboolean byte_order_mark);
char *chf_power_csv_text(const ChfComparisons *pilot, ChfPowerRequest request,
                         gboolean byte_order_mark);
