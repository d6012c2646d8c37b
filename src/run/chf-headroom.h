/* How many runs the computer's memory has room for. */
#pragma once

#include "core/chf-design.h"

/* `wanted`, or as many fewer as keep the design's largest runs within half of the memory; but at
 * least one. */
guint chf_headroom_runs(const ChfDesign *design, guint wanted);
