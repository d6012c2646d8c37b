/* Checks an experiment's stored trainings, offline. */
#pragma once

#include "store/chf-experiment.h"

typedef struct {
    gint64 finished, repeated; /* trainings */
    gint64 unfinished;         /* that were begun */
} ChfRetraining;

/* Reads every curve, policy and checkpoint, and repeats finished trainings from their seeds, on all
 * cores: each condition's first, then its second and so on, as many as fit in `most_games`. Fails
 * with CHF_ERROR_MISMATCH if one gives another curve or policy than is stored. */
gboolean chf_retrain(ChfProject *project, const ChfExperiment *experiment, gint64 most_games,
                     ChfRetraining *covered, GError **error);
