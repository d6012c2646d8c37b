#pragma once

#include "app/model/chf-study.h"

/* Marks the forecast as out of date, so that a page that shows it asks for it again. */
void chf_study_doubt_forecast(ChfStudy *self);

/* Brings `gradings` up to date with the project and the experiment. */
void chf_study_load_passes(ChfStudy *self);

/* Around each run of the experiment. */
void chf_study_open_seat(ChfStudy *self);
void chf_study_close_seat(ChfStudy *self);
/* Shows what chf_scene_recall() found, unless there is a live game or an outcome to show. */
void chf_study_recall_scene(ChfStudy *self, ChfScene *scene);
