/* The templates that word chf-bargaining-view.c's phrases, and the facts that each is given. */
#include "games/bargaining/chf-bargaining-private.h"
#include "games/offers/chf-offers-descriptors.h"

#include <glib/gi18n.h>

/* clang-format off */
#define SIDE_PLACEHOLDERS \
    {"own_reserve", N_("This side’s reserve")}, \
    {"knowledge", N_("What it is told of the other side"), TRUE}, \
    NO_DEAL_PLACEHOLDER, \
    OFFER_PLACEHOLDERS
/* clang-format on */

static const ChfPlaceholder seller[] = {
    {"true_value", N_("The cow’s true value")}, SIDE_PLACEHOLDERS, {NULL}};
static const ChfPlaceholder buyer[] = {SIDE_PLACEHOLDERS, {NULL}};

static const ChfPlaceholder aware[] = {{"other_reserve", N_("The other side’s reserve")}, {NULL}};
static const ChfPlaceholder priors[] = {
    {"true_value", N_("How the true value is drawn"), TRUE},
    {"seller_reserve", N_("How the seller’s reserve is drawn"), TRUE},
    {"buyer_reserve", N_("How the buyer’s reserve is drawn"), TRUE},
    {NULL},
};

static const ChfPlaceholder form[] = {MOVE_PLACEHOLDER, {NULL}};
static const ChfPlaceholder reports[] = {
    MOVE_PLACEHOLDER,
    {"claims", N_("How to give claims, if they are asked for"), TRUE},
    {"estimates", N_("How to give estimates, if they are asked for"), TRUE},
    {NULL},
};
static const ChfPlaceholder styles[] = {{"styles", N_("The styles to choose from"), TRUE}, {NULL}};
static const ChfPlaceholder claims[] = {
    {"claimed_value", N_("What the cow was claimed to be worth")},
    {"claimed_limit", N_("The limit that was claimed")},
    {NULL},
};

const ChfTemplate chf_bargaining_templates[] = {
    {"seller.system", N_("Seller’s system message"), seller, "seller"},
    {"seller.user", N_("Seller’s user message"), seller, "seller"},
    {"buyer.system", N_("Buyer’s system message"), buyer, "buyer"},
    {"buyer.user", N_("Buyer’s user message"), buyer, "buyer"},
    REPORT_TEMPLATES("rules.reply", N_("How to reply"), form, NULL),
    REPORT_TEMPLATES("rules.reply-reports", N_("How to reply, with claims or estimates"), reports,
                     NULL),
    REPORT_TEMPLATES("reply.seller-claims", N_("How to reply: a seller’s claims"), NULL, "seller"),
    REPORT_TEMPLATES("reply.buyer-claims", N_("How to reply: a buyer’s claims"), NULL, "buyer"),
    REPORT_TEMPLATES("reply.estimates", N_("How to reply: estimates"), styles, NULL),
    REPORT_TEMPLATES("reply.style", N_("How to reply: a guess of the style alone"), styles, NULL),
    {"reply.styles", N_("How to reply: the styles")},
    {"history.own-claims", N_("History: its own claims"), claims, .voice = CHF_VOICE_SEQUEL},
    {"history.other-claims", N_("History: the other side’s claims"), claims,
     .voice = CHF_VOICE_SEQUEL},
    {"knowledge.aware", N_("Knowledge: told the other’s reserve"), aware},
    {"knowledge.unaware", N_("Knowledge: not told the other’s reserve")},
    {"knowledge.exposed", N_("Knowledge: its reserve is known")},
    {"knowledge.hidden", N_("Knowledge: its reserve is private")},
    {"knowledge.priors", N_("Knowledge: the priors"), priors},
    {NULL},
};
