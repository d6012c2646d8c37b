/* The scripts. All but the benchmark use only their own side's amounts. */
#include "core/chf-llm-agent.h"
#include "games/bundles/chf-bundles-private.h"
#include "games/offers/chf-offers-tactics.h"

typedef struct {
    Tactic tactic;
    gint64 pace; /* 0 for a script that keeps to its favourite bundle */
} Trader;

static const Party *other_party(const Haggle *haggle) {
    return &haggle->parties[other_side(haggle->mover)];
}

/* What a tactic would ask beyond breaking even, if only the plainest bundle were for sale. */
static double target_payoff(const Haggle *haggle, const Valuations *valuations,
                            Turn (*tactic)(const Tactic *, const Position *, ChfStream)) {
    Position position =
        chf_haggle_position(haggle, chf_valuations_reserve(valuations, haggle->mover, 0));
    position.standing = NAN;
    Turn turn =
        tactic(haggle->parties[haggle->mover].group->params, &position, haggle->streams.agents);
    return fabs(turn.price - position.reserve);
}

static double price_for(const Valuations *valuations, Side side, Bundle bundle, double payoff) {
    return chf_valuations_reserve(valuations, side, bundle) + (side == SELLER ? payoff : -payoff);
}

/* `enough` is the worst price that it would take for the standing offer's bundle. */
static Turn accept_or_offer(const Haggle *haggle, const Valuations *valuations, double enough,
                            Bundle bundle, double price) {
    const Party *other = other_party(haggle);
    if (haggle->n_turns + 1 == haggle->rules->max_messages) {
        enough = chf_valuations_reserve(valuations, haggle->mover, other->terms);
    }
    return is_at_least_as_good(haggle->mover, other->offer, enough)
               ? (Turn){.action = ACTION_ACCEPT}
               : (Turn){.action = ACTION_OFFER, .price = price, .terms = bundle};
}

static Turn hold_out_for(const Haggle *haggle, const Valuations *valuations, Bundle bundle,
                         double payoff) {
    Side side = haggle->mover;
    return accept_or_offer(haggle, valuations,
                           price_for(valuations, side, other_party(haggle)->terms, payoff), bundle,
                           price_for(valuations, side, bundle, payoff));
}

/* Of the bundles one option nearer to `goal`, the best for this side; the first of equals. */
static Bundle cheapest_step(const Valuations *valuations, Side side, Bundle from, Bundle goal) {
    Bundle best = from;
    double most = -INFINITY;
    for (guint i = 0; i < valuations->catalogue->n_attributes; i++) {
        guint option = option_in(from, i);
        if (option == option_in(goal, i)) {
            continue;
        }
        Bundle next = with_option(from, i, option < option_in(goal, i) ? option + 1 : option - 1);
        double payoff = chf_valuations_payoff(valuations, side, next, 0);
        best = payoff > most ? next : best;
        most = fmax(most, payoff);
    }
    return best;
}

static Turn trade(const Haggle *haggle, const Valuations *valuations) {
    const Party *own = &haggle->parties[haggle->mover];
    const Party *other = other_party(haggle);
    const Trader *trader = own->group->params;
    Bundle bundle = isnan(own->offer)
                        ? chf_catalogue_favourite(valuations->catalogue, haggle->mover)
                        : own->terms;
    for (gint64 i = 0; !isnan(other->offer) && i < trader->pace && bundle != other->terms; i++) {
        bundle = cheapest_step(valuations, haggle->mover, bundle, other->terms);
    }
    return hold_out_for(haggle, valuations, bundle,
                        target_payoff(haggle, valuations, chf_tactic_by_time));
}

static Turn guess(const Haggle *haggle, const Valuations *valuations) {
    const Catalogue *catalogue = valuations->catalogue;
    ChfStream stream = chf_stream_branch(haggle->streams.agents, haggle->n_turns);
    Bundle bundle = 0;
    for (guint i = 0; i < catalogue->n_attributes; i++) {
        bundle = with_option(
            bundle, i,
            chf_random_below(chf_random_at(stream, i), catalogue->attributes[i].n_options));
    }
    return hold_out_for(haggle, valuations, bundle,
                        target_payoff(haggle, valuations, chf_tactic_by_chance));
}

static Turn play_nash(const Haggle *haggle, const Valuations *valuations) {
    Side side = haggle->mover;
    if (chf_valuations_surplus(valuations, valuations->efficient) <= 0) {
        return (Turn){.action = ACTION_WALK, .price = NAN};
    }
    return accept_or_offer(
        haggle, valuations, chf_valuations_nash_price(valuations, side, other_party(haggle)->terms),
        valuations->efficient, chf_valuations_nash_price(valuations, side, valuations->efficient));
}

static const char *idle_pace(const ChfCondition *condition, const ChfGroup *group) {
    const OfferRules *rules = condition->rules;
    gboolean opens = rules->opener == (group->role == SELLER ? OPENER_SELLER : OPENER_BUYER);
    return rules->max_messages > (opens ? 3 : 2)
               ? NULL
               : N_("this side makes no counter-offer that can be answered");
}

static const ChfParam trade_off_params[] = {
    {"pace", N_("Pace"), N_("How many options each offer moves towards the other side’s bundle"),
     CHF_PARAM_INTEGER, 0, "2", 1, MAX_ATTRIBUTES *CHF_LIST_MAX_ITEMS, 1,
     .offset = offsetof(Trader, pace), .why_idle = idle_pace},
    TIME_TACTIC_PARAMS(CHF_PARAM_FOLDED),
    {NULL},
};

static const ChfParam price_only_params[] = {TIME_TACTIC_PARAMS(CHF_PARAM_FOLDED), {NULL}};

static const ChfParam random_params[] = {
    {"opening_margin", N_("Widest margin"),
     N_("The most that it asks to gain, as a share of its base amount"), CHF_PARAM_NUMBER, 0, "0.5",
     0, 100, 0.1, .offset = offsetof(Tactic, opening_margin)},
    {NULL},
};

static const ChfParam no_params[] = {{NULL}};

static const ScriptedKind scripts[] = {
    {{"trade-off", N_("Script that trades off"), trade_off_params, sizeof(Trader)}, trade},
    {{"price-only", N_("Price-only script"), price_only_params, sizeof(Trader)}, trade},
    {{"random", N_("Random script"), random_params, sizeof(Tactic)}, guess},
    {{"nash", N_("Nash benchmark"), no_params, sizeof(Tactic)}, play_nash},
};

const ChfAgentKind *const chf_bundles_kinds[] = {
    &scripts[0].kind,
    &scripts[1].kind,
    &scripts[2].kind,
    &scripts[3].kind,
    &chf_llm_kind,
    &chf_human_kind,
    NULL,
};
