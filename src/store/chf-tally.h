/* How far an experiment has got, what went wrong on the way, and what it cost. */
#pragma once

#include "store/chf-experiment.h"

typedef struct {
    gint64 finished, invalid; /* runs */
    gint64 calls[CHF_N_STATUSES];
    double cost_usd;       /* of the calls whose cost is known */
    gint64 unpriced_calls; /* answered, at an unknown cost */
} ChfTally;

/* A ChfTally for each of the design's conditions, and then one of them all. */
ChfTally *chf_tallies_read(ChfProject *project, const ChfExperiment *experiment, GError **error);

/* The calls that a model answered, well or badly. */
gint64 chf_tally_replies(const ChfTally *tally);

char *chf_tally_describe(const ChfTally *tally, gint64 planned);
char *chf_tally_describe_failures(const ChfTally *tally); /* empty if there were none */
char *chf_tally_describe_spend(const ChfTally *tally);
