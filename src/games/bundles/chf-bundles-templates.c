/* The templates that word chf-bundles-view.c's phrases, and the facts that each is given. */
#include "games/bundles/chf-bundles-private.h"
#include "games/offers/chf-offers-descriptors.h"

static const ChfPlaceholder side[] = {
    {"own_base", N_("This side’s base amount")},
    {"attributes", N_("Each attribute, with what its options add for this side"), TRUE},
    {"knowledge", N_("What it is told of the other side"), TRUE},
    {"standing", N_("The standing offer’s bundle, if there is one"), TRUE},
    NO_DEAL_PLACEHOLDER,
    OFFER_PLACEHOLDERS,
    {NULL},
};
static const ChfPlaceholder attribute[] = {
    {"attribute", N_("The attribute’s name")},
    {"first_option", N_("Its first option, which adds nothing")},
    {"options", N_("Its other options"), TRUE},
    {NULL},
};
static const ChfPlaceholder own_option[] = {
    {"option", N_("The option’s name")}, {"own_amount", N_("What it adds for this side")}, {NULL}};
static const ChfPlaceholder other_option[] = {
    {"option", N_("The option’s name")},
    {"other_amount", N_("What it adds for the other side")},
    {NULL}};
static const ChfPlaceholder aware[] = {
    {"other_base", N_("The other side’s base amount")},
    {"attributes", N_("Each attribute, with what its options add for the other side"), TRUE},
    {NULL},
};
static const ChfPlaceholder priors[] = {
    {"base", N_("How the other side’s base amount is drawn"), TRUE},
    {"weights", N_("How each of its weights is drawn"), TRUE},
    {NULL},
};
static const ChfPlaceholder weight[] = {{"attribute", N_("The attribute’s name")},
                                        {"weight", N_("How its weight is drawn"), TRUE},
                                        {NULL}};
static const ChfPlaceholder bundle[] = {{"bundle", N_("Each attribute with its option")}, {NULL}};
static const ChfPlaceholder span[] = {
    {"first", N_("The first offer’s bundle")}, {"latest", N_("The latest offer’s bundle")}, {NULL}};

const ChfTemplate chf_bundles_templates[] = {
    {"seller.system", N_("Seller’s system message"), side, "seller"},
    {"seller.user", N_("Seller’s user message"), side, "seller"},
    {"buyer.system", N_("Buyer’s system message"), side, "buyer"},
    {"buyer.user", N_("Buyer’s user message"), side, "buyer"},
    CHF_TEMPLATE_PER_FORMAT("rules.reply", N_("How to reply")),
    {"attribute", N_("An attribute"), attribute},
    {"option.own", N_("An option, with its own amount"), own_option},
    {"option.other", N_("An option, with the other side’s amount"), other_option},
    {"knowledge.aware", N_("Knowledge: told the other’s amounts"), aware},
    {"knowledge.unaware", N_("Knowledge: not told the other’s amounts")},
    {"knowledge.priors", N_("Knowledge: the priors"), priors},
    {"knowledge.weight", N_("Knowledge: the prior of a weight"), weight},
    {"history.bundle", N_("History: an offer’s bundle"), bundle, .voice = CHF_VOICE_SEQUEL},
    {"history.span-bundles", N_("History: the bundles in a summary"), span,
     .voice = CHF_VOICE_SEQUEL},
    {"standing", N_("The standing offer’s bundle"), bundle},
    CHF_TEMPLATE_PER_FORMAT("reask.no-bundle", N_("Re-ask: an incomplete bundle")),
    {"reask.no-option", N_("Re-ask: an unknown option")},
    {"reask.accept-other-bundle", N_("Re-ask: accepted with another bundle")},
    {NULL},
};
