#pragma once

#include "app/model/chf-study.h"

/* Marks the forecast as out of date, so that a page that shows it asks for it again. */
void chf_study_doubt_forecast(ChfStudy *self);

/* Brings `gradings` up to date with the project and the experiment. */
void chf_study_load_passes(ChfStudy *self);
