/* A sheet as a view, which is all that the judge's prompt is made from. */
#pragma once

#include "scoring/chf-sheet.h"

/* A question about `n_slots` slots from `first` on; with none it only shows the run. */
ChfQuestion *chf_sheet_question(const ChfSheet *sheet, gint64 step, guint first, guint n_slots,
                                const ChfField *fields);
