/* What is still to be paid, in words. */
#pragma once

#include "analysis/chf-forecast.h"

char *chf_cost_describe(ChfSpan usd, gboolean measured);

/* NULL if the design's cap leaves room for what is to come. */
char *chf_cost_warn_of_cap(const ChfDesign *design, const ChfSpend *spend, ChfSpan to_come);
