#include "games/bundles/chf-valuations.h"

#include "games/offers/chf-offers-haggle.h"

/* The base amounts have the first places of the scenario's stream. */
G_STATIC_ASSERT(N_SIDES <= DRAW_AGENT);

static double option_cents(const Valuations *self, Side side, guint attribute, guint option) {
    double x = (double)option / (self->catalogue->attributes[attribute].n_options - 1);
    double bend = self->catalogue->rules->curvature * x * (1 - x);
    return round(self->weights[side][attribute] * (side == SELLER ? x - bend : x + bend));
}

static double option_surplus(const Valuations *self, guint attribute, guint option) {
    return option_cents(self, BUYER, attribute, option) -
           option_cents(self, SELLER, attribute, option);
}

static double bundle_cents(const Valuations *self, Side side, Bundle bundle) {
    double sum = self->base[side];
    for (guint i = 0; i < self->catalogue->n_attributes; i++) {
        sum += option_cents(self, side, i, option_in(bundle, i));
    }
    return sum;
}

static double surplus_cents(const Valuations *self, Bundle bundle) {
    return bundle_cents(self, BUYER, bundle) - bundle_cents(self, SELLER, bundle);
}

static guint best_option(const Valuations *self, guint attribute) {
    guint best = 0;
    double most = 0;
    for (guint option = 1; option < self->catalogue->attributes[attribute].n_options; option++) {
        double surplus = option_surplus(self, attribute, option);
        best = surplus > most ? option : best;
        most = fmax(most, surplus);
    }
    return best;
}

void chf_valuations_draw(Valuations *self, const ChfCondition *condition, gint64 replication) {
    const Catalogue *catalogue = condition->prepared;
    const Rules *rules = catalogue->rules;
    ChfStream scenario = chf_condition_streams(condition, replication).scenario;
    *self = (Valuations){catalogue};
    for (Side side = 0; side < N_SIDES; side++) {
        double chance = chf_random_unit(chf_random_at(scenario, side));
        self->base[side] = round(CENTS * chf_distribution_quantile(&rules->base[side], chance, 1));
    }
    for (guint i = 0; i < catalogue->n_attributes; i++) {
        const Attribute *attribute = &catalogue->attributes[i];
        ChfStream stream = chf_stream_branch(scenario, attribute->branch);
        for (Side side = 0; side < N_SIDES; side++) {
            double deviation =
                rules->weight_spread * (2 * chf_random_unit(chf_random_at(stream, side)) - 1);
            self->weights[side][i] = round(CENTS * attribute->mean_weight[side] * (1 + deviation));
        }
        self->efficient = with_option(self->efficient, i, best_option(self, i));
    }
}

double chf_valuations_amount(const Valuations *self, Side side, guint attribute, guint option) {
    return option_cents(self, side, attribute, option) / CENTS;
}

double chf_valuations_reserve(const Valuations *self, Side side, Bundle bundle) {
    return bundle_cents(self, side, bundle) / CENTS;
}

double chf_valuations_surplus(const Valuations *self, Bundle bundle) {
    return surplus_cents(self, bundle) / CENTS;
}

double chf_valuations_nash_price(const Valuations *self, Side side, Bundle bundle) {
    double half = surplus_cents(self, self->efficient) / 2;
    return (bundle_cents(self, side, bundle) + (side == SELLER ? half : -half)) / CENTS;
}

guint chf_valuations_count_efficient(const Valuations *self, Bundle bundle) {
    guint count = 0;
    for (guint i = 0; i < self->catalogue->n_attributes; i++) {
        count += option_surplus(self, i, option_in(bundle, i)) ==
                 option_surplus(self, i, option_in(self->efficient, i));
    }
    return count;
}
