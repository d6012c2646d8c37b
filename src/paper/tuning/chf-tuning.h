/* An experiment's games as data for fine-tuning a language model, in TRL's conversational formats.
 */
#pragma once

#include "paper/tuning/chf-tuning-options.h"
#include "store/chf-experiment.h"

#include <gio/gio.h>

typedef enum { CHF_SPLIT_TRAIN, CHF_SPLIT_TEST, CHF_N_SPLITS } ChfTuningSplit;

/* What became of one side of one game. */
typedef enum {
    CHF_SEAT_TAKEN,
    CHF_SEAT_INVALID,
    CHF_SEAT_FILTERED,
    CHF_SEAT_UNMEASURED, /* it lacks the reward or honesty that is filtered by */
    CHF_SEAT_STRAYED,    /* its moves, as a model's replies, give another game */
    CHF_SEAT_NO_DEMONSTRATIONS,
    CHF_N_SEAT_FATES,
} ChfSeatFate;

typedef struct {
    gint64 scenarios_read, scenarios_planned;
    gint64 scenarios[CHF_N_SPLITS]; /* that gave an example */
    gint64 examples[CHF_N_SPLITS], pairs[CHF_N_SPLITS];
    gint64 seats[CHF_N_SEAT_FATES];
    gint64 standstills_broken, ties;
    gint64 bytes;
} ChfTuningCounts;

typedef struct {
    const ChfTuningOptions *options;
    const char *folder; /* a new or empty one; NULL only to count */
    GCancellable *cancellable;
    void (*on_progress)(const ChfTuningCounts *counts, gpointer data); /* may be NULL */
    gpointer data;
} ChfTuningExport;

/* Writes the folder whole or not at all, and refuses to write one with no example. The project
 * should be held still. */
gboolean chf_tuning_export(ChfProject *project, const ChfExperiment *experiment,
                           const ChfTuningExport *export, ChfTuningCounts *counts, GError **error);

/* chf-tuning-report.c */
/* Sentences, one to a line, on what was left out and on how to get pairs; or NULL. */
char *chf_tuning_notes(const ChfTuningCounts *counts);
char *chf_tuning_manifest(const ChfExperiment *experiment, const ChfTuningOptions *options,
                          const ChfTuningCounts *counts);

extern const char *const chf_tuning_splits[CHF_N_SPLITS];
