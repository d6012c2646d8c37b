/* The names that won one condition's runs, and those that its agents chose alone. */
#pragma once

#include "analysis/chf-metric-data.h"

typedef struct ChfWinners ChfWinners;

ChfWinners *chf_winners_new(void);
void chf_winners_free(ChfWinners *self);

/* `name` is NULL for a run that no name won. */
void chf_winners_add_win(ChfWinners *self, gint64 replication, const char *name);

/* `choices` is JSON from names to their shares; a run without any is not counted. */
void chf_winners_add_choices(ChfWinners *self, gint64 replication, const char *choices);

/* The names of several conditions, as first spelt, by the sum of their shares: the largest first.
 * The conditions own the text. Any of them may be NULL. */
GPtrArray *chf_winners_rank(const ChfWinners *const *conditions, guint n_conditions);

/* These give a ChfReading for each of `names`, then one for all other names, and then one for no
 * name. */
GArray *chf_winners_read_wins(const ChfWinners *self, const GPtrArray *names);
GArray *chf_winners_read_choices(const ChfWinners *self, const GPtrArray *names);
