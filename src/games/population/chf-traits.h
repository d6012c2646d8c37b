/* What a population is like, for the charts and metrics that depend on it. */
#pragma once

#include "core/chf-condition.h"

/* The mean starting temperature of the agents on whom theirs has an effect; NAN if on none. */
double chf_population_temperature(const ChfCondition *condition);

/* The share of all agents who are of the kind "committed". */
double chf_population_committed_share(const ChfCondition *condition);

/* For ChfWhyNot. */
const char *chf_why_not_without_committed(const ChfCondition *condition);
const char *chf_why_not_without_twins(const ChfCondition *condition);
const char *chf_why_not_without_communities(const ChfCondition *condition);
