/* Where the protocol's settings are idle, and its metrics without meaning. */
#include "games/offers/chf-offers-descriptors.h"

#include "core/chf-learner.h"
#include "games/offers/chf-offers-tactics.h"

const char *chf_offers_idle_in_rounds(const ChfCondition *condition, const ChfGroup *owner) {
    return is_in_rounds(condition->rules) ? N_("both sides bid at once, in rounds") : NULL;
}

const char *chf_offers_idle_in_turns(const ChfCondition *condition, const ChfGroup *owner) {
    return is_in_rounds(condition->rules) ? NULL : N_("the sides take turns");
}

const char *chf_offers_idle_among_scripts(const ChfCondition *condition, const ChfGroup *owner) {
    return chf_condition_learner(condition, CHF_ALL_ROLES) != NULL
               ? NULL
               : chf_idle_without_models(condition, owner);
}

const char *chf_offers_idle_discount(const ChfCondition *condition, const ChfGroup *owner) {
    return chf_offers_max_turns(condition->rules) > 2 ? NULL
                                                      : N_("there is no message after the second");
}

const char *chf_offers_idle_standstill(const ChfCondition *condition, const ChfGroup *owner) {
    return chf_offers_max_turns(condition->rules) > 4
               ? NULL
               : N_("the deadline comes as soon as both sides could repeat an offer");
}

const char *chf_offers_idle_history(const ChfCondition *condition, const ChfGroup *owner) {
    const OfferRules *rules = condition->rules;
    return chf_offers_max_turns(rules) > (is_in_rounds(rules) ? 4 : 2)
               ? chf_offers_idle_among_scripts(condition, owner)
               : N_("the game is too short for any message to be left out");
}

const char *chf_offers_idle_history_length(const ChfCondition *condition, const ChfGroup *owner) {
    const OfferRules *rules = condition->rules;
    return rules->history == HISTORY_LAST ? chf_offers_idle_history(condition, owner)
                                          : N_("the history is not cut to its last few messages");
}

static const char *idle_price(const ChfCondition *condition, Tool tool) {
    return chf_tactics_want(condition, SELLER, tool) || chf_tactics_want(condition, BUYER, tool)
               ? NULL
               : N_("no agent here ever buys this tool");
}

static const char *idle_noise(const ChfCondition *condition, Tool tool) {
    const OfferRules *rules = condition->rules;
    return isnan(rules->tool_price[tool]) ? N_("this tool is not on offer")
                                          : idle_price(condition, tool);
}

const char *chf_offers_idle_report_price(const ChfCondition *condition, const ChfGroup *owner) {
    return idle_price(condition, TOOL_REPORT);
}

const char *chf_offers_idle_report_noise(const ChfCondition *condition, const ChfGroup *owner) {
    return idle_noise(condition, TOOL_REPORT);
}

const char *chf_offers_idle_inspection_price(const ChfCondition *condition, const ChfGroup *owner) {
    return idle_price(condition, TOOL_INSPECTION);
}

const char *chf_offers_idle_inspection_noise(const ChfCondition *condition, const ChfGroup *owner) {
    return idle_noise(condition, TOOL_INSPECTION);
}

const char *chf_offers_without_tools(const ChfCondition *condition) {
    return has_tools(condition->rules) ? NULL : N_("no tool is on offer");
}

static gboolean may_buy(const ChfCondition *condition, Side side, Tool tool) {
    const OfferRules *rules = condition->rules;
    return !isnan(rules->tool_price[tool]) && chf_tactics_want(condition, side, tool);
}

const char *chf_offers_without_seller_tools(const ChfCondition *condition) {
    return may_buy(condition, SELLER, TOOL_REPORT) || may_buy(condition, SELLER, TOOL_INSPECTION)
               ? NULL
               : N_("no seller can buy a tool");
}

const char *chf_offers_without_buyer_tools(const ChfCondition *condition) {
    return may_buy(condition, BUYER, TOOL_REPORT) || may_buy(condition, BUYER, TOOL_INSPECTION)
               ? NULL
               : N_("no buyer can buy a tool");
}

const char *chf_offers_without_reports(const ChfCondition *condition) {
    const OfferRules *rules = condition->rules;
    return isnan(rules->tool_price[TOOL_REPORT]) ? N_("no market report is on offer") : NULL;
}

const char *chf_offers_without_inspections(const ChfCondition *condition) {
    const OfferRules *rules = condition->rules;
    return isnan(rules->tool_price[TOOL_INSPECTION]) ? N_("no inspection is on offer") : NULL;
}
