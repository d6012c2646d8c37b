/* What an experiment and its pilots have cost. `id` is that of the experiment, never of a pilot. */
#pragma once

#include "core/chf-design.h"
#include "store/chf-project.h"

typedef struct {
    double usd;          /* by the servers' counts of tokens */
    double unsure_usd;   /* the most that the calls without a count may have cost */
    double pilot_usd;    /* the pilots' part of `usd` */
    gint64 unpriced;     /* calls that were, or may have been, billed at an unknown price */
    gint64 past_end;     /* calls for steps that their runs never reached, */
    double past_end_usd; /* and their part of `usd` */
} ChfSpend;

gboolean chf_spend_read(ChfProject *project, gint64 id, ChfSpend *spend, GError **error);

/* From each chf_call_model_name() to a double: the most that one call has cost. */
GHashTable *chf_spend_dearest_calls(ChfProject *project, gint64 id, GError **error);

/* Counts the calls that were in flight at a crash as possibly spent. It must be claimed. */
gboolean chf_spend_recover(ChfProject *project, gint64 id, GError **error);

/* Gives the calls that were made at an unknown price the design's, and refuses a cap if any is left
 * without. Part of a write. */
gboolean chf_spend_price_calls(ChfProject *project, gint64 id, const ChfDesign *design,
                               GError **error);

/* "$1.20", with more decimals for small sums; "unknown" for NAN. */
char *chf_usd_text(double usd);

/* "$1.20", "at least $1.20" or "unknown". */
char *chf_spend_describe(const ChfSpend *spend, const ChfDesign *design);

/* The pilots' part, that of calls past the end, what else may be spent, and the cap. Empty if there
 * is none of these. */
char *chf_spend_describe_details(const ChfSpend *spend, const ChfDesign *design);
