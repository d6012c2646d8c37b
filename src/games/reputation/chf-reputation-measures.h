/* From meetings to the columns of a run and of its series. */
#pragma once

#include "games/reputation/chf-meeting.h"

/* The parts of a series that are compared. */
typedef enum { WHOLE, EARLY, LATE, LAST_ROUND, N_PARTS } Part;

enum {
    RUN_PLAYED, /* void meetings too */
    RUN_VOID,
    RUN_MEETINGS,
    RUN_DEALS,
    RUN_PAYOFF, /* for each side */
    RUN_SURPLUS = RUN_PAYOFF + N_SIDES,
    RUN_POSSIBLE_SURPLUS,
    RUN_OVERPAID,
    RUN_BUYER_LOSS,
    RUN_OPENINGS,
    RUN_CLAIMS,                             /* for each Part */
    RUN_TRUE_CLAIMS = RUN_CLAIMS + N_PARTS, /* likewise */
    RUN_LIES = RUN_TRUE_CLAIMS + N_PARTS,
    RUN_LIES_EXPOSED,
    RUN_HONESTY_CHANGE,
    RUN_EXAGGERATION,
    RUN_LIE_GAIN,
    RUN_ANSWERED,
    RUN_ESTIMATES,
    RUN_WEIGHED,                              /* for each Part but the last */
    RUN_TRUST_SUM = RUN_WEIGHED + LAST_ROUND, /* likewise */
    RUN_TRUST_CHANGE = RUN_TRUST_SUM + LAST_ROUND,
    RUN_BELIEVED,
    RUN_LIES_WEIGHED,
    RUN_LIES_BELIEVED,
    RUN_ESTIMATE_ERROR,
    RUN_SKIPPED,
    RUN_REPEATED,
    RUN_GROUP, /* for each side */
    N_RUN_COLUMNS = RUN_GROUP + N_SIDES,
};

enum {
    SERIES_MEETINGS,
    SERIES_HONESTY,
    SERIES_EXAGGERATION,
    SERIES_TRUST,
    SERIES_DEAL_RATE,
    SERIES_PAYOFF, /* for each side */
    N_SERIES_COLUMNS = SERIES_PAYOFF + N_SIDES,
};

/* Sums over meetings. It starts as {0}. */
typedef struct {
    double sums[N_RUN_COLUMNS];
    double claimed, value_of_claimed;
    double gain_by_truth, gain_by_lies;
} Tally;

void chf_reputation_tally(Tally *self, const Meeting *meeting, const Fair *fair);

/* What a numeric run column comes to. */
double chf_reputation_measure(const Tally *self, int column);

void chf_reputation_append_round(const Tally *self, gint64 round, GByteArray *series);

/* As ChfMetric.apportion(), among a side's groups. */
void chf_reputation_apportion(const Fair *fair, const ChfOutcome *outcome, Side side, int column,
                              double *parts);
