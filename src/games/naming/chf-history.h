/* The earlier meetings that a model agent can be shown. */
#pragma once

#include "games/naming/chf-crowd.h"

/* How many are kept to find similar ones among. */
#define CHF_HISTORY_SEARCHED 100

typedef struct {
    guint object;
    guint32 name;
    gboolean spoke, success;
    GArray *vector; /* NULL until it is needed */
} Recollection;

/* An array of Recollection, oldest first. */
GArray *chf_history_new(void);
void chf_history_add(GArray *self, const Rules *rules, const Exchange *exchange, gboolean spoke);

/* Whether there are more than can be shown, so that their vectors are needed. */
gboolean chf_history_needs_search(const GArray *self, const Rules *rules);

/* Whether the vector at `place` must be asked for: it is lacking, and is no other meeting's. */
gboolean chf_history_lacks_vector(const GArray *self, guint place);
/* Takes the vector, for all the meetings that are like the one at `place`. */
void chf_history_set_vector(GArray *self, guint place, GArray *vector);

/* The Recollections to show, oldest first; NULL if a vector that the search needs is unusable. */
GPtrArray *chf_history_choose(const GArray *self, const Rules *rules, const GArray *query);
