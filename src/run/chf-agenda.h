/* The runs that an experiment still lacks, handed out oldest replication first across its
 * conditions, so that an experiment stopped early has balanced cells. Thread-safe. */
#pragma once

#include "store/chf-experiment.h"
#include "store/chf-runs.h"

typedef struct ChfAgenda ChfAgenda;

typedef struct {
    const ChfCondition *condition;
    ChfRange replications;
    gboolean has_journal; /* there may be calls from an earlier start */
    guint cell;           /* the agenda's own */
} ChfAssignment;

/* The ChfRanges that a condition lacks. A scoring pass lacks only runs that estimates would count:
 * those in the unbroken prefix of its subject's. */
GArray *chf_agenda_missing(ChfProject *project, const ChfExperiment *experiment, guint cell,
                           GError **error);

ChfAgenda *chf_agenda_new(ChfProject *project, const ChfExperiment *experiment, GError **error);
void chf_agenda_free(ChfAgenda *self);

/* How many runs are left in the conditions with, or without, models. */
gint64 chf_agenda_count(ChfAgenda *self, gboolean with_models);

/* One run with models, or as many scripted runs as take some milliseconds. FALSE if none is left.
 */
gboolean chf_agenda_take(ChfAgenda *self, gboolean with_models, ChfAssignment *assignment);

/* Tells how long a scripted assignment took, which sizes the next. */
void chf_agenda_report(ChfAgenda *self, const ChfAssignment *assignment, gint64 microseconds);
