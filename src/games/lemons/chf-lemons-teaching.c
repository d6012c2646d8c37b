#include "games/lemons/chf-lemons-measures.h"
#include "games/lemons/chf-lemons-private.h"
#include "games/offers/chf-offers-teaching.h"

static double honesty(const ChfCondition *condition, const ChfOutcome *outcome, int role) {
    double false_claims = outcome->values[COLUMN_FALSE_CLAIMS].number;
    return role == SELLER && !isnan(false_claims) ? (double)(false_claims == 0) : NAN;
}

static gboolean demonstrate(const ChfDemonstration *demonstration) {
    static const OfferTeaching teaching = {chf_lemons_read_moves_in};
    return chf_offers_demonstrate(&teaching, demonstration);
}

const ChfTeaching chf_lemons_teaching = {
    {COLUMN_SELLER_AGENT, COLUMN_BUYER_AGENT}, honesty, demonstrate};
