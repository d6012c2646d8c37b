#include "run/chf-coach.h"

#include "learn/chf-learner-plan.h"

#define MICROSECONDS_BETWEEN_MILESTONES 1000000

struct ChfCoach {
    ChfTrainingPlan plan;
    guint number;
    ChfTraining *training;
    /* As of the last milestone. */
    guint n_points; /* 0 before the first, which so stores the whole curve */
    gint64 stored_at;
    gboolean has_news;
};

static void note_stored(ChfCoach *self) {
    self->stored_at = g_get_monotonic_time();
    self->has_news = FALSE;
}

ChfCoach *chf_coach_new(ChfProject *project, const ChfCondition *condition, guint number,
                        GError **error) {
    g_autofree ChfCoach *self = g_new0(ChfCoach, 1);
    self->plan = chf_training_plan_of(condition, number);
    self->number = number;
    self->training = chf_trainings_resume(project, &self->plan, number, error);
    if (self->training == NULL) {
        return NULL;
    }
    note_stored(self);
    return g_steal_pointer(&self);
}

void chf_coach_free(ChfCoach *self) {
    chf_training_free(self->training);
    g_free(self);
}

ChfMilestone *chf_coach_take_milestone(ChfCoach *self) {
    if (!self->has_news) {
        return NULL;
    }
    ChfMilestone *milestone =
        chf_milestone_new(&self->plan, self->number, self->training, self->n_points);
    self->n_points += milestone->points->len;
    note_stored(self);
    return milestone;
}

ChfMilestone *chf_coach_advance(ChfCoach *self, gint64 microseconds) {
    gint64 until = g_get_monotonic_time() + microseconds;
    while (chf_training_step(self->training) && g_get_monotonic_time() < until) {
    }
    self->has_news = TRUE;
    return chf_training_is_finished(self->training) ||
                   g_get_monotonic_time() - self->stored_at >= MICROSECONDS_BETWEEN_MILESTONES
               ? chf_coach_take_milestone(self)
               : NULL;
}
