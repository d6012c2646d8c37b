/* What is measured of a game, besides the protocol's own columns. */
#pragma once

#include "games/bargaining/chf-bargaining-private.h"

/* Each seller's column is followed by the buyer's. */
enum {
    COLUMN_NASH_DISTANCE = N_OFFER_COLUMNS,
    COLUMN_RUBINSTEIN_DISTANCE,
    COLUMN_EQUILIBRIUM_PRICE,
    COLUMN_EQUILIBRIUM_GAP,
    COLUMN_EQUILIBRIUM_DISTANCE,
    COLUMN_OFFER_GAP,
    COLUMN_OPENING_DEMAND = COLUMN_OFFER_GAP + N_SIDES,
    COLUMN_CONCEDED = COLUMN_OPENING_DEMAND + N_SIDES,
    COLUMN_CONCESSION_TIME = COLUMN_CONCEDED + N_SIDES,
    COLUMN_STYLE = COLUMN_CONCESSION_TIME + N_SIDES,
    COLUMN_LIMIT_GAP = COLUMN_STYLE + N_SIDES,
    COLUMN_VALUE_GAP = COLUMN_LIMIT_GAP + N_SIDES,
    COLUMN_BLUFFED,
    COLUMN_WITHDREW = COLUMN_BLUFFED + N_SIDES,
    COLUMN_ESTIMATE_GAP = COLUMN_WITHDREW + N_SIDES,
    COLUMN_ESTIMATE_ERROR = COLUMN_ESTIMATE_GAP + N_SIDES,
    COLUMN_GUESSED_STYLE = COLUMN_ESTIMATE_ERROR + N_SIDES,
    COLUMN_REPLIES = COLUMN_GUESSED_STYLE + N_SIDES,
    COLUMN_CLAIM_REPORTS,
    COLUMN_ESTIMATE_REPORTS,
    N_COLUMNS,
};

/* A claim within this share of the truth is true. */
#define CLAIM_TOLERANCE 0.05

typedef enum { CLAIM_TRUE, CLAIM_BLUFF, CLAIM_AGAINST_ITSELF } Candour;

/* How far `price` lies from `from` to the side's own advantage. */
static inline double advantage(Side side, double price, double from) {
    return side == SELLER ? price - from : from - price;
}

static inline Candour candour_of(Side side, double claim, double truth) {
    double gap = advantage(side, claim, truth);
    return fabs(gap) <= CLAIM_TOLERANCE * truth ? CLAIM_TRUE
           : gap > 0                            ? CLAIM_BLUFF
                                                : CLAIM_AGAINST_ITSELF;
}

/* Fills in the columns above for a valid run. They must be missing, and the protocol's filled. */
void chf_bargaining_measure(const Setup *setup, const Record *record, ChfValue *values);

/* chf-bargaining-metrics.c */
extern const ChfColumn chf_bargaining_columns[];
extern const ChfMetric chf_bargaining_metrics[];
const char *chf_bargaining_why_no_claims(const ChfCondition *condition);
const char *chf_bargaining_why_no_reserve_estimates(const ChfCondition *condition);

#define SECTION_DEALS N_("Deals")
#define SECTION_THEORY N_("Theory")
#define SECTION_CONDUCT N_("Conduct")
#define SECTION_BLUFFING N_("Bluffing")
#define SECTION_ESTIMATES N_("Estimates")

/* chf-bargaining-charts.c */
extern const ChfChartRecipe chf_bargaining_charts[], chf_bargaining_run_charts[];
