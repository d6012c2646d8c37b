/* Takes one training on from where the project has it, and says when there is something to store.
 */
#pragma once

#include "store/chf-trainings.h"

typedef struct ChfCoach ChfCoach;

ChfCoach *chf_coach_new(ChfProject *project, const ChfCondition *condition, guint number,
                        GError **error);
void chf_coach_free(ChfCoach *self);

/* Trains for about so long. Gives a milestone about once a second, and at the end; else NULL. */
ChfMilestone *chf_coach_advance(ChfCoach *self, gint64 microseconds);

/* NULL if nothing has been learned since the last. */
ChfMilestone *chf_coach_take_milestone(ChfCoach *self);
