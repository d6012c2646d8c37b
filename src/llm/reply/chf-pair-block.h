/* How much of the text under a section's label is the section. */
#pragma once

#include "core/chf-question.h"
#include "llm/reply/chf-span.h"

typedef struct {
    ChfSpan span;
    gboolean has_sure_end;     /* whether what follows is plainly something else */
    gboolean may_be_explained; /* by the paragraph below, which would then be private too */
} ChfPairBlock;

/* `first` is the section's first field, and `body` runs from its label to the next. */
ChfPairBlock chf_pair_block_find(const ChfField *first, ChfSpan body);
