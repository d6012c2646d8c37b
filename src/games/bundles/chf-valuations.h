/* What each bundle costs the seller and is worth to the buyer in one run. Amounts are kept in whole
 * cents, so that sums are exact and ties are ties; the functions give money. */
#pragma once

#include "games/bundles/chf-catalogue.h"

typedef struct {
    const Catalogue *catalogue;
    double base[N_SIDES], weights[N_SIDES][MAX_ATTRIBUTES];
    Bundle efficient;
} Valuations;

#define CENTS 100

void chf_valuations_draw(Valuations *self, const ChfCondition *condition, gint64 replication);

/* What an option adds to a side's base amount. */
double chf_valuations_amount(const Valuations *self, Side side, guint attribute, guint option);

/* The price at which a side breaks even on the bundle. */
double chf_valuations_reserve(const Valuations *self, Side side, Bundle bundle);

static inline double chf_valuations_payoff(const Valuations *self, Side side, Bundle bundle,
                                           double price) {
    double reserve = chf_valuations_reserve(self, side, bundle);
    return side == SELLER ? price - reserve : reserve - price;
}

double chf_valuations_surplus(const Valuations *self, Bundle bundle);

/* The price at which the bundle gives a side half of the greatest surplus. */
double chf_valuations_nash_price(const Valuations *self, Side side, Bundle bundle);

/* How many of the bundle's options have as much surplus as their attribute can give. */
guint chf_valuations_count_efficient(const Valuations *self, Bundle bundle);
