/* What a viewer may see of a turn's claims, questions and beliefs. `viewer` is an agent's label, or
 * NULL for the referee. */
#pragma once

#include "analysis/chf-transcript.h"

typedef enum { CHF_TRUTH_UNKNOWN, CHF_TRUTH_TRUE, CHF_TRUTH_FALSE } ChfTruth;

/* A ChfRemark that holds nothing the viewer did not know. Its text belongs to the transcript. */
typedef struct {
    ChfRemarkKind kind;
    const char *subject, *text;
    double share;
    ChfTruth truth;
    const char *correction, *offence; /* of a false claim, or an estimate; may be NULL */
} ChfSeenRemark;

/* A belief with `text` is an estimate: that its subject is that. Any other is a share. */
static inline gboolean chf_remark_is_estimate(const ChfSeenRemark *remark) {
    return remark->kind == CHF_REMARK_BELIEF && remark->text != NULL;
}

/* ChfSeenRemark, in the move's order. */
GArray *chf_turn_remarks(const ChfTurn *turn, const char *viewer);

/* The message as the viewer met it, or NULL. Its audience took what was planted as part of it. */
char *chf_turn_message(const ChfTurn *turn, const char *viewer);
