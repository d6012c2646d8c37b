/* What a learner knows of a cow's worth to the other side. It makes no claims and hears none. */
#include "games/bargaining/chf-bargaining-state.h"

/* With nothing better to go by, a seller's prices run up to this multiple of what it knows. */
#define BLIND_MULTIPLE 3

static Spread spread_of(const ChfDistribution *prior) {
    return (Spread){chf_distribution_quantile(prior, 0.01, 1),
                    chf_distribution_quantile(prior, 0.5, 1),
                    chf_distribution_quantile(prior, 0.99, 1)};
}

void chf_bargaining_measure_priors(Setup *setup) {
    setup->value_spread = spread_of(&setup->rules->true_value);
    for (Side side = 0; side < N_SIDES; side++) {
        setup->reserve_spread[side] = spread_of(&setup->rules->reserve[side]);
    }
}

/* The best price that the priors leave any hope of. Only the seller knows the true value. */
static double best_by_priors(const State *state, Side side) {
    const Setup *setup = state->setup;
    const ChfDistribution *priors = setup->rules->reserve;
    const Scenario *scenario = &state->record.scenario;
    if (side == SELLER) {
        return setup->reserve_spread[BUYER].high *
               (priors[BUYER].relative ? scenario->true_value : 1);
    }
    double implied =
        priors[BUYER].relative ? scenario->reserve[BUYER] / setup->reserve_spread[BUYER].high : 0;
    return setup->reserve_spread[SELLER].low *
           (priors[SELLER].relative ? fmax(setup->value_spread.low, implied) : 1);
}

static double usual_reserve(const Setup *setup, Side side) {
    return setup->reserve_spread[side].middle *
           (setup->rules->reserve[side].relative ? setup->value_spread.middle : 1);
}

static Outlook look(gconstpointer data) {
    const State *state = data;
    const Rules *rules = state->setup->rules;
    const Scenario *scenario = &state->record.scenario;
    Side side = state->haggle.mover;
    double reserve = scenario->reserve[side];
    Outlook outlook = {chf_haggle_position(&state->haggle, reserve),
                       state->haggle.turns,
                       .worst = reserve,
                       .best = NAN,
                       .limit = reserve,
                       .level = NAN};
    if (knows_other_reserve(rules, side)) {
        outlook.best = scenario->reserve[other_side(side)];
        outlook.is_sure = advantage(side, outlook.best, reserve) > 0;
    } else if (rules->tell_prior) {
        outlook.best = best_by_priors(state, side);
        outlook.level = reserve / usual_reserve(state->setup, side);
    }
    if (!(advantage(side, outlook.best, reserve) > 0)) {
        double known = reserve > 0 ? reserve : scenario->true_value;
        outlook.best = side == SELLER ? BLIND_MULTIPLE * known : 0;
    }
    return outlook;
}

static guint play(gpointer state, Turn turn, const ChfAct *act) {
    chf_bargaining_open_notes(state);
    chf_haggle_play(state, turn);
    return 0;
}

static void replay(gpointer state, Turn turn, const ChfMove *move, ChfExample *example) {
    chf_haggle_play(state, turn);
}

const LearnerHooks chf_bargaining_learner_hooks = {.draw = chf_bargaining_draw_scenario,
                                                   .look = look,
                                                   .play_script = chf_bargaining_play_script,
                                                   .play = play,
                                                   .replay = replay};

static void shape(const ChfCondition *condition, int side, ChfPolicyShape *out) {
    *out = (ChfPolicyShape){N_OFFER_INPUTS, 1, {N_OFFER_OPTIONS}};
}

const ChfLearning chf_bargaining_learning = {
    OFFER_LEARNING,
    .gauges = (const ChfGauge[]){OFFER_DEAL_GAUGE, {NULL}},
    .shape = shape,
    .arena_new = chf_bargaining_state_new,
    .arena_free = chf_bargaining_state_free,
};
