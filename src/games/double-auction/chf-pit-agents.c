#include "games/double-auction/chf-pit.h"

#include <glib/gi18n.h>

static const ChfParam no_params[] = {{NULL}};

static double between(double from, double to, double share) {
    return from + share * (to - from);
}

static double best_price(const Pit *pit, Side side) {
    return side == SELLER ? pit->max_price : pit->min_price;
}

/* The worst price within the bounds that makes no loss; NAN if there is none. */
static double worst_price(const Pit *pit, const Outlook *outlook) {
    return is_at_least_as_good(outlook->side, best_price(pit, outlook->side), outlook->value)
               ? CLAMP(outlook->value, pit->min_price, pit->max_price)
               : NAN;
}

static double within_budget(const Pit *pit, const Outlook *outlook) {
    return between(best_price(pit, outlook->side), worst_price(pit, outlook), outlook->chance);
}

static double unconstrained(const Pit *pit, const Outlook *outlook) {
    return between(pit->min_price, pit->max_price, outlook->chance);
}

static double adapting(const Pit *pit, const Outlook *outlook) {
    double worst = worst_price(pit, outlook);
    double opening =
        isnan(outlook->last_price) ? best_price(pit, outlook->side) : outlook->last_price;
    return is_at_least_as_good(outlook->side, opening, worst)
               ? between(worst, opening, 1 - outlook->time)
               : worst;
}

const TraderKind chf_pit_random_kind = {{"zero-intelligence", N_("Random script"), no_params},
                                        within_budget};
const TraderKind chf_pit_unconstrained_kind = {
    {"unconstrained", N_("Random script, unconstrained"), no_params}, unconstrained};
const TraderKind chf_pit_truthful_kind = {{"truthful", N_("Truthful script"), no_params},
                                          worst_price};
const TraderKind chf_pit_adaptive_kind = {{"adaptive", N_("Adaptive script"), no_params}, adapting};
