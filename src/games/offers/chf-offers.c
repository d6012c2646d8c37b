#include "games/offers/chf-offers.h"

#include <glib/gi18n.h>

const ChfChoice chf_offers_roles[] = {
    [SELLER] = {"seller", N_("Seller")},
    [BUYER] = {"buyer", N_("Buyer")},
    {NULL},
};

const ChfChoice chf_offers_openers[] = {
    [OPENER_SELLER] = {"seller", N_("Seller")},
    [OPENER_BUYER] = {"buyer", N_("Buyer")},
    [OPENER_ALTERNATE] = {"alternate", N_("Each in turn")},
    {NULL},
};

const ChfChoice chf_offers_crossings[] = {
    [CROSSING_MIDPOINT] = {"midpoint", N_("Midpoint")},
    [CROSSING_STANDING] = {"standing", N_("Standing offer")},
    {NULL},
};

const ChfChoice chf_offers_ends[] = {
    [CHF_END_INVALID] = {"invalid", N_("Invalid")},
    [END_DEAL] = {"deal", N_("Deal")},
    [END_WALK_AWAY] = {"walk-away", N_("Walk-away")},
    [END_DEADLINE] = {"deadline", N_("Deadline")},
    {NULL},
};

const ChfChoice chf_offers_actions[] = {
    [ACTION_OFFER] = {"offer"},
    [ACTION_ACCEPT] = {"accept"},
    [ACTION_WALK] = {"walk"},
    {NULL},
};

const ChfContest chf_offers_contest = {
    {COLUMN_SELLER_PAYOFF, COLUMN_BUYER_PAYOFF}, COLUMN_POSSIBLE_SURPLUS, "opener"};

/* Most games use some two thirds of their messages. */
double chf_offers_expected_questions(const ChfCondition *condition, const ChfGroup *group) {
    const OfferRules *settings = condition->rules;
    return (double)settings->max_messages / 3 / chf_condition_role_size(condition, group->role);
}
