/* Which colour, dash and marker each condition has in a chart, and what the legend says of them. */
#pragma once

#include "analysis/chf-grouping.h"
#include "charts/chf-recipe-private.h"

#define CHF_N_PATTERNS 7

/* Shades must go by level. Distinct colours go by age, so that a new level changes none. */
guint chf_looks_colour(const ChfGrouping *colours, guint cell);

typedef struct {
    const guint *places; /* by cell of the draft: its place in the unfiltered design */
    /* Both are of the unfiltered design, so that a filter changes no look. */
    ChfGrouping colours, patterns;
    /* The factors that differ within a colour and a facet, and so go to dash and marker. */
    GPtrArray *others;
} ChfLooks;

/* From the draft of a whole chart. It borrows `places`. */
ChfLooks chf_looks_make(const ChfDraft *whole, const ChfDesign *unfiltered, const guint *places,
                        const GPtrArray *facets);
void chf_looks_clear(ChfLooks *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfLooks, chf_looks_clear)

/* Whether the marks have dashes or markers to spare. Bars have neither. */
gboolean chf_looks_can_dash(const ChfLooks *self, const ChfDraft *whole);

void chf_looks_apply(const ChfLooks *self, ChfDraft *draft);
