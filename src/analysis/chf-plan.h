/* What running a design would take, and what it might show. */
#pragma once

#include "analysis/chf-results.h"

#include <gio/gio.h>

typedef struct {
    double calls;             /* a rough count, without re-asks */
    double low_usd, high_usd; /* for short and for long calls; NAN where a price is unknown */
    gint64 trainings, training_games, training_work; /* as a ChfTally counts them at the end */
} ChfPlan;

ChfPlan chf_plan_estimate(const ChfDesign *design);
/* Without the calls, and so for a scoring pass too. */
ChfPlan chf_plan_count_trainings(const ChfDesign *design);
void chf_plan_add_trainings(ChfPlan *plan, const ChfCondition *condition);

/* Roughly how long its trainings take, in seconds on all cores, from a fraction of a
 * second of some of them. */
double chf_plan_time_training(const ChfDesign *design, GCancellable *cancellable);

/* The conditions that a pilot of about so many runs plays, borrowed from a design in which a model
 * plays. Sets `replications` to the runs of each. */
GPtrArray *chf_plan_pilot(const ChfDesign *design, guint runs, gint64 *replications);

/* The main chart's data from a fraction of a second's play, with scripts standing in.
 * Of many conditions it takes an even spread. */
ChfResults *chf_plan_preview(const ChfDesign *design, GCancellable *cancellable, GError **error);

/* The condition with scripted agents in the place of its models, and of learners that train. */
ChfCondition *chf_plan_stand_in(const ChfCondition *condition, GError **error);
