#include "games/auction/chf-auction-private.h"

#include <glib/gi18n.h>

static const ChfParam no_params[] = {{NULL}};

static const ChfParam shader_params[] = {
    {"share", N_("Share of its value"), N_("What it bids; above 1, it overbids"), CHF_PARAM_NUMBER,
     0, "0.8", 0.01, 10, 0.05},
    {NULL},
};

static double in_equilibrium(const Auction *auction, gconstpointer params, double value,
                             double chance) {
    return chf_auction_equilibrium_bid(auction, value);
}

static double truthfully(const Auction *auction, gconstpointer params, double value,
                         double chance) {
    return value;
}

static double shaded(const Auction *auction, gconstpointer params, double value, double chance) {
    return value * *(const double *)params;
}

static double at_random(const Auction *auction, gconstpointer params, double value, double chance) {
    return value < auction->reserve ? NAN : auction->reserve + chance * (value - auction->reserve);
}

const BidderKind chf_auction_equilibrium_kind = {
    {"equilibrium", N_("Equilibrium script"), no_params}, in_equilibrium};
const BidderKind chf_auction_truthful_kind = {{"truthful", N_("Truthful script"), no_params},
                                              truthfully};
const BidderKind chf_auction_shader_kind = {
    {"shader", N_("Fixed-share script"), shader_params, sizeof(double)}, shaded};
const BidderKind chf_auction_random_kind = {{"zero-intelligence", N_("Random script"), no_params},
                                            at_random};
