/* The statistics of an experiment's summary, in words. */
#pragma once

#include "analysis/chf-results.h"

/* Translated sentences for a paper's methods, about only the estimators, weights and kinds of
 * interval that the summary in `results` has used. Empty if it has no estimate. */
char *chf_estimators_describe(const ChfResults *results);
