/* What a training does, in order. It follows from the settings alone. */
#pragma once

#include "learn/chf-training.h"

typedef enum {
    CHF_LEG_SURVEY,   /* the first policies play, for the first point */
    CHF_LEG_LEARNING, /* from one point to the next */
    CHF_LEG_RESPONSE, /* a best response trains */
    CHF_LEG_TRIAL,    /* each game is played twice: by that, and by the holder of its seat */
} ChfLegKind;

typedef struct {
    ChfLegKind kind;
    gint64 games;
    ChfStageSpan span;
    gint64 games_before; /* trained for in the legs before it */
    gint64 work_before;
    guint point; /* the place of the point that it serves */
    int target;  /* the side that a best response is to */
} ChfLeg;

static inline gint64 chf_leg_work(const ChfLeg *leg, gint64 games) {
    return leg->kind == CHF_LEG_TRIAL ? 2 * games : games;
}

/* Of ChfLeg. One of no games comes last, and has the totals. */
GArray *chf_schedule_new(const ChfTrainingPlan *plan);

/* For the settings that are the whole training's: the first learner's. */
ChfTrainingSettings chf_schedule_shared_settings(const ChfTrainingPlan *plan);
