#include "games/offers/chf-offers-outlook.h"

/* Prices are on two ladders. One climbs evenly from the worst price to the best, and then goes
 * beyond it. The other climbs from the other side's latest offer, which shows where that side is.
 */
#define N_EVEN_STEPS 32
static const double shares_beyond[] = {1.1, 1.25, 1.45, 1.7, 2, 2.4, 3};
#define MARKUP 1.02

enum {
    OPTION_ACCEPT,
    OPTION_WALK,
    OPTION_TOOL,
    OPTION_SHARE = OPTION_TOOL + N_TOOLS,
    OPTION_BEYOND = OPTION_SHARE + N_EVEN_STEPS + 1,
    OPTION_MARKUP = OPTION_BEYOND + G_N_ELEMENTS(shares_beyond),
};

/* The first and the last few turns of a side each have an input. */
#define N_MARKED_TURNS 4

enum {
    INPUT_RESERVE,
    INPUT_WIDTH,
    INPUT_LEVEL,
    INPUT_IS_SURE,
    INPUT_OTHER, /* these four are each a flag that it is there, and then its place */
    INPUT_OWN = INPUT_OTHER + 2,
    INPUT_READINGS = INPUT_OWN + 2,
    INPUT_GAIN = INPUT_READINGS + 2 * N_TOOLS,
    INPUT_WOULD_GAIN,
    INPUT_CONCESSION,
    INPUT_STANDS_STILL,
    INPUT_OPENS,
    INPUT_ELAPSED,
    INPUT_TURN,
    INPUT_SHARE_LEFT = INPUT_TURN + N_MARKED_TURNS,
    INPUT_LAST_WORD,
    INPUT_TURNS_LEFT,
};
G_STATIC_ASSERT(INPUT_TURNS_LEFT + N_MARKED_TURNS == N_OFFER_INPUTS);

#define LARGEST_INPUT 3

typedef struct {
    double own, other, other_before; /* NAN where it is not shown */
} Offers;

/* A summary gives each side's latest offer among those that it stands for. */
static Offers find_shown_offers(const Outlook *self) {
    const Position *position = &self->position;
    const OfferRules *rules = position->rules;
    if (rules->history == HISTORY_WHOLE) {
        return (Offers){position->own, position->other, position->other_before};
    }
    guint n_hidden = chf_offers_count_hidden(rules, position->n_seen);
    guint n_shown[N_SIDES] = {rules->history == HISTORY_SUMMARY, rules->history == HISTORY_SUMMARY};
    for (guint i = n_hidden; i < position->n_seen; i++) {
        n_shown[self->turns[i].side] += self->turns[i].action == ACTION_OFFER;
    }
    guint n_others = n_shown[other_side(position->side)];
    return (Offers){n_shown[position->side] > 0 ? position->own : NAN,
                    n_others > 0 ? position->other : position->standing,
                    n_others > 1 ? position->other_before : NAN};
}

/* Only sums and products, which are the same on every processor. */
static void list_prices(const Outlook *self, double other, double *prices) {
    for (guint option = OPTION_SHARE; option < OPTION_MARKUP; option++) {
        double share = option < OPTION_BEYOND ? (double)(option - OPTION_SHARE) / N_EVEN_STEPS
                                              : shares_beyond[option - OPTION_BEYOND];
        prices[option] = share == 1 ? self->best : self->worst + share * (self->best - self->worst);
    }
    double factor = self->position.side == SELLER ? MARKUP : 1 / MARKUP;
    for (guint option = OPTION_MARKUP; option < N_OFFER_OPTIONS; option++) {
        prices[option] = other *= factor;
    }
    for (guint option = OPTION_SHARE; option < N_OFFER_OPTIONS; option++) {
        prices[option] = within_bounds(self->position.rules, prices[option]);
    }
}

/* To cross the standing offer is never better than to accept it. */
static guint64 list_allowed(const Outlook *self, double other) {
    const Position *position = &self->position;
    Side side = position->side;
    gboolean is_bound = position->rules->enforce_reserves;
    double limit = is_bound ? position->reserve : self->limit;
    gboolean may_accept = is_bound ? is_at_least_as_good(side, position->standing, limit)
                                   : !isnan(position->standing);
    guint64 allowed = (guint64)may_accept << OPTION_ACCEPT | 1U << OPTION_WALK;
    for (Tool tool = 0; tool < N_TOOLS; tool++) {
        allowed |= (guint64)can_buy(position, tool) << (OPTION_TOOL + tool);
    }
    double prices[N_OFFER_OPTIONS];
    list_prices(self, other, prices);
    for (guint option = OPTION_SHARE; option < N_OFFER_OPTIONS; option++) {
        double price = prices[option];
        allowed |= (guint64)(price > 0 && is_at_least_as_good(side, price, limit) &&
                             !is_at_least_as_good(side, position->standing, price))
                   << option;
    }
    return allowed;
}

static float bounded(double value) {
    return isnan(value) ? 0 : (float)CLAMP(value, -LARGEST_INPUT, LARGEST_INPUT);
}

/* A difference of prices, as a share of the ladder and positive in the side's favour. */
static float in_proportion(const Outlook *self, double difference) {
    return bounded(difference / (self->best - self->worst));
}

static void see_price(const Outlook *self, double price, float *inputs) {
    inputs[0] = (float)!isnan(price);
    inputs[1] = in_proportion(self, price - self->worst);
}

static void see_clock(const Position *position, float *inputs) {
    gint64 turn = (position->message - 1) / N_SIDES;
    inputs[INPUT_OPENS] = (float)(position->message % N_SIDES);
    inputs[INPUT_ELAPSED] = (float)turn / (float)(turn + N_MARKED_TURNS);
    if (turn < N_MARKED_TURNS) {
        inputs[INPUT_TURN + turn] = 1;
    }
    if (position->rules->tell_deadline) {
        gint64 left = position->max_messages - position->message;
        inputs[INPUT_SHARE_LEFT] = (float)left / (float)position->max_messages;
        inputs[INPUT_LAST_WORD] = (float)(left % N_SIDES == 0);
        if (left / N_SIDES < N_MARKED_TURNS) {
            inputs[INPUT_TURNS_LEFT + left / N_SIDES] = 1;
        }
    }
}

void chf_outlook_see(const Outlook *self, ChfSight *sight) {
    const Position *position = &self->position;
    Offers offers = find_shown_offers(self);
    float *inputs = memset(sight->inputs, 0, N_OFFER_INPUTS * sizeof(float));
    inputs[INPUT_RESERVE] = in_proportion(self, position->reserve - self->worst);
    inputs[INPUT_WIDTH] = bounded(2 * fabs(self->best - self->worst) / (self->best + self->worst));
    inputs[INPUT_LEVEL] = bounded(2 * (self->level - 1));
    inputs[INPUT_IS_SURE] = (float)self->is_sure;
    see_price(self, offers.other, &inputs[INPUT_OTHER]);
    see_price(self, offers.own, &inputs[INPUT_OWN]);
    for (Tool tool = 0; tool < N_TOOLS; tool++) {
        see_price(self, reading_of(position->kit, tool), &inputs[INPUT_READINGS + 2 * tool]);
    }
    inputs[INPUT_GAIN] = in_proportion(self, offers.other - position->reserve);
    inputs[INPUT_WOULD_GAIN] = (float)((inputs[INPUT_GAIN] > 0) - (inputs[INPUT_GAIN] < 0));
    inputs[INPUT_CONCESSION] =
        in_proportion(self, N_MARKED_TURNS * (offers.other - offers.other_before));
    inputs[INPUT_STANDS_STILL] = (float)(offers.other == offers.other_before);
    see_clock(position, inputs);
    sight->allowed[HEAD_MOVE] = list_allowed(self, offers.other);
}

Turn chf_outlook_move(const Outlook *self, guint option) {
    if (option < OPTION_TOOL) {
        return (Turn){.action = option == OPTION_ACCEPT ? ACTION_ACCEPT : ACTION_WALK,
                      .price = NAN};
    }
    if (option < OPTION_SHARE) {
        return (Turn){.action = ACTION_PURCHASE, .tool = option - OPTION_TOOL};
    }
    double prices[N_OFFER_OPTIONS];
    list_prices(self, find_shown_offers(self).other, prices);
    return (Turn){.action = ACTION_OFFER, .price = prices[option]};
}

/* On the even ladder alone, where one option keeps to one price throughout a game. */
int chf_outlook_nearest(const Outlook *self, const ChfSight *sight, const Turn *turn) {
    const Position *position = &self->position;
    guint64 allowed = sight->allowed[HEAD_MOVE];
    if (turn->action != ACTION_OFFER ||
        is_at_least_as_good(position->side, position->standing, turn->price)) {
        int option = turn->action == ACTION_PURCHASE ? OPTION_TOOL + (int)turn->tool
                     : turn->action == ACTION_WALK   ? OPTION_WALK
                                                     : OPTION_ACCEPT;
        return allowed >> option & 1 ? option : -1;
    }
    double prices[N_OFFER_OPTIONS];
    list_prices(self, NAN, prices);
    int nearest = -1;
    for (int option = OPTION_SHARE; option < (int)OPTION_MARKUP; option++) {
        if ((allowed >> option & 1) && (nearest < 0 || fabs(prices[option] - turn->price) <
                                                           fabs(prices[nearest] - turn->price))) {
            nearest = option;
        }
    }
    return nearest;
}
