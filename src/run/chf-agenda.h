/* The runs that an experiment still lacks, handed out oldest replication first across its
 * conditions, so that an experiment stopped early has balanced cells. A condition's runs wait for
 * all its trainings. Thread-safe. */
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
    guint policy;         /* of a training */
    gboolean has_journal; /* there may be calls from an earlier start */
    guint cell;           /* the agenda's own */
} ChfAssignment;

/* The ChfRanges that a condition lacks. A scoring pass lacks only runs that estimates would count:
 * those in the unbroken prefix of its subject's. A shard lacks only its own. */
GArray *chf_agenda_missing(ChfProject *project, const ChfExperiment *experiment, guint cell,
                           GError **error);

ChfAgenda *chf_agenda_new(ChfProject *project, const ChfExperiment *experiment, GError **error);
void chf_agenda_free(ChfAgenda *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfAgenda, chf_agenda_free)

/* How many runs are left. */
gint64 chf_agenda_count(ChfAgenda *self, ChfLane lane);

/* One run with models, or as many scripted runs as take some milliseconds. FALSE if none is ready.
 * People take their turns one after another, and meet a replication's conditions in random order.
 */
gboolean chf_agenda_take(ChfAgenda *self, ChfLane lane, ChfAssignment *assignment);

/* Tells how long a scripted assignment took, which sizes the next. */
void chf_agenda_report(ChfAgenda *self, const ChfAssignment *assignment, gint64 microseconds);

/* How many trainings have not been handed out. */
gint64 chf_agenda_count_trainings(ChfAgenda *self);

/* One condition's after another's, so that the first runs come early. FALSE if none is left. */
gboolean chf_agenda_take_training(ChfAgenda *self, ChfAssignment *training);

/* Tells that a training's policies are stored. TRUE if its condition's runs are now ready. */
gboolean chf_agenda_report_trained(ChfAgenda *self, const ChfAssignment *training);
