#include "app/model/chf-advance.h"

#include "analysis/chf-plan.h"

#include <glib/gi18n.h>
#include <math.h>

ChfTrainingLoad chf_training_load_of(const ChfCondition *condition) {
    ChfPlan plan = {0};
    chf_plan_add_trainings(&plan, condition);
    return (ChfTrainingLoad){plan.trainings, plan.training_work};
}

ChfTrainingLoad chf_training_load_of_design(const ChfDesign *design) {
    ChfPlan plan = chf_plan_count_trainings(design);
    return (ChfTrainingLoad){plan.trainings, plan.training_work};
}

char *chf_training_load_describe(ChfTrainingLoad load, const ChfTally *tally) {
    if (load.trainings == 0) {
        return NULL;
    }
    return tally->trained < load.trainings
               ? g_strdup_printf(_("Training: %.0f%%, %'ld of %'ld done"),
                                 floor(100 * chf_advance_fraction(chf_advance_of(tally, load, 0))),
                                 (long)tally->trained, (long)load.trainings)
               : g_strdup_printf(_("Training: %'ld of %'ld done"), (long)tally->trained,
                                 (long)load.trainings);
}

ChfAdvance chf_advance_of(const ChfTally *tally, ChfTrainingLoad load, gint64 planned_runs) {
    return tally->trained < load.trainings
               ? (ChfAdvance){TRUE, MIN(tally->trained_work, load.work - 1), load.work}
               : (ChfAdvance){FALSE, tally->finished, planned_runs};
}

double chf_advance_fraction(ChfAdvance progress) {
    return (double)progress.done / (double)MAX(progress.planned, 1);
}

void chf_headway_start(ChfHeadway *self, ChfAdvance now) {
    *self = (ChfHeadway){now, g_get_monotonic_time()};
}

void chf_headway_note(ChfHeadway *self, ChfAdvance now) {
    if (now.is_training != self->start.is_training) {
        chf_headway_start(self, now);
    }
}

double chf_headway_seconds_left(const ChfHeadway *self, ChfAdvance now) {
    double seconds = (double)(g_get_monotonic_time() - self->started_at) / G_USEC_PER_SEC;
    return now.done > self->start.done
               ? seconds * (double)(now.planned - now.done) / (double)(now.done - self->start.done)
               : NAN;
}
