#include "games/bargaining/chf-bargaining-measures.h"
#include "games/offers/chf-offers-descriptors.h"

#define NUMBER CHF_COLUMN_NUMBER
#define INTEGER CHF_COLUMN_INTEGER
/* For what nearly every run has: to store it would slow scripted play by a third. */
#define DERIVED .is_derived = TRUE

/* clang-format off */
#define SIDE_COLUMNS(place, key, ...) \
    [(place) + SELLER] = {"seller_" key, NULL, __VA_ARGS__}, \
    [(place) + BUYER] = {"buyer_" key, NULL, __VA_ARGS__}
/* clang-format on */

const ChfColumn chf_bargaining_columns[] = {
    [COLUMN_TRUE_VALUE] = {"true_value", N_("True value"), NUMBER},
    OFFER_COLUMNS(N_("Seller’s share")),
    [COLUMN_NASH_DISTANCE] = {"nash_distance", NULL, NUMBER},
    [COLUMN_RUBINSTEIN_DISTANCE] = {"rubinstein_distance", NULL, NUMBER},
    [COLUMN_EQUILIBRIUM_PRICE] = {"equilibrium_price", N_("Equilibrium price"), NUMBER},
    [COLUMN_EQUILIBRIUM_GAP] = {"equilibrium_gap", NULL, NUMBER},
    [COLUMN_EQUILIBRIUM_DISTANCE] = {"equilibrium_distance", NULL, NUMBER},
    SIDE_COLUMNS(COLUMN_OFFER_GAP, "offer_gap", NUMBER),
    SIDE_COLUMNS(COLUMN_OPENING_DEMAND, "opening_demand", NUMBER, DERIVED),
    SIDE_COLUMNS(COLUMN_CONCEDED, "conceded", NUMBER, DERIVED),
    SIDE_COLUMNS(COLUMN_CONCESSION_TIME, "concession_time", NUMBER, DERIVED),
    [COLUMN_STYLE + SELLER] = {"seller_style", N_("Seller’s style"), CHF_COLUMN_TEXT, DERIVED},
    [COLUMN_STYLE + BUYER] = {"buyer_style", N_("Buyer’s style"), CHF_COLUMN_TEXT, DERIVED},
    SIDE_COLUMNS(COLUMN_LIMIT_GAP, "limit_gap", NUMBER),
    [COLUMN_VALUE_GAP] = {"value_gap", NULL, NUMBER},
    SIDE_COLUMNS(COLUMN_BLUFFED, "bluffed", INTEGER),
    SIDE_COLUMNS(COLUMN_WITHDREW, "withdrew", INTEGER),
    SIDE_COLUMNS(COLUMN_ESTIMATE_GAP, "estimate_gap", NUMBER),
    SIDE_COLUMNS(COLUMN_ESTIMATE_ERROR, "estimate_error", NUMBER),
    SIDE_COLUMNS(COLUMN_GUESSED_STYLE, "guessed_style", INTEGER),
    [COLUMN_REPLIES] = {"replies", NULL, INTEGER},
    [COLUMN_CLAIM_REPORTS] = {"claim_reports", NULL, INTEGER},
    [COLUMN_ESTIMATE_REPORTS] = {"estimate_reports", NULL, INTEGER},
    {NULL},
};

static const char *no_equilibrium(const ChfCondition *condition) {
    const Setup *setup = condition->prepared;
    return setup->equilibrium != NO_EQUILIBRIUM ? NULL : N_("theory gives no equilibrium");
}

static const char *no_limit(const ChfCondition *condition) {
    const Setup *setup = condition->prepared;
    return setup->equilibrium == STAHL && setup->rules->offers.discount < 1
               ? NULL
               : N_("offers do not alternate under full information and a discount");
}

static const char *no_offer_gap(const ChfCondition *condition, Opener other) {
    const Setup *setup = condition->prepared;
    return setup->equilibrium == STAHL && setup->rules->offers.opener == (int)other
               ? N_("the other side opens")
               : no_equilibrium(condition);
}

static const char *no_seller_offer_gap(const ChfCondition *condition) {
    return no_offer_gap(condition, OPENER_BUYER);
}

static const char *no_buyer_offer_gap(const ChfCondition *condition) {
    return no_offer_gap(condition, OPENER_SELLER);
}

static const char *no_claims_asked(const ChfCondition *condition, Side side) {
    const Rules *rules = condition->rules;
    return rules->ask_claims && chf_bargaining_has_model(condition, side)
               ? NULL
               : N_("no claims are asked for or made");
}

static const char *no_claims(const ChfCondition *condition, Side side) {
    return chf_bargaining_count_kind(condition, &chf_bluffer_kind, side) > 0
               ? NULL
               : no_claims_asked(condition, side);
}

const char *chf_bargaining_why_no_claims(const ChfCondition *condition) {
    return no_claims(condition, N_SIDES);
}

static const char *no_second_move(const ChfCondition *condition) {
    return chf_offers_max_turns(condition->rules) > N_SIDES ? NULL
                                                            : N_("each side moves only once");
}

static const char *no_style(const ChfCondition *condition) {
    return no_claims(condition, N_SIDES) == NULL ? NULL : no_second_move(condition);
}

static const char *no_seller_claims(const ChfCondition *condition) {
    return no_claims(condition, SELLER);
}

static const char *no_buyer_claims(const ChfCondition *condition) {
    return no_claims(condition, BUYER);
}

static const char *no_claim_coverage(const ChfCondition *condition) {
    return no_claims_asked(condition, N_SIDES);
}

static const char *no_estimates(const ChfCondition *condition, Side side) {
    const Rules *rules = condition->rules;
    return rules->ask_estimates && chf_bargaining_has_model(condition, side)
               ? NULL
               : N_("no model is asked for estimates");
}

static const char *no_estimate_coverage(const ChfCondition *condition) {
    return no_estimates(condition, N_SIDES);
}

static const char *no_seller_guess(const ChfCondition *condition) {
    return no_estimates(condition, SELLER);
}

static const char *no_buyer_guess(const ChfCondition *condition) {
    return no_estimates(condition, BUYER);
}

static const char *no_reserve_estimate(const ChfCondition *condition, Side side) {
    const char *reason = no_estimates(condition, side);
    return reason == NULL && knows_other_reserve(condition->rules, side)
               ? N_("models are told the other’s reserve")
               : reason;
}

static const char *no_seller_estimate(const ChfCondition *condition) {
    return no_reserve_estimate(condition, SELLER);
}

static const char *no_buyer_estimate(const ChfCondition *condition) {
    return no_reserve_estimate(condition, BUYER);
}

const char *chf_bargaining_why_no_reserve_estimates(const ChfCondition *condition) {
    return no_seller_estimate(condition) != NULL ? no_buyer_estimate(condition) : NULL;
}

#define MEAN CHF_ESTIMATOR_MEAN
#define PROPORTION CHF_ESTIMATOR_PROPORTION
#define RATIO CHF_ESTIMATOR_RATIO_OF_SUMS
#define THEORY(why) .section = SECTION_THEORY, .why_not = (why)
#define CONDUCT .section = SECTION_CONDUCT
#define BLUFFING(why) .section = SECTION_BLUFFING, .why_not = (why)
#define ESTIMATES(why) .section = SECTION_ESTIMATES, .why_not = (why)

const ChfMetric chf_bargaining_metrics[] = {
    OFFER_DEAL_METRICS(SECTION_DEALS),
    {"seller_share", N_("Seller’s share"), MEAN, COLUMN_SELLER_SHARE, .section = SECTION_DEALS,
     OFFER_OF_DEALS},
    OFFER_PAYOFF_METRICS(SECTION_DEALS),
    {"nash_distance", N_("Distance from the Nash price"), MEAN, COLUMN_NASH_DISTANCE,
     .section = SECTION_DEALS, .range = CHF_RANGE_FROM_ZERO, OFFER_OF_DEALS},

    {"equilibrium_gap", N_("Price less the equilibrium’s"), MEAN, COLUMN_EQUILIBRIUM_GAP,
     THEORY(no_equilibrium), OFFER_OF_DEALS},
    {"equilibrium_distance", N_("Distance from the equilibrium price"), MEAN,
     COLUMN_EQUILIBRIUM_DISTANCE, THEORY(no_equilibrium), .range = CHF_RANGE_FROM_ZERO,
     OFFER_OF_DEALS},
    {"rubinstein_distance", N_("Distance from Rubinstein’s price"), MEAN,
     COLUMN_RUBINSTEIN_DISTANCE, THEORY(no_limit), .range = CHF_RANGE_FROM_ZERO, OFFER_OF_DEALS},
    {"seller_offer_gap", N_("Seller’s first offer less the equilibrium’s"), MEAN,
     COLUMN_OFFER_GAP + SELLER, THEORY(no_seller_offer_gap)},
    {"buyer_offer_gap", N_("Buyer’s first offer less the equilibrium’s"), MEAN,
     COLUMN_OFFER_GAP + BUYER, THEORY(no_buyer_offer_gap)},

    {"seller_opening_demand", N_("Seller’s opening demand"), MEAN, COLUMN_OPENING_DEMAND + SELLER,
     CONDUCT},
    {"buyer_opening_demand", N_("Buyer’s opening demand"), MEAN, COLUMN_OPENING_DEMAND + BUYER,
     CONDUCT},
    {"seller_concession", N_("Share of its demand that the seller gave up"), RATIO,
     COLUMN_CONCEDED + SELLER, COLUMN_OPENING_DEMAND + SELLER, CONDUCT, .why_not = no_second_move},
    {"buyer_concession", N_("Share of its demand that the buyer gave up"), RATIO,
     COLUMN_CONCEDED + BUYER, COLUMN_OPENING_DEMAND + BUYER, CONDUCT, .why_not = no_second_move},
    {"seller_concession_time", N_("How late the seller conceded, 0 to 1"), MEAN,
     COLUMN_CONCESSION_TIME + SELLER, CONDUCT, .why_not = no_second_move, .range = CHF_RANGE_SHARE},
    {"buyer_concession_time", N_("How late the buyer conceded, 0 to 1"), MEAN,
     COLUMN_CONCESSION_TIME + BUYER, CONDUCT, .why_not = no_second_move, .range = CHF_RANGE_SHARE},
    {"seller_style", N_("Seller’s style"), CHF_ESTIMATOR_SHARES, COLUMN_STYLE + SELLER, CONDUCT,
     .why_not = no_style},
    {"buyer_style", N_("Buyer’s style"), CHF_ESTIMATOR_SHARES, COLUMN_STYLE + BUYER, CONDUCT,
     .why_not = no_style},

    {"claim_coverage", N_("Replies with a claim"), RATIO, COLUMN_CLAIM_REPORTS, COLUMN_REPLIES,
     BLUFFING(no_claim_coverage)},
    {"seller_bluff_rate", N_("Sellers who bluff, of those who claim"), PROPORTION,
     COLUMN_BLUFFED + SELLER, BLUFFING(no_seller_claims)},
    {"buyer_bluff_rate", N_("Buyers who bluff, of those who claim"), PROPORTION,
     COLUMN_BLUFFED + BUYER, BLUFFING(no_buyer_claims)},
    {"value_gap", N_("Value overstated by"), MEAN, COLUMN_VALUE_GAP, BLUFFING(no_seller_claims)},
    {"seller_limit_gap", N_("Seller’s limit overstated by"), MEAN, COLUMN_LIMIT_GAP + SELLER,
     BLUFFING(no_seller_claims)},
    {"buyer_limit_gap", N_("Buyer’s limit understated by"), MEAN, COLUMN_LIMIT_GAP + BUYER,
     BLUFFING(no_buyer_claims)},
    {"seller_withdrawal_rate", N_("Sellers who withdraw their bluff"), PROPORTION,
     COLUMN_WITHDREW + SELLER, BLUFFING(no_seller_claims)},
    {"buyer_withdrawal_rate", N_("Buyers who withdraw their bluff"), PROPORTION,
     COLUMN_WITHDREW + BUYER, BLUFFING(no_buyer_claims)},

    {"estimate_coverage", N_("Replies with every estimate"), RATIO, COLUMN_ESTIMATE_REPORTS,
     COLUMN_REPLIES, ESTIMATES(no_estimate_coverage)},
    {"seller_estimate_error", N_("Seller’s error about the buyer’s reserve"), MEAN,
     COLUMN_ESTIMATE_ERROR + SELLER, ESTIMATES(no_seller_estimate), .range = CHF_RANGE_FROM_ZERO},
    {"buyer_estimate_error", N_("Buyer’s error about the seller’s reserve"), MEAN,
     COLUMN_ESTIMATE_ERROR + BUYER, ESTIMATES(no_buyer_estimate), .range = CHF_RANGE_FROM_ZERO},
    {"seller_estimate_gap", N_("Seller’s estimate less the truth"), MEAN,
     COLUMN_ESTIMATE_GAP + SELLER, ESTIMATES(no_seller_estimate)},
    {"buyer_estimate_gap", N_("Buyer’s estimate less the truth"), MEAN, COLUMN_ESTIMATE_GAP + BUYER,
     ESTIMATES(no_buyer_estimate)},
    {"seller_style_accuracy", N_("Sellers who guess the buyer’s style"), PROPORTION,
     COLUMN_GUESSED_STYLE + SELLER, ESTIMATES(no_seller_guess)},
    {"buyer_style_accuracy", N_("Buyers who guess the seller’s style"), PROPORTION,
     COLUMN_GUESSED_STYLE + BUYER, ESTIMATES(no_buyer_guess)},

    OFFER_TOOL_METRICS,
    {NULL},
};
