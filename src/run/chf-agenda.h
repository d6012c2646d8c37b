/* The runs that an experiment still lacks, handed out oldest replication first across its
 * conditions, so that an experiment stopped early has balanced cells. Thread-safe. */
#pragma once

#include "store/chf-experiment.h"
#include "store/chf-runs.h"

typedef struct ChfAgenda ChfAgenda;

/* Who plays a condition's runs: scripts alone, some model, or a person. */
typedef enum { CHF_LANE_SCRIPTS, CHF_LANE_MODELS, CHF_LANE_PERSON } ChfLane;

typedef struct {
    const ChfCondition *condition;
    ChfRange replications;
    gint64 number, count; /* of a person's game, among that participant's */
    gboolean has_journal; /* there may be calls from an earlier start */
    guint cell;           /* the agenda's own */
} ChfAssignment;

/* The ChfRanges that a condition lacks. A scoring pass lacks only runs that estimates would count:
 * those in the unbroken prefix of its subject's. */
GArray *chf_agenda_missing(ChfProject *project, const ChfExperiment *experiment, guint cell,
                           GError **error);

ChfAgenda *chf_agenda_new(ChfProject *project, const ChfExperiment *experiment, GError **error);
void chf_agenda_free(ChfAgenda *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfAgenda, chf_agenda_free)

/* How many runs are left. */
gint64 chf_agenda_count(ChfAgenda *self, ChfLane lane);

/* One run with models, or as many scripted runs as take some milliseconds. FALSE if none is left.
 * People take their turns one after another, and meet a replication's conditions in random order.
 */
gboolean chf_agenda_take(ChfAgenda *self, ChfLane lane, ChfAssignment *assignment);

/* Tells how long a scripted assignment took, which sizes the next. */
void chf_agenda_report(ChfAgenda *self, const ChfAssignment *assignment, gint64 microseconds);
