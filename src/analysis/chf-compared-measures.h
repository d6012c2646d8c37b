/* What conditions are compared in: the rows of an experiment's summary, or with `pass` those of the
 * pass's. There a ChfMeasure's `metric` is an item, and its `value` a label, or NULL for a scale's
 * mean. */
#pragma once

#include "analysis/chf-results.h"
#include "scoring/chf-pass.h"

/* ChfMeasures. `keys` picks some, each by its own key or its metric's; an unknown one is refused.
 * NULL picks all. */
GArray *chf_compared_measures(const ChfDesign *design, const ChfPass *pass, const char *const *keys,
                              GError **error);

char *chf_compared_key(const ChfMeasure *measure, const ChfDesign *design, const ChfPass *pass);
char *chf_compared_describe(const ChfMeasure *measure, const ChfDesign *design,
                            const ChfPass *pass);
