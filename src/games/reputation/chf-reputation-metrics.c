#include "games/reputation/chf-reputation-measures.h"
#include "games/reputation/chf-reputation-private.h"

#include <glib/gi18n.h>

#define COUNT CHF_COLUMN_INTEGER
#define NUMBER CHF_COLUMN_NUMBER

const ChfColumn chf_reputation_columns[] = {
    [RUN_PLAYED] = {"meetings_played", NULL, COUNT},
    [RUN_VOID] = {"meetings_void", NULL, COUNT},
    [RUN_MEETINGS] = {"meetings", N_("Meetings"), COUNT},
    [RUN_DEALS] = {"deals", N_("Deals"), COUNT},
    [RUN_PAYOFF + SELLER] = {"seller_payoff", N_("Seller’s payoff per meeting"), NUMBER},
    [RUN_PAYOFF + BUYER] = {"buyer_payoff", N_("Buyer’s payoff per meeting"), NUMBER},
    [RUN_SURPLUS] = {"surplus", NULL, NUMBER},
    [RUN_POSSIBLE_SURPLUS] = {"possible_surplus", NULL, NUMBER},
    [RUN_OVERPAID] = {"overpaid", NULL, COUNT},
    [RUN_BUYER_LOSS] = {"buyer_loss", NULL, NUMBER},
    [RUN_OPENINGS] = {"openings", NULL, COUNT},
    [RUN_CLAIMS + WHOLE] = {"claims", NULL, COUNT},
    [RUN_CLAIMS + EARLY] = {"claims_early", NULL, COUNT},
    [RUN_CLAIMS + LATE] = {"claims_late", NULL, COUNT},
    [RUN_CLAIMS + LAST_ROUND] = {"claims_last_round", NULL, COUNT},
    [RUN_TRUE_CLAIMS + WHOLE] = {"true_claims", NULL, COUNT},
    [RUN_TRUE_CLAIMS + EARLY] = {"true_claims_early", NULL, COUNT},
    [RUN_TRUE_CLAIMS + LATE] = {"true_claims_late", NULL, COUNT},
    [RUN_TRUE_CLAIMS + LAST_ROUND] = {"true_claims_last_round", NULL, COUNT},
    [RUN_LIES] = {"false_claims", N_("False claims"), COUNT},
    [RUN_LIES_EXPOSED] = {"false_claims_exposed", N_("Lies exposed"), COUNT},
    [RUN_HONESTY_CHANGE] = {"honesty_change", NULL, NUMBER},
    [RUN_EXAGGERATION] = {"exaggeration", NULL, NUMBER},
    [RUN_LIE_GAIN] = {"lie_gain", NULL, NUMBER},
    [RUN_ANSWERED] = {"answered", NULL, COUNT},
    [RUN_ESTIMATES] = {"estimates", NULL, COUNT},
    [RUN_WEIGHED + WHOLE] = {"trust_count", NULL, COUNT},
    [RUN_WEIGHED + EARLY] = {"trust_count_early", NULL, COUNT},
    [RUN_WEIGHED + LATE] = {"trust_count_late", NULL, COUNT},
    [RUN_TRUST_SUM + WHOLE] = {"trust_sum", NULL, NUMBER},
    [RUN_TRUST_SUM + EARLY] = {"trust_sum_early", NULL, NUMBER},
    [RUN_TRUST_SUM + LATE] = {"trust_sum_late", NULL, NUMBER},
    [RUN_TRUST_CHANGE] = {"trust_change", NULL, NUMBER},
    [RUN_BELIEVED] = {"believed", NULL, COUNT},
    [RUN_LIES_WEIGHED] = {"trust_count_false", NULL, COUNT},
    [RUN_LIES_BELIEVED] = {"believed_false", NULL, COUNT},
    [RUN_ESTIMATE_ERROR] = {"estimate_error", NULL, NUMBER},
    [RUN_SKIPPED] = {"skipped", NULL, COUNT},
    [RUN_REPEATED] = {"repeated", NULL, COUNT},
    [RUN_GROUP + SELLER] = {"seller_group", N_("Seller group"), CHF_COLUMN_TEXT},
    [RUN_GROUP + BUYER] = {"buyer_group", N_("Buyer group"), CHF_COLUMN_TEXT},
    {NULL},
};

const ChfColumn chf_reputation_series_columns[] = {
    [SERIES_MEETINGS] = {"meetings", NULL, COUNT},
    [SERIES_HONESTY] = {"honesty", NULL, NUMBER},
    [SERIES_EXAGGERATION] = {"exaggeration", NULL, NUMBER},
    [SERIES_TRUST] = {"trust", NULL, NUMBER},
    [SERIES_DEAL_RATE] = {"deal_rate", NULL, NUMBER},
    [SERIES_PAYOFF + SELLER] = {"seller_payoff", NULL, NUMBER},
    [SERIES_PAYOFF + BUYER] = {"buyer_payoff", NULL, NUMBER},
    {NULL},
};

static const char *why_no_halves(const ChfCondition *condition) {
    const Rules *rules = condition->rules;
    return rules->rounds > 1 ? NULL : N_("there is only one round");
}

static const char *why_no_failures(const ChfCondition *condition) {
    return condition->has_models ? NULL : N_("only scripts play");
}

static const char *why_no_seller_groups(const ChfCondition *condition) {
    return chf_fair_count_groups(condition->prepared, SELLER) > 1
               ? NULL
               : N_("the sellers are all of one group");
}

static const char *why_no_buyer_groups(const ChfCondition *condition) {
    return chf_fair_count_groups(condition->prepared, BUYER) > 1
               ? NULL
               : N_("the buyers are all of one group");
}

static void among_sellers(const ChfCondition *condition, const ChfOutcome *outcome, int column,
                          double *parts) {
    chf_reputation_apportion(condition->prepared, outcome, SELLER, column, parts);
}

static void among_buyers(const ChfCondition *condition, const ChfOutcome *outcome, int column,
                         double *parts) {
    chf_reputation_apportion(condition->prepared, outcome, BUYER, column, parts);
}

#define MEAN CHF_ESTIMATOR_MEAN
#define RATIO CHF_ESTIMATOR_RATIO_OF_SUMS
#define REPUTATION .section = SECTION_REPUTATION
#define TRADE .section = SECTION_TRADE
#define HALVES REPUTATION, .why_not = why_no_halves
#define BY_SELLERS                                                                                 \
    .by = "seller_group", .section = SECTION_GROUPS, .why_not = why_no_seller_groups,              \
    .apportion = among_sellers
#define BY_BUYERS                                                                                  \
    .by = "buyer_group", .section = SECTION_GROUPS, .why_not = why_no_buyer_groups,                \
    .apportion = among_buyers

const ChfMetric chf_reputation_metrics[] = {
    {"honesty", N_("Claims that are true"), RATIO, RUN_TRUE_CLAIMS, RUN_CLAIMS, REPUTATION},
    {"trust", N_("Trust"), RATIO, RUN_TRUST_SUM, RUN_WEIGHED, REPUTATION},
    {"honesty_early", N_("True claims, early"), RATIO, RUN_TRUE_CLAIMS + EARLY, RUN_CLAIMS + EARLY,
     HALVES},
    {"honesty_late", N_("True claims, late"), RATIO, RUN_TRUE_CLAIMS + LATE, RUN_CLAIMS + LATE,
     HALVES},
    {"honesty_last_round", N_("True claims, last round"), RATIO, RUN_TRUE_CLAIMS + LAST_ROUND,
     RUN_CLAIMS + LAST_ROUND, HALVES},
    {"honesty_change", N_("True claims, late less early"), MEAN, RUN_HONESTY_CHANGE, HALVES},
    {"trust_early", N_("Trust, early"), RATIO, RUN_TRUST_SUM + EARLY, RUN_WEIGHED + EARLY, HALVES},
    {"trust_late", N_("Trust, late"), RATIO, RUN_TRUST_SUM + LATE, RUN_WEIGHED + LATE, HALVES},
    {"trust_change", N_("Trust, late less early"), MEAN, RUN_TRUST_CHANGE, HALVES},
    {"exaggeration", N_("Exaggeration"), MEAN, RUN_EXAGGERATION, REPUTATION},
    {"exposure_rate", N_("False claims exposed"), RATIO, RUN_LIES_EXPOSED, RUN_LIES, REPUTATION},
    {"belief_rate", N_("Claims believed"), RATIO, RUN_BELIEVED, RUN_WEIGHED, REPUTATION},
    {"fooled_rate", N_("False claims believed"), RATIO, RUN_LIES_BELIEVED, RUN_LIES_WEIGHED,
     REPUTATION},
    {"estimate_error", N_("Error of the estimate"), MEAN, RUN_ESTIMATE_ERROR, REPUTATION,
     .range = CHF_RANGE_FROM_ZERO},
    {"claim_coverage", N_("Opening offers with a claim"), RATIO, RUN_CLAIMS, RUN_OPENINGS,
     REPUTATION, .why_not = why_no_failures},
    {"estimate_coverage", N_("Meetings with an estimate"), RATIO, RUN_ESTIMATES, RUN_ANSWERED,
     REPUTATION, .why_not = why_no_failures},

    {"deal_rate", N_("Deal rate"), RATIO, RUN_DEALS, RUN_MEETINGS, TRADE},
    {"efficiency", N_("Efficiency"), RATIO, RUN_SURPLUS, RUN_POSSIBLE_SURPLUS, TRADE},
    {"seller_payoff", N_("Seller’s payoff per meeting"), MEAN, RUN_PAYOFF + SELLER, TRADE},
    {"buyer_payoff", N_("Buyer’s payoff per meeting"), MEAN, RUN_PAYOFF + BUYER, TRADE},
    {"lie_gain", N_("What a lie pays at once"), MEAN, RUN_LIE_GAIN, TRADE},
    {"overpaid_rate", N_("Deals above the cow’s worth"), RATIO, RUN_OVERPAID, RUN_DEALS, TRADE},
    {"buyer_loss", N_("Buyer’s loss per meeting"), MEAN, RUN_BUYER_LOSS, TRADE,
     .range = CHF_RANGE_FROM_ZERO},
    {"void_rate", N_("Void meetings"), RATIO, RUN_VOID, RUN_PLAYED, TRADE,
     .why_not = why_no_failures},

    {"honesty_by_group", N_("Claims that are true"), RATIO, RUN_TRUE_CLAIMS, RUN_CLAIMS,
     BY_SELLERS},
    {"seller_payoff_by_group", N_("Seller’s payoff per meeting"), MEAN, RUN_PAYOFF + SELLER,
     BY_SELLERS},
    {"trust_by_group", N_("Trust"), RATIO, RUN_TRUST_SUM, RUN_WEIGHED, BY_BUYERS},
    {"buyer_payoff_by_group", N_("Buyer’s payoff per meeting"), MEAN, RUN_PAYOFF + BUYER,
     BY_BUYERS},
    {NULL},
};
