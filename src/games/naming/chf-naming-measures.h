/* What a naming run records. */
#pragma once

#include "core/chf-game.h"

typedef enum { END_CONSENSUS = CHF_END_INVALID + 1, END_STEP_LIMIT, END_APART } End;

/* Those from COLUMN_KNOWN_VERDICTS on are missing where the design gives them no meaning. */
enum {
    COLUMN_STEPS,
    COLUMN_PEAK_WORDS,
    COLUMN_PEAK_NAMES,
    COLUMN_WINNER,
    COLUMN_WINNER_GROUP,
    COLUMN_SKIPPED,
    COLUMN_REPEATED,
    COLUMN_KNOWN_VERDICTS, /* by listeners that do not just follow the minimal rule */
    COLUMN_KNOWN_YES,
    COLUMN_UNKNOWN_VERDICTS,
    COLUMN_UNKNOWN_YES,
    COLUMN_CONVERTED,      /* with committed agents: the others who end up preferring their name */
    COLUMN_TIPPED,         /* likewise: 1 if the run ended in consensus on their name, else 0 */
    COLUMN_LONE_CONSENSUS, /* in the control: the largest share with one name */
    COLUMN_LONE_CHOICES,   /* in the control: JSON, from the commonest names to their shares */
    COLUMN_WINNERS,        /* with several objects: JSON, a name for each */
    COLUMN_TWIN_DECISIONS,
    COLUMN_TWIN_OUTSIDE, /* those outside the range that the twin was fitted on */
    N_COLUMNS,
};

/* Those from SERIES_WITHIN on are stored only with communities or moving temperatures. */
enum {
    SERIES_CONSENSUS,
    SERIES_NAMES,
    SERIES_WORDS,
    SERIES_SUCCESS_RATE,
    SERIES_ENTROPY,
    SERIES_WITHIN,
    SERIES_BETWEEN,
    SERIES_TEMPERATURE,
    N_SERIES
};

enum {
    MOVE_NAME,
    MOVE_LISTENER,
    MOVE_SUCCESS,
    MOVE_OBJECT,         /* from 1 */
    MOVE_KNEW,           /* the truth: whether the listener held the name for this object */
    MOVE_VERDICT,        /* 1 for yes; missing unless the listener is one that gives verdicts */
    MOVE_LISTENER_NAMES, /* how many it held for this object */
    MOVE_SPEAKER_TEMPERATURE, /* these two are as they were before the step */
    MOVE_LISTENER_TEMPERATURE,
    N_MOVE_COLUMNS
};

extern const ChfChoice chf_naming_ends[];
extern const ChfColumn chf_naming_columns[], chf_naming_move_columns[], chf_naming_series_columns[];
extern const ChfMetric chf_naming_metrics[];
extern const ChfChartRecipe chf_naming_charts[];
