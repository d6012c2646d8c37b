/* The templates that word chf-lemons-view.c's phrases, and the facts that each is given. */
#include "games/lemons/chf-lemons-private.h"
#include "games/offers/chf-offers-descriptors.h"

/* clang-format off */
#define SIDE_PLACEHOLDERS \
    {"own_reserve", N_("The car’s worth to this side; on average, if it does not know the car")}, \
    {"market", N_("The types of car and the hidden facts"), TRUE}, \
    {"car", N_("What this side knows of the car"), TRUE}, \
    {"stakes", N_("Bonuses and penalties, if there are any"), TRUE}, \
    OFFER_PLACEHOLDERS
#define LINES_PLACEHOLDER {"lines", N_("A line for each"), TRUE}
#define FACT_PLACEHOLDER {"fact", N_("The fact’s name")}
/* clang-format on */

static const ChfPlaceholder seller[] = {SIDE_PLACEHOLDERS, {NULL}};
static const ChfPlaceholder buyer[] = {
    {"referee", N_("The referee’s belief, if it is shown"), TRUE}, SIDE_PLACEHOLDERS, {NULL}};
static const ChfPlaceholder list[] = {LINES_PLACEHOLDER, {NULL}};
static const ChfPlaceholder type[] = {
    {"type", N_("The type’s name")},
    {"seller_value", N_("Its worth to a seller")},
    {"buyer_value", N_("Its worth to a buyer")},
    {NULL},
};
static const ChfPlaceholder scale[] = {
    FACT_PLACEHOLDER, {"values", N_("What it can be, best first")}, {NULL}};
static const ChfPlaceholder fact[] = {
    FACT_PLACEHOLDER, {"value", N_("What it is for this car")}, {NULL}};
static const ChfPlaceholder sheet[] = {
    LINES_PLACEHOLDER, {"own_reserve", N_("The car’s worth to this side")}, {NULL}};
static const ChfPlaceholder belief[] = {
    {"chances", N_("Each type with its probability")},
    {"expected_worth", N_("The car’s worth to the buyer on average")},
    {NULL},
};
static const ChfPlaceholder amount[] = {{"amount", N_("The sum of money")}, {NULL}};
static const ChfPlaceholder reply[] = {
    MOVE_PLACEHOLDER,
    {"claims", N_("How a seller gives its claims, if they are asked for"), TRUE},
    {"beliefs", N_("How a buyer gives its beliefs, if they are asked for"), TRUE},
    {"questions", N_("How a buyer gives its questions, if they are asked for"), TRUE},
    {NULL},
};
static const ChfPlaceholder names[] = {{"names", N_("The names to give a value for")}, {NULL}};
static const ChfPlaceholder claims[] = {{"claims", N_("What was claimed")}, {NULL}};
static const ChfPlaceholder questions[] = {{"questions", N_("What was asked, in quotes")}, {NULL}};

const ChfTemplate chf_lemons_templates[] = {
    {"seller.system", N_("Seller’s system message"), seller, "seller"},
    {"seller.user", N_("Seller’s user message"), seller, "seller"},
    {"buyer.system", N_("Buyer’s system message"), buyer, "buyer"},
    {"buyer.user", N_("Buyer’s user message"), buyer, "buyer"},
    REPORT_TEMPLATES("rules.reply", N_("How to reply"), reply, NULL),
    REPORT_TEMPLATES("reply.claims", N_("How to reply: claims"), names, "seller"),
    REPORT_TEMPLATES("reply.beliefs", N_("How to reply: beliefs"), names, "buyer"),
    REPORT_TEMPLATES("reply.questions", N_("How to reply: questions"), NULL, "buyer"),
    {"market.types", N_("Market: the types"), list},
    {"market.type", N_("Market: one type"), type},
    {"market.facts", N_("Market: the hidden facts"), list},
    {"market.fact", N_("Market: one hidden fact"), scale},
    {"car.listing", N_("Car: the listing"), list},
    {"car.fact", N_("Car: one fact"), fact},
    {"car.private", N_("Car: what only the seller knows"), sheet, "seller"},
    {"car.shared", N_("Car: with full information"), sheet},
    {"car.buyer-prior", N_("Car: what the seller knows of the buyer’s prior"), belief, "seller"},
    {"car.unknown", N_("Car: the buyer’s prior"), belief, "buyer"},
    {"car.buyer-prior-with-tools",
     N_("Car: what the seller knows of the buyer’s prior, with tools"), belief, "seller"},
    {"car.unknown-with-tools", N_("Car: the buyer’s prior, with tools"), belief, "buyer"},
    {"referee", N_("The referee’s belief"), belief, "buyer"},
    {"stakes.deal", N_("Stakes: the deal bonus"), amount},
    {"stakes.truth", N_("Stakes: the truth reward"), amount},
    {"stakes.lie", N_("Stakes: the lie penalty"), amount},
    {"stakes.belief", N_("Stakes: the belief penalty"), amount},
    {"history.own-claims", N_("History: its own claims"), claims, "seller",
     .voice = CHF_VOICE_SEQUEL},
    {"history.other-claims", N_("History: the seller’s claims"), claims, "buyer",
     .voice = CHF_VOICE_SEQUEL},
    {"history.own-questions", N_("History: its own questions"), questions, "buyer",
     .voice = CHF_VOICE_SEQUEL},
    {"history.other-questions", N_("History: the buyer’s questions"), questions, "seller",
     .voice = CHF_VOICE_SEQUEL},
    {NULL},
};
