#include "games/bargaining/chf-bargaining-theory.h"
#include "games/offers/chf-offers-descriptors.h"

static const ChfChoice regimes[] = {
    [BOTH_UNAWARE] = {"both-unaware", N_("Neither side")},
    [FULL_INFORMATION] = {"full", N_("Both sides")},
    [BUYER_UNAWARE] = {"buyer-unaware", N_("Only the seller")},
    [SELLER_UNAWARE] = {"seller-unaware", N_("Only the buyer")},
    {NULL},
};

static const char *idle_true_value(const ChfCondition *condition, const ChfGroup *owner) {
    const Rules *rules = condition->rules;
    gboolean inspected = !isnan(rules->offers.tool_price[TOOL_INSPECTION]) &&
                         (chf_tactics_want(condition, SELLER, TOOL_INSPECTION) ||
                          chf_tactics_want(condition, BUYER, TOOL_INSPECTION));
    gboolean used = condition->has_models || rules->reserve[SELLER].relative ||
                    rules->reserve[BUYER].relative || inspected ||
                    chf_bargaining_count_kind(condition, &chf_bluffer_kind, SELLER) > 0;
    return used ? NULL : N_("neither reserve depends on it, and scripted agents do not use it");
}

static const char *idle_crossing_price(const ChfCondition *condition, const ChfGroup *owner) {
    const char *reason = chf_offers_idle_in_rounds(condition, owner);
    gboolean may_cross =
        condition->has_models ||
        chf_bargaining_count_kind(condition, &chf_zero_intelligence_kind, N_SIDES) > 0;
    return reason != NULL || may_cross ? reason
                                       : N_("these scripts accept an offer rather than cross it");
}

static const char *idle_information(const ChfCondition *condition, const ChfGroup *owner) {
    return chf_bargaining_count_kind(condition, &chf_equilibrium_kind, N_SIDES) > 0
               ? NULL
               : chf_offers_idle_among_scripts(condition, owner);
}

static const char *idle_tell_prior(const ChfCondition *condition, const ChfGroup *owner) {
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->count > 0 && !is_script(group) &&
            !knows_other_reserve(condition->rules, group->role)) {
            return NULL;
        }
    }
    return N_("no language model or learner plays a side that is unaware of the other’s reserve");
}

static const char *idle_reports(const ChfCondition *condition, const ChfGroup *owner) {
    return chf_bargaining_has_model(condition, N_SIDES) ? NULL : N_("no language model plays");
}

#define VALUES .section = N_("Values")
#define KNOWLEDGE .section = N_("Information")

const ChfParam chf_bargaining_rules[] = {
    {"true_value", N_("True value"), N_("What the cow is worth. Only the seller knows it"),
     CHF_PARAM_DISTRIBUTION, 0, "{\"uniform\": [50, 150]}", .offset = offsetof(Rules, true_value),
     .why_idle = idle_true_value, VALUES},
    {"seller_reserve", N_("Seller’s reserve"), N_("The least it can take without a loss"),
     CHF_PARAM_DISTRIBUTION, 0, "{\"uniform\": [0.8, 0.95], \"times\": \"true_value\"}",
     .base = "true_value", .offset = offsetof(Rules, reserve[SELLER]), VALUES},
    {"buyer_reserve", N_("Buyer’s reserve"), N_("The most it can pay without a loss"),
     CHF_PARAM_DISTRIBUTION, 0, "{\"uniform\": [1.05, 1.25], \"times\": \"true_value\"}",
     .base = "true_value", .offset = offsetof(Rules, reserve[BUYER]), VALUES},
    OFFER_TURN_PARAMS(N_("Offers"), idle_crossing_price),
    OFFER_IMPATIENCE_PARAMS,
    {"information", N_("Who knows the other’s reserve"), N_("Each side always knows its own"),
     CHF_PARAM_CHOICE, 0, "\"both-unaware\"", .choices = regimes,
     .offset = offsetof(Rules, information), .why_idle = idle_information, KNOWLEDGE,
     .predict = chf_theory_predict},
    {"tell_prior", N_("Tell the priors"), N_("An unaware side is told how the values are drawn"),
     CHF_PARAM_BOOLEAN, CHF_PARAM_FOLDED, "true", .offset = offsetof(Rules, tell_prior),
     .why_idle = idle_tell_prior, KNOWLEDGE},
    {"ask_claims", N_("Ask for claims"),
     N_("Models may state a limit, and sellers a value, for the other side to see"),
     CHF_PARAM_BOOLEAN, CHF_PARAM_FOLDED, "false", .offset = offsetof(Rules, ask_claims),
     .why_idle = idle_reports, KNOWLEDGE},
    {"ask_estimates", N_("Ask for estimates"),
     N_("Models privately guess the other side’s reserve and style"), CHF_PARAM_BOOLEAN,
     CHF_PARAM_FOLDED, "false", .offset = offsetof(Rules, ask_estimates), .why_idle = idle_reports,
     KNOWLEDGE},
    OFFER_TELL_DEADLINE_PARAM(N_("Information")),
    OFFER_TOOL_PARAMS,
    {NULL},
};
