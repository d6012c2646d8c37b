/* What a design's preview rests on, and what it leaves out. */
#pragma once

#include "analysis/chf-results.h"

/* Whether the main chart of `preview`, from chf_plan_preview(), has any run to show. */
gboolean chf_preview_has_runs(const ChfResults *preview);

/* Translated sentences. */
char *chf_preview_describe(const ChfResults *preview, const ChfDesign *design);

/* How much training the design takes, and about how long unless `seconds` is 0; NULL for none. */
char *chf_preview_describe_training(const ChfDesign *design, double seconds);
