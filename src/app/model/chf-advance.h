/* How far an experiment or a condition has got. Training and runs go at speeds that have nothing
 * to do with each other, so it is of the training while any is left, and then of the runs. */
#pragma once

#include "store/chf-tally.h"

/* What a tally's `trained` and `trained_work` come to in the end. */
typedef struct {
    gint64 trainings, work;
} ChfTrainingLoad;

ChfTrainingLoad chf_training_load_of(const ChfCondition *condition);
ChfTrainingLoad chf_training_load_of_design(const ChfDesign *design);

/* "Training 40%: 1 of 5 policies done"; NULL where nobody trains. */
char *chf_training_load_describe(ChfTrainingLoad load, const ChfTally *tally);

typedef struct {
    gboolean is_training;
    gint64 done, planned;
} ChfAdvance;

ChfAdvance chf_advance_of(const ChfTally *tally, ChfTrainingLoad load, gint64 planned_runs);
double chf_advance_fraction(ChfAdvance progress);

/* From where and when the speed is measured. */
typedef struct {
    ChfAdvance start;
    gint64 started_at;
} ChfHeadway;

void chf_headway_start(ChfHeadway *self, ChfAdvance now);
/* Starts again if the training has just ended. */
void chf_headway_note(ChfHeadway *self, ChfAdvance now);
/* NAN until there has been some. */
double chf_headway_seconds_left(const ChfHeadway *self, ChfAdvance now);
