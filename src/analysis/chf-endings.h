/* How a condition's runs ended. Unlike in any metric, the invalid ones count. */
#pragma once

#include "analysis/chf-strata.h"

typedef struct ChfEndings ChfEndings;

ChfEndings *chf_endings_new(const ChfCondition *condition);
void chf_endings_free(ChfEndings *self);

void chf_endings_add(ChfEndings *self, const ChfOutcome *outcome);

/* Of all the runs, the invalid too. */
const ChfSampling *chf_endings_sampling(const ChfEndings *self);

ChfEstimate chf_endings_share(const ChfEndings *self, int end);

/* The first replication with that end, or 0. */
guint32 chf_endings_example(const ChfEndings *self, int end);
