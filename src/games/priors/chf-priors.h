/* Tells an agent how an amount was drawn. */
#pragma once

#include "core/chf-distribution.h"
#include "core/chf-template.h"

extern const ChfPromptFamily chf_priors_prompts;

/* Words `prior` as the fact `name` of `phrase`. */
void chf_priors_show(ChfPhrase *phrase, const char *name, const ChfDistribution *prior);
