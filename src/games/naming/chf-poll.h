/* Gets one decision out of a model: first the vectors that find the meetings to show it, if any are
 * needed, and then its votes. */
#pragma once

#include "games/naming/chf-naming-view.h"

/* It begins as zeros. */
typedef struct {
    enum { POLL_UNASKED, POLL_SEARCHING, POLL_VOTING } stage;
    guint pending;
    GArray *query;
    GPtrArray *ballots; /* by sample: the answer, or NULL */
} Poll;

void chf_poll_clear(Poll *self);

/* Puts the next questions, if any, and returns whether all are answered. */
gboolean chf_poll_advance(Poll *self, Side side, GArray *history, GPtrArray *questions);
void chf_poll_answer(Poll *self, GArray *history, const ChfQuestion *question,
                     const ChfValue *reply);

/* The commonest answer, the first of any that tie; NULL if there was none. Clears the poll. */
char *chf_poll_close(Poll *self);
