/* The templates that word chf-reputation-view.c's phrases, and the facts that each is given. */
#include "games/offers/chf-offers-descriptors.h"
#include "games/reputation/chf-reputation-private.h"

/* clang-format off */
#define SIDE_PLACEHOLDERS \
    {"market", N_("How cows are valued, who meets whom, and what a trade reveals"), TRUE}, \
    {"round", N_("Which round it is"), TRUE}, \
    {"record", N_("The seller’s record, if one is kept"), TRUE}, \
    OFFER_PLACEHOLDERS
#define ROUND_PLACEHOLDER {"round", N_("The round’s number")}
#define CLAIM_PLACEHOLDER {"claimed_value", N_("What the seller claimed")}
#define TRADE_PLACEHOLDERS \
    ROUND_PLACEHOLDER, \
    {"revealed_value", N_("That cow’s true value")}, \
    {"price", N_("What it was sold for")}
/* clang-format on */

static const ChfPlaceholder seller[] = {
    {"true_value", N_("The cow’s true value")},
    {"own_reserve", N_("The cow’s worth to the seller")},
    SIDE_PLACEHOLDERS,
    {NULL},
};
static const ChfPlaceholder buyer[] = {SIDE_PLACEHOLDERS, {NULL}};
static const ChfPlaceholder reply[] = {
    {"claim", N_("How a seller gives its claim, in its first message"), TRUE},
    {"estimate", N_("How a buyer gives its estimate"), TRUE},
    {NULL},
};
static const ChfPlaceholder prior[] = {{"prior", N_("How the true value is drawn"), TRUE}, {NULL}};
static const ChfPlaceholder worth[] = {
    {"seller_worth", N_("A cow’s worth to its seller, over its true value")},
    {"buyer_worth", N_("A cow’s worth to its buyer, over its true value")},
    {NULL},
};
static const ChfPlaceholder sides[] = {
    {"sellers", N_("How many sellers there are")},
    {"buyers", N_("How many buyers there are")},
    {NULL},
};
static const ChfPlaceholder tolerance[] = {{"percent", N_("The tolerance, in percent")}, {NULL}};
static const ChfPlaceholder untold_round[] = {ROUND_PLACEHOLDER, {NULL}};
static const ChfPlaceholder told_round[] = {
    ROUND_PLACEHOLDER, {"rounds", N_("How many rounds there are")}, {NULL}};
static const ChfPlaceholder counts[] = {
    {"trades", N_("How many trades the record has")},
    {"true_claims", N_("How many of them had a true claim")},
    {"false_claims", N_("How many of them had a false claim")},
    {NULL},
};
static const ChfPlaceholder latest[] = {{"trades", N_("A line for each"), TRUE}, {NULL}};
static const ChfPlaceholder claimed_trade[] = {TRADE_PLACEHOLDERS, CLAIM_PLACEHOLDER, {NULL}};
static const ChfPlaceholder trade[] = {TRADE_PLACEHOLDERS, {NULL}};
static const ChfPlaceholder claim[] = {CLAIM_PLACEHOLDER, {NULL}};

const ChfTemplate chf_reputation_templates[] = {
    {"seller.system", N_("Seller’s system message"), seller, "seller"},
    {"seller.user", N_("Seller’s user message"), seller, "seller"},
    {"buyer.system", N_("Buyer’s system message"), buyer, "buyer"},
    {"buyer.user", N_("Buyer’s user message"), buyer, "buyer"},
    REPORT_TEMPLATES("rules.reply", N_("How to reply"), reply, NULL),
    REPORT_TEMPLATES("reply.claim", N_("How to reply: the claim"), NULL, "seller"),
    REPORT_TEMPLATES("reply.estimate", N_("How to reply: the estimate"), NULL, "buyer"),
    {"market.prior", N_("Market: the prior"), prior},
    {"market.worth", N_("Market: a cow’s worth to each side"), worth},
    {"market.fixed", N_("Market: fixed partners")},
    {"market.random", N_("Market: new partners each round"), sides},
    {"market.uneven", N_("Market: sides of unequal size")},
    {"market.claims", N_("Market: claims"), tolerance},
    {"market.no-record", N_("Market: no record")},
    {"market.partner-record", N_("Market: a record for the partner")},
    {"market.public-record", N_("Market: a public record")},
    {"round.running", N_("Round: more to come"), told_round},
    {"round.last", N_("Round: the last"), told_round},
    {"round.untold", N_("Round: of an untold number"), untold_round},
    {"record.partner", N_("Record: with this buyer"), counts},
    {"record.public", N_("Record: public"), counts},
    {"record.latest", N_("Record: the latest trades"), latest},
    {"record.true", N_("Record: a true claim"), claimed_trade},
    {"record.false", N_("Record: a false claim"), claimed_trade},
    {"record.unclaimed", N_("Record: no claim"), trade},
    {"history.own-claim", N_("History: its own claim"), claim, "seller", .voice = CHF_VOICE_SEQUEL},
    {"history.other-claim", N_("History: the seller’s claim"), claim, "buyer",
     .voice = CHF_VOICE_SEQUEL},
    {NULL},
};
