/* Scoring a run, as a game that is in no list, so that it is scheduled, journaled, capped and
 * replayed by the code that does so for play. Its one agent is the judge. */
#pragma once

#include "scoring/chf-sheet.h"

#define CHF_MAX_VERDICTS_PER_CALL 32

/* After CHF_END_INVALID, which is that of a run that was invalid itself. */
enum { CHF_SCORING_SCORED = 1, CHF_SCORING_UNSCORED, CHF_SCORING_TOO_LONG };

/* Its one column: chf_sheet_write_labels(), as text. */
#define CHF_SCORING_VERDICTS 0

/* All of it is borrowed. */
typedef struct {
    const ChfExperiment *subject;
    const ChfCondition *condition; /* the subject's */
    const ChfRubric *rubric;
    guint verdicts_per_call;
} ChfScoringRules;

extern const ChfGame chf_scoring_game;

/* For ChfExperiment.fetch. */
gboolean chf_scoring_fetch(gpointer state, ChfProject *project, gint64 replication, GError **error);
