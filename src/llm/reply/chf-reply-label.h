/* Recognises a field's label: "OFFER:", "- **Offer:**", "## Offer", "【出价】", "My bid is:". */
#pragma once

#include "core/chf-question.h"

typedef struct ChfReplyLabel ChfReplyLabel;

struct ChfReplyLabel {
    const ChfField *field; /* NULL for a label that is no field's; a section's is its first */
    /* Itself, or the earlier label that it may be only a heading under. Set in ChfSections. */
    const ChfReplyLabel *under;
    const char *start, *body;
    gboolean is_lead_in;
    gboolean is_bare;     /* a lead-in with no colon */
    gboolean is_listed;   /* it follows a bullet or a number */
    gboolean in_brackets; /* that close after its body */
    gboolean has_lower_case;
    gboolean is_in_capitals; /* as against having no case at all */
    int unclosed;            /* marks before it that close after its body, as in **OFFER: 90** */
};

static inline gboolean chf_reply_label_has_role(const ChfReplyLabel *label, ChfFieldRole role) {
    return label != NULL && label->field != NULL && label->field->section == NULL &&
           label->field->role == role;
}

static inline gboolean chf_reply_label_is_under(const ChfReplyLabel *label, ChfFieldRole role) {
    return label != NULL && chf_reply_label_has_role(label->under, role);
}

static inline const ChfFieldSection *chf_reply_label_section(const ChfReplyLabel *label) {
    return label != NULL && label->field != NULL ? label->field->section : NULL;
}

/* Whether it is a section's or the questions'. */
static inline gboolean chf_reply_label_is_extra(const ChfReplyLabel *label) {
    return chf_reply_label_section(label) != NULL ||
           chf_reply_label_has_role(label, CHF_FIELD_QUESTIONS);
}

/* A section's does only where the move has no field outside it. */
gboolean chf_reply_label_gives_move(const ChfField *fields, const ChfReplyLabel *label);

/* Whether a label begins at `p`. It takes bounded time, unless `p` starts a line. */
gboolean chf_reply_label_read(const ChfField *fields, const char *p, gboolean starts_line,
                              ChfReplyLabel *label);

/* Whether a thought's label is anywhere in `text`, other than as a word of a sentence. */
gboolean chf_reply_label_holds_thought(const ChfField *fields, const char *text);
/* Whether a section is. Of a private one, the label or the pairs alone are enough. */
gboolean chf_reply_label_holds_section(const ChfField *fields, const char *text);
