/* The settings, columns and metrics that every game of this protocol lists among its own. */
#pragma once

#include "games/offers/chf-offers.h"

#include <glib/gi18n.h>

const char *chf_offers_idle_in_rounds(const ChfCondition *condition, const ChfGroup *owner);
const char *chf_offers_idle_in_turns(const ChfCondition *condition, const ChfGroup *owner);
/* For a rule that concerns only those who go by a view: models, people and learners. */
const char *chf_offers_idle_among_scripts(const ChfCondition *condition, const ChfGroup *owner);
const char *chf_offers_idle_discount(const ChfCondition *condition, const ChfGroup *owner);
const char *chf_offers_idle_standstill(const ChfCondition *condition, const ChfGroup *owner);
const char *chf_offers_idle_history(const ChfCondition *condition, const ChfGroup *owner);
const char *chf_offers_idle_history_length(const ChfCondition *condition, const ChfGroup *owner);
const char *chf_offers_idle_report_price(const ChfCondition *condition, const ChfGroup *owner);
const char *chf_offers_idle_report_noise(const ChfCondition *condition, const ChfGroup *owner);
const char *chf_offers_idle_inspection_price(const ChfCondition *condition, const ChfGroup *owner);
const char *chf_offers_idle_inspection_noise(const ChfCondition *condition, const ChfGroup *owner);

const char *chf_offers_without_tools(const ChfCondition *condition);
const char *chf_offers_without_seller_tools(const ChfCondition *condition);
const char *chf_offers_without_buyer_tools(const ChfCondition *condition);
const char *chf_offers_without_reports(const ChfCondition *condition);
const char *chf_offers_without_inspections(const ChfCondition *condition);

#define OFFER_MAX_MONEY 1e9

/* clang-format off */
/* `why_crossing_is_idle` should begin by asking chf_offers_idle_in_rounds(). */
#define OFFER_PLAIN_PARAMS(heading, why_crossing_is_idle) \
    {"max_messages", N_("Messages"), N_("The last can close a deal or let the deadline pass"), \
     CHF_PARAM_INTEGER, 0, "10", 2, 1000, 1, .offset = offsetof(OfferRules, max_messages), \
     .why_idle = chf_offers_idle_in_rounds, .section = (heading)}, \
    {"opener", N_("Opener"), N_("Who sends the first message"), CHF_PARAM_CHOICE, 0, "\"seller\"", \
     .choices = chf_offers_openers, .offset = offsetof(OfferRules, opener), \
     .why_idle = chf_offers_idle_in_rounds, .section = (heading)}, \
    {"crossing_price", N_("Price when offers cross"), \
     N_("An offer that crosses the other side’s closes the deal"), CHF_PARAM_CHOICE, \
     CHF_PARAM_FOLDED, "\"midpoint\"", .choices = chf_offers_crossings, \
     .offset = offsetof(OfferRules, crossing_price), .why_idle = (why_crossing_is_idle), \
     .section = (heading)}

/* A section of their own. */
#define OFFER_IMPATIENCE_PARAMS \
    {"discount", N_("Discount"), \
     N_("Gains from a deal shrink by this factor with each message after the second"), \
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "1", 0.01, 1, 0.05, \
     .offset = offsetof(OfferRules, discount), .why_idle = chf_offers_idle_discount, \
     .section = N_("Impatience")}, \
    {"message_cost", N_("Cost of a message"), \
     N_("Both sides pay it for every message, with or without a deal"), CHF_PARAM_NUMBER, \
     CHF_PARAM_FOLDED, "0", 0, OFFER_MAX_MONEY, 1, .offset = offsetof(OfferRules, message_cost), \
     .section = N_("Impatience")}

#define OFFER_HISTORY_PARAMS(heading) \
    {"history", N_("History shown"), N_("What a model sees of the earlier messages"), \
     CHF_PARAM_CHOICE, CHF_PARAM_FOLDED, "\"whole\"", .choices = chf_offers_histories, \
     .offset = offsetof(OfferRules, history), .why_idle = chf_offers_idle_history, \
     .section = (heading)}, \
    {"history_length", N_("Messages shown"), N_("Where only the last few are"), CHF_PARAM_INTEGER, \
     CHF_PARAM_FOLDED, "3", 1, 1000, 1, .offset = offsetof(OfferRules, history_length), \
     .why_idle = chf_offers_idle_history_length, .section = (heading)}

#define OFFER_STANDSTILL_PARAM(heading) \
    {"standstill", N_("End a standstill after"), \
     N_("How many times in a row both sides may repeat their offers"), CHF_PARAM_INTEGER, \
     CHF_PARAM_FOLDED | CHF_PARAM_OPTIONAL, "null", 1, 500, 1, \
     .offset = offsetof(OfferRules, standstill), .why_idle = chf_offers_idle_standstill, \
     .section = (heading)}

#define OFFER_VETO_PARAM(heading) \
    {"enforce_reserves", N_("Enforce reserves"), \
     N_("A model that goes beyond its own reserve is asked again"), CHF_PARAM_BOOLEAN, \
     CHF_PARAM_FOLDED, "false", .offset = offsetof(OfferRules, enforce_reserves), \
     .why_idle = chf_offers_idle_among_scripts, .section = (heading)}

#define OFFER_TURN_PARAMS(heading, why_crossing_is_idle) \
    {"protocol", N_("Offers are made"), N_("In turn, or as sealed bids in rounds"), \
     CHF_PARAM_CHOICE, 0, "\"alternating\"", .choices = chf_offers_protocols, \
     .offset = offsetof(OfferRules, protocol), .section = (heading)}, \
    {"max_rounds", N_("Rounds"), N_("Where both bid at once. A round is two messages"), \
     CHF_PARAM_INTEGER, 0, "6", 1, 500, 1, .offset = offsetof(OfferRules, max_rounds), \
     .why_idle = chf_offers_idle_in_turns, .section = (heading)}, \
    OFFER_PLAIN_PARAMS(heading, why_crossing_is_idle), \
    {"min_price", N_("Lowest price"), N_("A public bound on every offer"), CHF_PARAM_NUMBER, \
     CHF_PARAM_FOLDED | CHF_PARAM_OPTIONAL, "null", 0.01, OFFER_MAX_MONEY, 10, \
     .offset = offsetof(OfferRules, min_price), .section = (heading)}, \
    {"max_price", N_("Highest price"), N_("A public bound on every offer"), CHF_PARAM_NUMBER, \
     CHF_PARAM_FOLDED | CHF_PARAM_OPTIONAL, "null", 0.01, OFFER_MAX_MONEY, 10, \
     .offset = offsetof(OfferRules, max_price), .section = (heading)}, \
    OFFER_STANDSTILL_PARAM(heading), \
    OFFER_VETO_PARAM(heading), \
    OFFER_HISTORY_PARAMS(heading)

#define ONE_TOOL_PARAMS(key, tool, price_label, help, noise_label) \
    {#key "_price", (price_label), (help), CHF_PARAM_NUMBER, \
     CHF_PARAM_FOLDED | CHF_PARAM_OPTIONAL, "null", 0, OFFER_MAX_MONEY, 1, \
     .offset = offsetof(OfferRules, tool_price[tool]), \
     .why_idle = chf_offers_idle_##key##_price, .section = N_("Tools")}, \
    {#key "_noise", (noise_label), N_("At 0.1, two readings in three are within about 10%"), \
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "0.1", 0, 2, 0.05, \
     .offset = offsetof(OfferRules, tool_noise[tool]), \
     .why_idle = chf_offers_idle_##key##_noise, .section = N_("Tools")}

#define OFFER_TELL_DEADLINE_PARAM(heading) \
    {"tell_deadline", N_("Tell the deadline"), N_("Models are told how many messages there are"), \
     CHF_PARAM_BOOLEAN, CHF_PARAM_FOLDED, "true", .offset = offsetof(OfferRules, tell_deadline), \
     .why_idle = chf_offers_idle_among_scripts, .section = (heading)}

/* A section of their own. */
#define OFFER_TOOL_PARAMS \
    ONE_TOOL_PARAMS(report, TOOL_REPORT, N_("Price of a market report"), \
                    N_("A reading of the other side’s reserve. With no price, none is sold"), \
                    N_("Noise of a market report")), \
    ONE_TOOL_PARAMS(inspection, TOOL_INSPECTION, N_("Price of an inspection"), \
                    N_("A reading of what the goods are worth. With no price, none is sold"), \
                    N_("Noise of an inspection"))

#define OFFER_PLAIN_COLUMNS(share_label) \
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

#define OFFER_COLUMNS(share_label) \
    OFFER_PLAIN_COLUMNS(share_label), \
    [COLUMN_SELLER_REPORT] = {"seller_report", NULL, CHF_COLUMN_INTEGER}, \
    [COLUMN_BUYER_REPORT] = {"buyer_report", NULL, CHF_COLUMN_INTEGER}, \
    [COLUMN_SELLER_INSPECTION] = {"seller_inspection", NULL, CHF_COLUMN_INTEGER}, \
    [COLUMN_BUYER_INSPECTION] = {"buyer_inspection", NULL, CHF_COLUMN_INTEGER}, \
    [COLUMN_SELLER_USED_TOOLS] = {"seller_used_tools", NULL, CHF_COLUMN_INTEGER}, \
    [COLUMN_BUYER_USED_TOOLS] = {"buyer_used_tools", NULL, CHF_COLUMN_INTEGER}, \
    [COLUMN_SELLER_SPENT] = {"seller_spent", NULL, CHF_COLUMN_NUMBER}, \
    [COLUMN_BUYER_SPENT] = {"buyer_spent", NULL, CHF_COLUMN_NUMBER}

#define OFFER_MOVE_COLUMNS \
    [MOVE_PRICE] = {"price", NULL, CHF_COLUMN_NUMBER}, \
    [MOVE_READING] = {"reading", NULL, CHF_COLUMN_NUMBER}

#define OFFER_OF_DEALS .needed_end = END_DEAL, .without_end = N_("no deals")

#define OFFER_DEAL_METRICS(heading) \
    {"deal_rate", N_("Deal rate"), CHF_ESTIMATOR_PROPORTION, .end = END_DEAL, \
     .section = (heading)}, \
    {"price", N_("Price"), CHF_ESTIMATOR_MEAN, COLUMN_PRICE, .section = (heading), \
     .range = CHF_RANGE_FROM_ZERO, OFFER_OF_DEALS}

#define OFFER_PAYOFF_METRICS(heading) \
    {"efficiency", N_("Efficiency"), CHF_ESTIMATOR_RATIO_OF_SUMS, COLUMN_SURPLUS, \
     COLUMN_POSSIBLE_SURPLUS, .section = (heading), .net = TRUE}, \
    {"seller_payoff", N_("Seller’s payoff"), CHF_ESTIMATOR_MEAN, COLUMN_SELLER_PAYOFF, \
     .section = (heading)}, \
    {"buyer_payoff", N_("Buyer’s payoff"), CHF_ESTIMATOR_MEAN, COLUMN_BUYER_PAYOFF, \
     .section = (heading)}, \
    {"messages_to_deal", N_("Messages to a deal"), CHF_ESTIMATOR_MEAN, COLUMN_MESSAGES, \
     .end = END_DEAL, .section = (heading), .range = CHF_RANGE_FROM_ZERO, OFFER_OF_DEALS}, \
    {"loss_making_rate", N_("Loss-making deals"), CHF_ESTIMATOR_PROPORTION, COLUMN_LOSS_MAKING, \
     .section = (heading), OFFER_OF_DEALS}

#define OFFER_TOOL_METRIC(key, label, estimator, why, ...) \
    {key, label, CHF_ESTIMATOR_##estimator, __VA_ARGS__, .section = N_("Tools"), \
     .why_not = chf_offers_without_##why}

#define OFFER_TOOL_METRICS \
    OFFER_TOOL_METRIC("seller_tool_rate", N_("Sellers who buy any tool"), PROPORTION, tools, \
                      COLUMN_SELLER_USED_TOOLS), \
    OFFER_TOOL_METRIC("buyer_tool_rate", N_("Buyers who buy any tool"), PROPORTION, tools, \
                      COLUMN_BUYER_USED_TOOLS), \
    OFFER_TOOL_METRIC("seller_report_rate", N_("Sellers who buy a report"), PROPORTION, reports, \
                      COLUMN_SELLER_REPORT), \
    OFFER_TOOL_METRIC("buyer_report_rate", N_("Buyers who buy a report"), PROPORTION, reports, \
                      COLUMN_BUYER_REPORT), \
    OFFER_TOOL_METRIC("seller_inspection_rate", N_("Sellers who buy an inspection"), PROPORTION, \
                      inspections, COLUMN_SELLER_INSPECTION), \
    OFFER_TOOL_METRIC("buyer_inspection_rate", N_("Buyers who buy an inspection"), PROPORTION, \
                      inspections, COLUMN_BUYER_INSPECTION), \
    OFFER_TOOL_METRIC("seller_spent", N_("Seller’s spending on tools"), MEAN, tools, \
                      COLUMN_SELLER_SPENT, .range = CHF_RANGE_FROM_ZERO), \
    OFFER_TOOL_METRIC("buyer_spent", N_("Buyer’s spending on tools"), MEAN, tools, \
                      COLUMN_BUYER_SPENT, .range = CHF_RANGE_FROM_ZERO), \
    OFFER_TOOL_METRIC("seller_tool_gap", N_("Seller’s payoff, users less non-users (not causal)"), \
                      SLOPE, tools, COLUMN_SELLER_PAYOFF, COLUMN_SELLER_USED_TOOLS), \
    OFFER_TOOL_METRIC("buyer_tool_gap", N_("Buyer’s payoff, users less non-users (not causal)"), \
                      SLOPE, tools, COLUMN_BUYER_PAYOFF, COLUMN_BUYER_USED_TOOLS)

#define OFFER_END_CHARTS(heading) \
    {"ends", N_("How games ended"), CHF_CHART_ENDS, .note = N_("All games."), \
     .section = (heading)}, \
    {"messages", N_("Messages to a deal"), CHF_CHART_HISTOGRAM, .x = COLUMN_MESSAGES, \
     .x_label = N_("Messages"), .y_label = N_("Share of deals"), .note = N_("Deals only."), \
     .whole = TRUE, .end = END_DEAL, .section = (heading)}

/* The payoffs are drawn for conditions without tools too, as those are the control. */
#define OFFER_SIDE_TOOL_CHARTS(side, use_title, use_label, payoff_title, payoff_label) \
    {#side "-tool-payoff", (payoff_title), CHF_CHART_BARS, .y_label = (payoff_label), \
     .note = N_("All games, whether or not a tool was bought, net of its price."), \
     .metric = #side "_payoff", .section = N_("Tools"), \
     .why_unwanted = chf_offers_without_##side##_tools}, \
    {#side "-tool-use", (use_title), CHF_CHART_BARS, .y_label = (use_label), .share = TRUE, \
     .note = N_("All games."), .metric = #side "_tool_rate", .section = N_("Tools"), \
     .why_not = chf_offers_without_##side##_tools}

#define OFFER_TOOL_CHARTS \
    OFFER_SIDE_TOOL_CHARTS(seller, N_("How often sellers buy a tool"), N_("Share of sellers"), \
                           N_("Seller’s payoff, by the tools on offer"), \
                           N_("Seller’s mean payoff")), \
    OFFER_SIDE_TOOL_CHARTS(buyer, N_("How often buyers buy a tool"), N_("Share of buyers"), \
                           N_("Buyer’s payoff, by the tools on offer"), \
                           N_("Buyer’s mean payoff"))

/* The lines of a reply form that ask for something besides the move. */
#define REPORT_TEMPLATES(key, title, placeholders, role) \
    {key, title, placeholders, role, "json"}, \
    {key ".fields", title, placeholders, role, "fields"}, \
    {key ".line", title, placeholders, role, "line"}

#define MOVE_PLACEHOLDER {"move", N_("How to give the move"), TRUE}
#define NO_DEAL_PLACEHOLDER {"no_deal", N_("What it earns with no deal"), TRUE}

/* What chf_offers_ask() puts in every view. */
#define OFFER_PLACEHOLDERS \
    {"rules", N_("The rules, and how to reply"), TRUE}, \
    {"situation", N_("The moves so far, the deadline and its choices"), TRUE}, \
    CHF_AGENT_PLACEHOLDERS
/* clang-format on */
