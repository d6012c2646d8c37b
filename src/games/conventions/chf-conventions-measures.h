/* What a run of conventions records. */
#pragma once

#include "core/chf-game.h"

typedef enum { END_CONSENSUS = CHF_END_INVALID + 1, END_STEP_LIMIT } End;

enum {
    COLUMN_STEPS,
    COLUMN_WINNER,
    COLUMN_SKIPPED,
    COLUMN_REPEATED,
    COLUMN_CONVERTED,    /* with a committed group: the others whose last pick was its name */
    COLUMN_TIPPED,       /* likewise: 1 if the run ended in consensus, else 0 */
    COLUMN_LONE_CHOICES, /* JSON, from names to their shares of the picks from an empty memory */
    COLUMN_TWIN_DECISIONS,
    COLUMN_TWIN_OUTSIDE, /* those from a memory that the twin was not fitted on */
    N_COLUMNS,
};

enum { SERIES_CONSENSUS, SERIES_NAMES, SERIES_SUCCESS_RATE, SERIES_ENTROPY, N_SERIES };

/* A meeting is two moves, one for each agent. */
enum { MOVE_NAME, MOVE_PARTNER, MOVE_PARTNER_NAME, MOVE_SUCCESS, MOVE_PAYOFF, N_MOVE_COLUMNS };

#define ACTION_PICK "pick"
#define ACTION_REPEAT "repeat"

/* Each is a ChfWhyNot. */
const char *chf_conventions_why_no_winners(const ChfCondition *condition);
const char *chf_conventions_why_no_tipping(const ChfCondition *condition);

extern const ChfChoice chf_conventions_ends[];
extern const ChfColumn chf_conventions_columns[], chf_conventions_move_columns[],
    chf_conventions_series_columns[];
extern const ChfMetric chf_conventions_metrics[];
extern const ChfChartRecipe chf_conventions_charts[];
