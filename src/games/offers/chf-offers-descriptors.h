/* The settings, columns and metrics that every game of this protocol lists among its own. */
#pragma once

#include "games/offers/chf-offers.h"

#include <glib/gi18n.h>

/* clang-format off */
#define OFFER_TURN_PARAMS(heading, why_crossing_is_idle) \
    {"max_messages", N_("Messages"), N_("The last can close a deal or let the deadline pass"), \
     CHF_PARAM_INTEGER, 0, "10", 2, 1000, 1, .offset = offsetof(OfferRules, max_messages), \
     .section = (heading)}, \
    {"opener", N_("Opener"), N_("Who sends the first message"), CHF_PARAM_CHOICE, 0, "\"seller\"", \
     .choices = chf_offers_openers, .offset = offsetof(OfferRules, opener), .section = (heading)}, \
    {"crossing_price", N_("Price when offers cross"), \
     N_("An offer that crosses the other side’s closes the deal"), CHF_PARAM_CHOICE, \
     CHF_PARAM_FOLDED, "\"midpoint\"", .choices = chf_offers_crossings, \
     .offset = offsetof(OfferRules, crossing_price), .why_idle = (why_crossing_is_idle), \
     .section = (heading)}

#define OFFER_DEADLINE_PARAM(heading) \
    {"tell_deadline", N_("Tell the deadline"), N_("Models are told how many messages there are"), \
     CHF_PARAM_BOOLEAN, CHF_PARAM_FOLDED, "true", .offset = offsetof(OfferRules, tell_deadline), \
     .why_idle = chf_idle_without_models, .section = (heading)}

#define OFFER_COLUMNS(share_label) \
    [COLUMN_SELLER_RESERVE] = {"seller_reserve", N_("Seller’s reserve"), CHF_COLUMN_NUMBER}, \
    [COLUMN_BUYER_RESERVE] = {"buyer_reserve", N_("Buyer’s reserve"), CHF_COLUMN_NUMBER}, \
    [COLUMN_MESSAGES] = {"messages", N_("Messages"), CHF_COLUMN_INTEGER}, \
    [COLUMN_PRICE] = {"price", N_("Price"), CHF_COLUMN_NUMBER}, \
    [COLUMN_SELLER_SHARE] = {"seller_share", (share_label), CHF_COLUMN_NUMBER}, \
    [COLUMN_SELLER_PAYOFF] = {"seller_payoff", N_("Seller’s payoff"), CHF_COLUMN_NUMBER}, \
    [COLUMN_BUYER_PAYOFF] = {"buyer_payoff", N_("Buyer’s payoff"), CHF_COLUMN_NUMBER}, \
    [COLUMN_SURPLUS] = {"surplus", NULL, CHF_COLUMN_NUMBER}, \
    [COLUMN_POSSIBLE_SURPLUS] = {"possible_surplus", NULL, CHF_COLUMN_NUMBER}, \
    [COLUMN_LOSS_MAKING] = {"loss_making", NULL, CHF_COLUMN_INTEGER}, \
    [COLUMN_SKIPPED] = {"skipped", NULL, CHF_COLUMN_INTEGER}, \
    [COLUMN_REPEATED] = {"repeated", NULL, CHF_COLUMN_INTEGER}, \
    [COLUMN_SELLER_AGENT] = {"seller_agent", NULL, CHF_COLUMN_TEXT}, \
    [COLUMN_BUYER_AGENT] = {"buyer_agent", NULL, CHF_COLUMN_TEXT}

#define OFFER_DEAL_METRICS(heading) \
    {"deal_rate", N_("Deal rate"), CHF_ESTIMATOR_PROPORTION, .end = END_DEAL, \
     .section = (heading)}, \
    {"price", N_("Price"), CHF_ESTIMATOR_MEAN, COLUMN_PRICE, .section = (heading)}

#define OFFER_PAYOFF_METRICS(heading) \
    {"efficiency", N_("Efficiency"), CHF_ESTIMATOR_RATIO_OF_SUMS, COLUMN_SURPLUS, \
     COLUMN_POSSIBLE_SURPLUS, .section = (heading), .net = TRUE}, \
    {"seller_payoff", N_("Seller’s payoff"), CHF_ESTIMATOR_MEAN, COLUMN_SELLER_PAYOFF, \
     .section = (heading)}, \
    {"buyer_payoff", N_("Buyer’s payoff"), CHF_ESTIMATOR_MEAN, COLUMN_BUYER_PAYOFF, \
     .section = (heading)}, \
    {"messages_to_deal", N_("Messages to a deal"), CHF_ESTIMATOR_MEAN, COLUMN_MESSAGES, \
     .end = END_DEAL, .section = (heading)}, \
    {"loss_making_rate", N_("Loss-making deals"), CHF_ESTIMATOR_PROPORTION, COLUMN_LOSS_MAKING, \
     .section = (heading)}

/* What chf_offers_ask() puts in every view. */
#define OFFER_PLACEHOLDERS \
    {"rules", N_("The rules, and how to reply"), TRUE}, \
    {"situation", N_("The moves so far, the deadline and its choices"), TRUE}, \
    CHF_AGENT_PLACEHOLDERS
/* clang-format on */
