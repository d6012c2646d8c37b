/* Keeps an experiment under its cap, by setting aside each call's worst case until its real cost is
 * in the journal. What is set aside is written down first, so a crash forgets none of it.
 * Thread-safe. */
#pragma once

#include "store/chf-writer.h"

typedef struct ChfBudget ChfBudget;

typedef enum {
    CHF_BUDGET_GRANTED,
    CHF_BUDGET_WAIT, /* for a call to be settled, or for `on_written` */
    CHF_BUDGET_EXHAUSTED,
} ChfGrant;

/* `cap_usd` may be NAN. Takes `dearest`, from chf_spend_dearest_calls(). */
ChfBudget *chf_budget_new(double cap_usd, double spent_usd, GHashTable *dearest, ChfWriter *writer,
                          ChfWrittenFunc on_written, gpointer data);
void chf_budget_free(ChfBudget *self);

/* For a call that has its request. Sets `reserved_usd` to its worst case. One that `is_ahead` of
 * its run waits, for ever if need be, rather than come near the cap. */
ChfGrant chf_budget_reserve(ChfBudget *self, const ChfCall *call, gboolean is_ahead,
                            double *reserved_usd);
void chf_budget_settle(ChfBudget *self, const ChfCall *result, double reserved_usd);

/* Why a call of this worst case was refused. */
char *chf_budget_describe_exhaustion(ChfBudget *self, double worst_usd);
