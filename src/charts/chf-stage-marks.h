/* The stages of a training, on a chart against training games. */
#pragma once

#include "charts/chf-recipe-private.h"
#include "learn/chf-training.h"

/* "Self-play", "Round 2: Buyer trains" */
char *chf_stage_describe(const ChfGame *game, ChfStageSpan span);

/* Only if the marks are true of every condition on show. The x axis must have its ends. */
void chf_draft_mark_stages(ChfDraft *self);
