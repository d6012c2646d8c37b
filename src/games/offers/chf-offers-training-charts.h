/* The charts of learners' training, for the end of a game's list. */
#pragma once

#include "games/offers/chf-offers-learning.h"

const char *chf_offers_why_no_training(const ChfCondition *condition);
const char *chf_offers_why_no_response_to_seller(const ChfCondition *condition);
const char *chf_offers_why_no_response_to_buyer(const ChfCondition *condition);

/* clang-format off */
#define OFFER_TRAINING_CHART(key, title, value, place, label, ...) \
    {"training-" key, (title), CHF_CHART_TRAINING, (value), (place), \
     .x_label = N_("Training games"), .y_label = (label), .section = N_("Training"), __VA_ARGS__}

#define OFFER_CURVE(key, title, value, place, label, is_share) \
    OFFER_TRAINING_CHART(key, title, value, place, label, .share = (is_share), \
                         .note = N_("A point is of the training games since the last."), \
                         .why_not = chf_offers_why_no_training)

#define OFFER_TRAINING_CHARTS \
    OFFER_CURVE("seller-payoff", N_("Seller’s payoff in training"), CHF_TRAINING_PAYOFF, SELLER, \
                N_("Seller’s mean payoff"), FALSE), \
    OFFER_CURVE("buyer-payoff", N_("Buyer’s payoff in training"), CHF_TRAINING_PAYOFF, BUYER, \
                N_("Buyer’s mean payoff"), FALSE), \
    OFFER_CURVE("deal-rate", N_("Deal rate in training"), CHF_TRAINING_GAUGE, GAUGE_DEALS, \
                N_("Deal rate"), TRUE)

#define OFFER_RESPONSE_CHARTS \
    OFFER_TRAINING_CHART("gain-against-seller", N_("A best response’s gain against the seller"), \
                         CHF_TRAINING_GAIN, SELLER, N_("Gain in the buyer’s payoff"), \
                         .note = N_("What a fresh buyer, trained against the frozen seller, " \
                                    "earns beyond the usual buyer."), \
                         .why_not = chf_offers_why_no_response_to_seller), \
    OFFER_TRAINING_CHART("gain-against-buyer", N_("A best response’s gain against the buyer"), \
                         CHF_TRAINING_GAIN, BUYER, N_("Gain in the seller’s payoff"), \
                         .note = N_("What a fresh seller, trained against the frozen buyer, " \
                                    "earns beyond the usual seller."), \
                         .why_not = chf_offers_why_no_response_to_buyer)
/* clang-format on */
