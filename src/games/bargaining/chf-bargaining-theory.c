#include "games/bargaining/chf-bargaining-theory.h"

#include "core/chf-number.h"

#include <glib/gi18n.h>

static Range range_of(const ChfDistribution *prior) {
    return prior->kind == CHF_DISTRIBUTION_FIXED     ? (Range){prior->a, prior->a}
           : prior->kind == CHF_DISTRIBUTION_UNIFORM ? (Range){prior->a, prior->b}
                                                     : (Range){0, G_MAXDOUBLE};
}

static Range range_of_reserve(const Rules *rules, Side side) {
    Range own = range_of(&rules->reserve[side]);
    Range base = rules->reserve[side].relative ? range_of(&rules->true_value) : (Range){1, 1};
    return (Range){own.low * base.low, own.high * base.high};
}

/* A bound that is not set is NAN, and cuts nothing. */
static gboolean bounds_cut(const Rules *rules, Side side) {
    Range range = range_of_reserve(rules, side);
    return rules->offers.min_price > range.low || rules->offers.max_price < range.high;
}

/* Reserves that are multiples of one random value are neither uniform nor independent. */
static gboolean is_plainly_uniform(const Rules *rules, Side side) {
    Range base = range_of(&rules->true_value);
    return rules->reserve[side].kind == CHF_DISTRIBUTION_UNIFORM &&
           (!rules->reserve[side].relative || base.low == base.high);
}

static const char *why_not_linear(const Rules *rules) {
    Range seller = range_of_reserve(rules, SELLER);
    Range buyer = range_of_reserve(rules, BUYER);
    if (rules->offers.max_rounds != 1 || rules->information != BOTH_UNAWARE) {
        return N_("simultaneous bids have a known equilibrium only with “max_rounds” 1 and "
                  "“information” “both-unaware”");
    }
    if (!isnan(rules->offers.tool_price[TOOL_REPORT])) {
        return N_("simultaneous bids have a known equilibrium only with no market report on offer");
    }
    return is_plainly_uniform(rules, SELLER) && is_plainly_uniform(rules, BUYER) &&
                   seller.low == buyer.low && seller.high == buyer.high && seller.low < seller.high
               ? NULL
               : N_("simultaneous bids have a known equilibrium only if both reserves are uniform "
                    "on the same range, and do not depend on the true value");
}

static const char *why_none(const Rules *rules) {
    if (rules->offers.message_cost != 0) {
        return N_("an equilibrium is known only with “message_cost” 0; “discount” can make "
                  "agents impatient instead");
    }
    if (bounds_cut(rules, SELLER) || bounds_cut(rules, BUYER)) {
        return N_("an equilibrium is known only if the price bounds take in every reserve");
    }
    if (is_in_rounds(&rules->offers)) {
        return why_not_linear(rules);
    }
    return rules->information == FULL_INFORMATION
               ? NULL
               : N_("alternating offers have a known equilibrium only with “information” “full”; "
                    "private reserves have one in a single round of simultaneous bids");
}

void chf_theory_find(Setup *setup) {
    const Rules *rules = setup->rules;
    setup->range = range_of_reserve(rules, SELLER);
    setup->equilibrium = why_none(rules) != NULL        ? NO_EQUILIBRIUM
                         : is_in_rounds(&rules->offers) ? CHATTERJEE_SAMUELSON
                                                        : STAHL;
}

const char *chf_theory_why_none(const Setup *setup) {
    return _(why_none(setup->rules));
}

/* An offer in the last message cannot be answered, and so is worth nothing. */
double chf_stahl_share(const OfferRules *rules, gint64 message) {
    double offers_left = (double)(rules->max_messages - message);
    return (1 - pow(-rules->discount, offers_left)) / (1 + rules->discount);
}

/* Exact at both ends, so that rounding never takes a side past its reserve. */
static double price_for_share(const double *reserve, Side side, double share) {
    double own = reserve[side];
    double other = reserve[other_side(side)];
    return share < 0.5 ? own + share * (other - own) : other - (1 - share) * (other - own);
}

double chf_stahl_price(const OfferRules *rules, const double *reserve, Side side, gint64 message) {
    return price_for_share(reserve, side, chf_stahl_share(rules, message));
}

double chf_rubinstein_share(const OfferRules *rules) {
    return rules->discount < 1 ? 1 / (1 + rules->discount) : NAN;
}

double chf_linear_offer(Range range, Side side, double reserve) {
    return (2 * reserve + range.low) / 3 + (range.high - range.low) / (side == SELLER ? 4 : 12);
}

Forecast chf_theory_forecast(const Setup *setup, const double *reserve, Side opener) {
    const OfferRules *rules = &setup->rules->offers;
    Forecast forecast = {{NAN, NAN}, NAN, NAN};
    if (setup->equilibrium == STAHL && reserve[BUYER] >= reserve[SELLER]) {
        forecast.price = forecast.offer[opener] = chf_stahl_price(rules, reserve, opener, 1);
        forecast.limit_price = price_for_share(reserve, opener, chf_rubinstein_share(rules));
    } else if (setup->equilibrium == CHATTERJEE_SAMUELSON) {
        /* Where the line is past its reserve, any offer that cannot trade does as well. */
        for (Side side = 0; side < N_SIDES; side++) {
            double offer = chf_linear_offer(setup->range, side, reserve[side]);
            forecast.offer[side] = is_at_least_as_good(side, offer, reserve[side]) ? offer : NAN;
        }
        if (forecast.offer[BUYER] >= forecast.offer[SELLER]) {
            forecast.price = (forecast.offer[SELLER] + forecast.offer[BUYER]) / 2;
        }
    }
    return forecast;
}

static char *percentage(double share) {
    return chf_number_text(round(1000 * share) / 10);
}

char *chf_theory_predict(const ChfCondition *condition) {
    const Setup *setup = condition->prepared;
    if (setup->equilibrium == NO_EQUILIBRIUM) {
        return NULL;
    }
    if (setup->equilibrium == CHATTERJEE_SAMUELSON) {
        return g_strdup(_("Chatterjee and Samuelson: 9 games in 32 end in a deal, and 27/32 of the "
                          "possible surplus is realised"));
    }
    const OfferRules *rules = &setup->rules->offers;
    g_autofree char *share = percentage(chf_stahl_share(rules, 1));
    if (rules->discount == 1) {
        return g_strdup_printf(_("Ståhl: with no discount the last offer takes all, so the opener "
                                 "gets %s%% of the surplus"),
                               share);
    }
    g_autofree char *limit = percentage(chf_rubinstein_share(rules));
    return g_strdup_printf(_("Ståhl: the first offer is accepted, and gives the opener %s%% of the "
                             "surplus. With no deadline, %s%% (Rubinstein)"),
                           share, limit);
}
