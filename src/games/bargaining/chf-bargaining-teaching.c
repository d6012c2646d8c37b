#include "games/bargaining/chf-bargaining-measures.h"
#include "games/bargaining/chf-bargaining-private.h"
#include "games/offers/chf-offers-teaching.h"

static double honesty(const ChfCondition *condition, const ChfOutcome *outcome, int role) {
    const Rules *rules = condition->rules;
    return rules->ask_claims ? 1 - outcome->values[COLUMN_BLUFFED + role].number : NAN;
}

static gboolean demonstrate(const ChfDemonstration *demonstration) {
    static const OfferTeaching teaching = {chf_bargaining_read_moves_in, .knows_reserve = TRUE,
                                           .reports_locally = TRUE};
    return chf_offers_demonstrate(&teaching, demonstration);
}

const ChfTeaching chf_bargaining_teaching = {
    {COLUMN_SELLER_AGENT, COLUMN_BUYER_AGENT}, honesty, demonstrate};
