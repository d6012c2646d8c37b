/* Comparisons and power in words. The comparisons are those of one measure, and have rows. */
#pragma once

#include "analysis/chf-comparisons.h"
#include "analysis/chf-power-request.h"
#include "analysis/chf-power.h"

/* "0.032" or "< 0.001". A p on one side of 0.05 is never rounded to the other. */
char *chf_p_text(double p);

/* Whether a side has fewer runs than its design asks for. */
gboolean chf_comparisons_are_unfinished(const ChfComparisons *self);

/* Adds what the levels are of, who scored, and what is left out. These two take rows of any
 * measures. */
void chf_comparisons_say_basis(const ChfComparisons *self, GString *text);

/* What the effects are, how they were tested, and what Holm's adjustment is over. */
char *chf_comparisons_describe(const ChfComparisons *self);

/* The advice in a sentence; and how sure it is, in a few more. */
char *chf_power_describe(const ChfPower *power, const ChfPowerRequest *request);
char *chf_power_describe_doubt(const ChfPower *power, const ChfPowerRequest *request,
                               const ChfContrast *pilot);
