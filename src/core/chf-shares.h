/* Shares that sum to exactly 1 however they are set, and stay round decimals. */
#pragma once

#include "core/chf-param-tables.h"

typedef struct {
    guint n;
    gint64 parts[CHF_LIST_MAX_ITEMS];  /* in millionths */
    gint64 before[CHF_LIST_MAX_ITEMS]; /* as they were when the latest one was first moved */
    guint set_at[CHF_LIST_MAX_ITEMS];  /* by `clock`; 0 if never */
    guint clock;
} ChfShares;

/* Takes the weights of `names` as they are, whatever their sum. One that is missing, negative or no
 * number is 0. `given` may be NULL. */
void chf_shares_init(ChfShares *self, const char *const *names, JsonObject *given);

/* Makes them sum to 1, in proportion. */
void chf_shares_scale(ChfShares *self);

/* Sets one to a share from 0 to 1. Those that were never set make up the rest, in proportion; those
 * that were give way only if they must, the earliest first. So setting all but one in turn reaches
 * any mix exactly. */
void chf_shares_set(ChfShares *self, guint place, double share);

double chf_shares_get(const ChfShares *self, guint place);
JsonObject *chf_shares_write(const ChfShares *self, const char *const *names);
