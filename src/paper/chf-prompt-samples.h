/* What an experiment's models and people were really shown. */
#pragma once

#include "store/chf-experiment.h"

/* The first request of each group, for each purpose, in each condition's first run, and none twice.
 * Empty if there was none. */
char *chf_prompt_samples(ChfProject *project, const ChfExperiment *experiment, GError **error);
