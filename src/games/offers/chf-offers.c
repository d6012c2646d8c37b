#include "games/offers/chf-offers.h"

#include "core/chf-error.h"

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

const ChfChoice chf_offers_protocols[] = {
    [PROTOCOL_ALTERNATING] = {"alternating", N_("In turn")},
    [PROTOCOL_SIMULTANEOUS] = {"simultaneous", N_("Both at once")},
    {NULL},
};

const ChfChoice chf_offers_histories[] = {
    [HISTORY_WHOLE] = {"whole", N_("All of it")},
    [HISTORY_LAST] = {"last", N_("The last few messages")},
    [HISTORY_SUMMARY] = {"summary", N_("A referee’s summary")},
    {NULL},
};

const ChfChoice chf_offers_tools[] = {
    [TOOL_REPORT] = {"report", N_("Market report")},
    [TOOL_INSPECTION] = {"inspection", N_("Inspection")},
    {NULL},
};

/* clang-format off */
#define PLAYED_ENDS \
    [CHF_END_INVALID] = {"invalid", N_("Invalid")}, \
    [END_DEAL] = {"deal", N_("Deal")}, \
    [END_WALK_AWAY] = {"walk-away", N_("Walk-away")}, \
    [END_DEADLINE] = {"deadline", N_("Deadline")}, \
    [END_STANDSTILL] = {"standstill", N_("Standstill")}
/* clang-format on */

const ChfChoice chf_offers_ends[] = {PLAYED_ENDS, {NULL}};

const ChfChoice chf_offers_importable_ends[] = {
    PLAYED_ENDS,
    [END_NO_DEAL] = {"no-deal", N_("No deal")},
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

/* Most games use some two thirds of their messages, and an agent may buy about half the tools. */
double chf_offers_expected_questions(const ChfCondition *condition, const ChfGroup *group) {
    const OfferRules *rules = condition->rules;
    double questions = (double)chf_offers_max_turns(rules) / 3;
    questions = is_in_rounds(rules) ? fmax(1, questions) : questions;
    for (Tool tool = 0; tool < N_TOOLS; tool++) {
        questions += isnan(rules->tool_price[tool]) ? 0 : 0.5;
    }
    return questions / chf_condition_role_size(condition, group->role);
}

gboolean chf_offers_check(const ChfCondition *condition, GError **error) {
    OfferRules *rules = condition->rules;
    const ChfParam *listed = condition->game->rules;
    if (chf_params_find(listed, "discount") == NULL) {
        rules->discount = 1;
    }
    if (chf_params_find(listed, "min_price") == NULL) {
        rules->min_price = rules->max_price = NAN;
    }
    if (chf_params_find(listed, "report_price") == NULL) {
        rules->tool_price[TOOL_REPORT] = rules->tool_price[TOOL_INSPECTION] = NAN;
    }
    if (rules->min_price >= rules->max_price) {
        return chf_refuse_key(error, "rules.max_price", _("it must be above the lowest price"));
    }
    return chf_offers_check_prompts(condition, error);
}
