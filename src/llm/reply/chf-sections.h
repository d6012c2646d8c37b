/* Divides a reply at its labels. */
#pragma once

#include "llm/reply/chf-reply-label.h"

#define CHF_MAX_SECTIONS 64

typedef struct {
    ChfReplyLabel labels[CHF_MAX_SECTIONS]; /* each one's body runs to the start of the next */
    const char *text;
    int count;
    int n_tried;         /* lines and clauses */
    gboolean has_extras; /* whether the fields have a section or questions */
    gboolean has_move;
    gboolean is_too_long;
} ChfSections;

/* Labels that start lines are the surest. Only if none of those is the move's are labels within
 * lines taken; and failing those, with `bare` set, a lead-in that lacks its colon. */
void chf_sections_find(ChfSections *sections, const ChfField *fields, const char *text,
                       gboolean bare);
