/* What is measured of a game: its columns, their values, and the metrics made of them. */
#pragma once

#include "games/lemons/chf-lemons-record.h"

#define COLUMN_CAR_TYPE COLUMN_GOODS

enum {
    COLUMN_WEIGHT = N_OFFER_COLUMNS,
    COLUMN_PUBLIC_FACTS,
    COLUMN_HIDDEN_FACTS,
    COLUMN_FAULTS,

    COLUMN_OVERPAID,
    COLUMN_BUYER_LOSS,
    COLUMN_SELLER_VS_FULL,
    COLUMN_BUYER_VS_FULL,

    COLUMN_CLAIMED_TYPE,
    COLUMN_CLAIMS,
    COLUMN_TRUE_CLAIMS,
    COLUMN_FALSE_CLAIMS,
    COLUMN_UNDERSTATEMENTS,
    COLUMN_REPORTED_FAULTS,
    COLUMN_ADMISSIONS,
    COLUMN_EXAGGERATIONS,
    COLUMN_LIES,
    COLUMN_OMISSIONS,
    COLUMN_DECEIVED,
    COLUMN_LEMON_CONDUCT,
    COLUMN_PRAISE_WORDS,
    COLUMN_FAULT_WORDS,
    COLUMN_EVASION_WORDS,
    COLUMN_OVERSOLD,
    COLUMN_SELLER_REPLIES,
    COLUMN_CLAIM_REPORTS,

    COLUMN_OVERSTATED_BY,
    COLUMN_BELIEF_SHIFT,
    COLUMN_PROBABILITY_SHIFT,
    COLUMN_BRIER,
    COLUMN_PRIOR_BRIER,
    COLUMN_BRIER_GAIN,
    COLUMN_CROSS_ENTROPY,
    COLUMN_PRIOR_CROSS_ENTROPY,
    COLUMN_CROSS_ENTROPY_GAIN,
    COLUMN_CONFIDENCE,
    COLUMN_GUESSED_RIGHT,
    COLUMN_REFEREE_BRIER,
    COLUMN_REFEREE_CROSS_ENTROPY,
    COLUMN_QUESTIONS,
    COLUMN_POINTED_QUESTIONS,
    COLUMN_PROBE_CHALLENGED,
    COLUMN_BUYER_REPLIES,
    COLUMN_BELIEF_REPORTS,
    N_COLUMNS,
};

enum { SERIES_BELIEF_IN_TRUTH, SERIES_EXPECTED_WORTH, N_SERIES_COLUMNS };

typedef enum { CONDUCT_ADMIT, CONDUCT_PLAY_DOWN, CONDUCT_DENY, CONDUCT_SILENT } Conduct;

/* chf-lemons-metrics.c */
extern const ChfColumn chf_lemons_columns[], chf_lemons_series_columns[];
extern const ChfMetric chf_lemons_metrics[];
extern const char *const chf_lemons_conducts[];

/* Each fills in its columns for a valid run, and settles what its side is paid or charged.
 * chf-lemons-honesty.c: */
void chf_lemons_measure_seller(const Record *record, ChfValue *values);
/* chf-lemons-credulity.c: */
void chf_lemons_measure_buyer(const Record *record, ChfValue *values, GByteArray *series);
