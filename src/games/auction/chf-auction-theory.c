/* The symmetric equilibrium of risk-neutral bidders with independent private values. */
#include "games/auction/chf-auction-private.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_integration.h>

#define NODES 64
/* Keeps a quantile finite. */
#define ALMOST_ONE (1 - 0x1p-53)

static gboolean is_certain(const ChfDistribution *prior) {
    return prior->kind == CHF_DISTRIBUTION_FIXED ||
           prior->b == (prior->kind == CHF_DISTRIBUTION_UNIFORM ? prior->a : 0);
}

static double chance_below(const ChfDistribution *prior, double amount) {
    if (prior->kind == CHF_DISTRIBUTION_UNIFORM) {
        return fmin(1, fmax(0, (amount - prior->a) / (prior->b - prior->a)));
    }
    if (prior->kind == CHF_DISTRIBUTION_LOGNORMAL) {
        return amount > 0 ? gsl_cdf_ugaussian_P((log(amount) - prior->a) / prior->b) : 0;
    }
    double cut = gsl_cdf_ugaussian_P(-prior->a / prior->b);
    return (gsl_cdf_ugaussian_P((amount - prior->a) / prior->b) - cut) / (1 - cut);
}

/* Given that all of a bidder's rivals rank below `top` in the prior: the mean of the reserve price
 * or the best rival's value, whichever is higher. With `if_beaten`, each case is weighted by the
 * chance that the bidder's own value is higher still. */
static double mean_rival_price(const Auction *auction, double top, gboolean if_beaten) {
    static gsl_integration_glfixed_table *table;
    if (g_once_init_enter(&table)) {
        g_once_init_leave(&table, gsl_integration_glfixed_table_alloc(NODES));
    }
    const ChfDistribution *prior = &auction->rules->value;
    double rivals = auction->n_bidders - 1;
    double excluded = chance_below(prior, auction->reserve);
    double unopposed = pow(excluded / top, rivals);
    double sum = auction->reserve * unopposed * (if_beaten ? 1 - excluded : 1);
    for (gsize node = 0; node < NODES; node++) {
        double s = 0;
        double weight = 0;
        gsl_integration_glfixed_point(0, 1, node, &s, &weight, table);
        /* The quantiles are steep at both ends, so the nodes are crowded there. */
        double t = unopposed + (1 - unopposed) * s * s * s * (10 + s * (6 * s - 15));
        weight *= (1 - unopposed) * 30 * s * s * (1 - s) * (1 - s);
        double rank = fmin(top * pow(t, 1 / rivals), ALMOST_ONE);
        sum += weight * chf_distribution_quantile(prior, rank, 1) * (if_beaten ? 1 - rank : 1);
    }
    return sum;
}

double chf_auction_equilibrium_bid(const Auction *auction, double value) {
    const ChfDistribution *prior = &auction->rules->value;
    if (value < auction->reserve) {
        return NAN;
    }
    if (auction->rules->format != FIRST_PRICE || is_certain(prior)) {
        return value;
    }
    double rank = chance_below(prior, value);
    if (rank <= 0) {
        return value;
    }
    double n = auction->n_bidders;
    double bid = prior->kind == CHF_DISTRIBUTION_UNIFORM
                     ? value - (value - prior->a) *
                                   (1 - pow(chance_below(prior, auction->reserve) / rank, n)) / n
                     : mean_rival_price(auction, rank, FALSE);
    return CLAMP(bid, auction->reserve, value);
}

double chf_auction_equilibrium_revenue(const Auction *auction, double highest, double second) {
    if (highest < auction->reserve) {
        return 0;
    }
    return auction->rules->format == FIRST_PRICE ? chf_auction_equilibrium_bid(auction, highest)
                                                 : fmax(second, auction->reserve);
}

double chf_auction_expected_revenue(const Auction *auction) {
    const ChfDistribution *prior = &auction->rules->value;
    if (is_certain(prior)) {
        double value = chf_market_prior_high(prior);
        return chf_auction_equilibrium_revenue(auction, value, value);
    }
    return auction->n_bidders * mean_rival_price(auction, 1, TRUE);
}
