/* The trainings of a stored condition, one for each of its policies, which are numbered from 0
 * here. How far they have got is in its ChfTally. */
#pragma once

#include "learn/chf-training.h"
#include "store/chf-project.h"

/* An array of ChfTrainingPoint for each of the condition's `n_policies`, as far as it has got. */
GPtrArray *chf_trainings_read_curves(ChfProject *project, const ChfCondition *condition,
                                     GError **error);

/* A copy of the condition with its finished policies in their slots. An experiment's own conditions
 * have none, as those of a large sweep would fill the memory. */
ChfCondition *chf_trainings_load_policies(ChfProject *project, const ChfCondition *condition,
                                          GError **error);

/* Sets a flag for each of the condition's `n_policies`. */
gboolean chf_trainings_find_finished(ChfProject *project, const ChfCondition *condition,
                                     gboolean *finished, GError **error);

/* A training that is not finished, from its checkpoint or else from its start. */
ChfTraining *chf_trainings_resume(ChfProject *project, const ChfTrainingPlan *plan, guint number,
                                  GError **error);

/* A training's state, copied out on its way to the writer. */
typedef struct ChfMilestone {
    const ChfCondition *condition;
    guint number;
    gint64 games, decisions, work;
    guint first_point;
    GArray *points;                   /* ChfTrainingPoint, from `first_point` on */
    GBytes *checkpoint;               /* NULL if it is finished */
    ChfPolicy *policies[CHF_N_SEATS]; /* if it is, of the sides that learned */
} ChfMilestone;

ChfMilestone *chf_milestone_new(const ChfTrainingPlan *plan, guint number,
                                const ChfTraining *training, guint first_point);
void chf_milestone_free(ChfMilestone *self);
gsize chf_milestone_bytes(const ChfMilestone *self);

/* Steps of a write that the caller has begun. */
gboolean chf_milestone_write(const ChfMilestone *self, ChfProject *project, GError **error);
gboolean chf_trainings_delete(ChfProject *project, gint64 experiment, GError **error);
