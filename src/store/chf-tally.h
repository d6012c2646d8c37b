/* How far an experiment has got, what went wrong on the way, and what it cost. */
#pragma once

#include "store/chf-experiment.h"
#include "store/chf-spend.h"

typedef struct {
    gint64 finished, invalid;          /* runs */
    gint64 calls[CHF_N_STATUSES];      /* without the four below */
    gint64 embeddings, bad_embeddings; /* that were answered, with a vector and without */
    gint64 past_end; /* calls that were made for steps which their runs never reached */
    gint64 moves;    /* by a person: they cannot fail, and would flatter a model's counts */
    /* Over its trainings: those that are finished, chf_training_games() and chf_training_work(). */
    gint64 trained, trained_games, trained_work;
    ChfSpend spend; /* only in the tally of all the conditions */
} ChfTally;

/* A ChfTally for each of the design's conditions, and then one of them all. */
ChfTally *chf_tallies_read(ChfProject *project, const ChfExperiment *experiment, GError **error);

/* The finished runs of an experiment's condition; 0 if it has no such condition yet. */
gboolean chf_tally_finished(ChfProject *project, gint64 experiment, const char *identity,
                            gint64 *finished, GError **error);

/* The count that such a call belongs to. */
gint64 *chf_tally_count_of(ChfTally *tally, ChfStatus status, gboolean is_embedding,
                           gboolean past_end);

/* The calls that a model answered, well or badly. */
gint64 chf_tally_replies(const ChfTally *tally);

/* Whether nothing has been trained, run, sent or priced between them. */
gboolean chf_tally_equal(const ChfTally *a, const ChfTally *b);

char *chf_tally_describe(const ChfTally *tally, gint64 planned);
char *chf_tally_describe_failures(const ChfTally *tally); /* empty if there were none */
